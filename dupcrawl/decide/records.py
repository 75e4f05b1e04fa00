"""Two ordinary pages with the same text: one page at two URLs, a second record of it, or two things."""

import re

from dupcrawl import urls
from dupcrawl.decide.pair import MEDIA, SUBJECTS, Pair, Relationship
from dupcrawl.decide.variants import VARIANTS
from dupcrawl.facts.structure.menu import is_in_the_menu
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.facts.text import names
from dupcrawl.messages import decisions as say
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.decisions import Action, Relation
from dupcrawl.model.identity import Aspect, Trait
from dupcrawl.model.kinds import PageKind
from dupcrawl.urls.kinds import UNLINKED_ON_PURPOSE
from dupcrawl.urls.locales import may_be_locale, names_a_locale
from dupcrawl.urls.paths import compare_paths, internal_route, original_of
from dupcrawl.urls.queries import is_tagged

_MOVING_TARGET = re.compile(r"/(?:latest|current|stable)/", re.IGNORECASE)
"""It equals one version today, and another tomorrow."""
_FIGURE = re.compile(r"\b\d")
_WORDS_OF_A_FIELD = 6
_TEXTS = (Aspect.MAIN_TEXT, Aspect.SIDE_TEXT)
_PUBLISHED_COPIES = Cause(CauseKind.PUBLISHED_COPIES)


def relate_records(pair: Pair) -> Relationship:
    page, other = pair.page, pair.other
    is_one_product = pair.found.is_one_item or (pair.are_products and pair.has_same_slug and not pair.difference)
    if is_one_product and names.has_same_heading(page, other) and not (pair.has_same_names and not pair.difference):
        # A shop may put the category into the title, or beside the product.
        return pair.related(Relation.ALIAS, Action.CANONICAL, say.SAME_PRODUCT)
    if not pair.has_same_names:
        return _with_other_names(pair)
    return _doubt(pair) or _alias_or_copy(pair)


def _with_other_names(pair: Pair) -> Relationship:
    page, other = pair.page, pair.other
    reason = say.other_names(page.signals.title, other.signals.title, page.signals.heading, other.signals.heading)
    if names.differ_by_an_option(page, other, pair.seem_products):
        return pair.ask(Relation.VARIANT, Action.CANONICAL, reason, VARIANTS)
    if pair.is_respelling:
        return pair.ask(Relation.UNKNOWN, Action.CANONICAL, reason)
    if names.differ_by_a_date(page, other) or pair.kind_of(page) is pair.kind_of(other) is PageKind.EVENT:
        return pair.distinct(reason, Cause(CauseKind.EVENTS))
    trait = pair.difference and pair.difference[0]
    reason = f"{reason} {say.own_trait(*pair.difference)}" if pair.difference else f"{say.NO_TEXT_OF_ITS_OWN} {reason}"
    is_its_own = trait and trait.aspect in (*SUBJECTS, *MEDIA, Aspect.DATE, Aspect.MAIN_TEXT)
    is_another_product = pair.seem_products and not names.has_same_heading(page, other)
    if is_its_own or is_another_product or pair.is_short or names.fill_one_pattern(page, other):
        return pair.distinct(reason)
    if pair.difference:
        return pair.ask(Relation.UNKNOWN, Action.EDIT, reason)
    is_a_post = pair.either_is(PageKind.ARTICLE) or page.signals.published or other.signals.published
    if is_a_post or (names.shares_a_name(page, other) and not pair.may_be_linked):
        return pair.ask(Relation.COPY, Action.REDIRECT, reason)
    return pair.ask(Relation.UNKNOWN, Action.CANONICAL, reason)


def _doubt(pair: Pair) -> Relationship | None:
    """What keeps two pages with the same title and heading from being taken for one."""
    page, other = pair.page, pair.other
    if pair.difference:
        trait, is_ours = pair.difference
        reason = say.own_trait(trait, is_ours)
        # A CMS numbers the slug of every second page with one title, also that of the same job in another town.
        is_another = trait.aspect is Aspect.DATE or (_is_a_fact(trait) and not names.is_marked_as_copy(page))
        if _is_a_second_record(pair) and not is_another:
            return pair.ask(Relation.COPY, Action.REDIRECT, reason, _cause_of_copy(pair))
        # One template may give every town's page the same title.
        if trait.aspect is Aspect.MAIN_TEXT and any(word in page.url.lower() for word in pair.swapped_words):
            return pair.distinct(reason)
        if pair.is_respelling:
            return pair.ask(Relation.UNKNOWN, Action.REDIRECT, reason)
        is_slight = pair.has_same_slug and trait.aspect in (Aspect.ITEMS, Aspect.FORM, Aspect.DATA)
        is_reskinned = internal_route(page.url) and not internal_route(other.url) and trait.aspect is Aspect.SIDE_TEXT
        return pair.ask(Relation.UNKNOWN, Action.CANONICAL if is_slight or is_reskinned else Action.EDIT, reason)
    if pair.found.is_gated and not (pair.is_plain and pair.has_same_slug):
        return pair.ask(Relation.UNKNOWN, Action.NONE, say.GATED)
    if pair.is_common_answer and not (pair.has_same_slug or pair.site.options.prefer):
        return pair.ask(Relation.UNKNOWN, Action.NONE, say.COMMON_ANSWER)
    if pair.is_short and not (pair.found.is_one_item or (pair.has_same_slug and (pair.is_plain or pair.are_products))):
        return pair.ask(Relation.UNKNOWN, Action.EDIT, say.TOO_SHORT)
    paths = compare_paths(page.url, other.url)
    declared = (page.signals.language or "").replace("_", "-")
    codes = [
        one
        for one in paths.ours + paths.theirs
        if names_a_locale(one) or (may_be_locale(one) and not declared.startswith(one[:2].lower()))
    ]
    if codes and (paths.after or paths.adds_folders):
        return pair.ask(Relation.UNKNOWN, Action.EDIT, say.may_be_a_locale(codes[0]))
    return None


def _alias_or_copy(pair: Pair) -> Relationship:
    page, other = pair.page, pair.other
    must_stay = _why_it_must_stay(pair)
    is_altered = not pair.has_same_text or page.signals.published != other.signals.published
    if _is_a_second_record(pair) or (is_altered and not pair.may_be_linked and not pair.found.is_one_item):
        reason = say.MARKED_COPY if names.is_marked_as_copy(page) else say.SECOND_RECORD
        if must_stay or is_in_the_menu(pair.site, page):
            return pair.ask(
                Relation.COPY, Action.CANONICAL, f"{reason} {must_stay or say.IN_THE_MENU}", _cause_of_copy(pair)
            )
        copy = pair.related(Relation.COPY, Action.REDIRECT, reason, _cause_of_copy(pair))
        return copy._replace(is_plain=copy.is_plain or names.is_marked_as_copy(page))
    why = must_stay or (say.LINKED if pair.sees_all_links else say.LINKS_UNKNOWN)
    if must_stay or pair.may_be_linked:
        return pair.related(Relation.ALIAS, Action.CANONICAL, f"{say.SAME_PAGE} {why}")
    return pair.related(Relation.ALIAS, Action.REDIRECT, f"{say.SAME_PAGE} {say.UNLINKED}")


def _is_a_fact(trait: Trait) -> bool:
    """Whether it is a figure, a short field or a target of its own, and not a paragraph that someone has edited."""
    if trait.aspect in _TEXTS:
        return len(trait.value.split()) <= _WORDS_OF_A_FIELD or bool(_FIGURE.search(trait.value))
    return trait.aspect in (Aspect.LINK, Aspect.ITEMS) or trait.name == "action"


def _is_a_second_record(pair: Pair) -> bool:
    ours, theirs = pair.page.signals.published, pair.other.signals.published
    is_numbered = original_of(pair.page.url) == urls.address_of(pair.other.url)
    return names.is_marked_as_copy(pair.page) or is_numbered or bool(ours and theirs and ours[:10] != theirs[:10])


def _cause_of_copy(pair: Pair) -> Cause:
    is_marked = names.is_marked_as_copy(pair.page) or original_of(pair.page.url) == urls.address_of(pair.other.url)
    return _PUBLISHED_COPIES if is_marked else pair.cause_of_url


def _why_it_must_stay(pair: Pair) -> str | None:
    """Why visitors would lose something by a redirect, although the pages are the same today."""
    url, other_url = pair.page.url, pair.other.url
    if pair.is_same_address or is_tagged(url):
        return say.HAS_A_QUERY
    ours, theirs = (pair.site.get(Versions).of_page.get(one.id) for one in (pair.page, pair.other))
    if ours and (theirs is None or ours.label != theirs.label):
        return say.VERSION
    if pair.is_short:
        return say.FEW_WORDS
    if UNLINKED_ON_PURPOSE.search(url) and not UNLINKED_ON_PURPOSE.search(other_url):
        return say.SERVES_A_CAMPAIGN
    # A book's front page may show its first chapter, and another one next year.
    folder = urls.without_index_file(urls.split(url).path)
    is_front_page = folder.endswith("/") and not urls.split(url).query and urls.split(other_url).path.startswith(folder)
    if (is_front_page and urls.host_key(url) == urls.host_key(other_url)) or (
        _MOVING_TARGET.search(url) and not _MOVING_TARGET.search(other_url)
    ):
        return say.MAY_CHANGE
    return None
