"""What one duplicate is to another. The first rule that recognises the pair decides.

A rule moves a page only on evidence that the two are one page. A pair that no rule is sure of becomes a question.
"""

import re
from collections.abc import Callable

from dupcrawl import urls
from dupcrawl.decide.pair import MEDIA, SUBJECTS, Pair, Relationship
from dupcrawl.decide.patterns import by_locale, by_path, by_swapped_words
from dupcrawl.decide.records import relate_records
from dupcrawl.decide.variants import VARIANTS
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.facts.text import names
from dupcrawl.facts.text.untranslated import Untranslated
from dupcrawl.messages import decisions as say
from dupcrawl.model.causes import REGIONAL, UNTRANSLATED, Cause, CauseKind
from dupcrawl.model.decisions import Action, Relation
from dupcrawl.model.identity import Aspect
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.urls.editions import is_a_manual, names_a_revision, without_number
from dupcrawl.urls.kinds import TAG
from dupcrawl.urls.locales import locales_in, without_locale
from dupcrawl.urls.paths import internal_route
from dupcrawl.urls.queries import (
    differing_parameters,
    is_tagged,
    picks_a_page,
    session_ids,
    shapes_a_view,
    without_tags,
)
from dupcrawl.urls.views import is_format_of, is_permalink_in

CAUSE_OF_TOOL = {
    PageKind.UTILITY: Cause(CauseKind.UTILITY_PAGES),
    PageKind.ATTACHMENT: Cause(CauseKind.ATTACHMENT_PAGES),
}
_CAUSE_OF_SUBJECT = {Aspect.EVENT: Cause(CauseKind.EVENTS), Aspect.PLACE: Cause(CauseKind.LOCATIONS)}
_REVISIONS = Cause(CauseKind.REVISIONS)
_ADDED_PARTS = (CauseKind.PATH_PREFIX, CauseKind.PATH_PART, CauseKind.PATH_ENDING, CauseKind.PARAMETERS)
_KEEPS_REVISIONS = re.compile(r"history|revisions?\b|versions\b", re.IGNORECASE)


def relate(pair: Pair) -> Relationship:
    return next(filter(None, (rule(pair) for rule in _RULES)), None) or relate_records(pair)


def _tagged(pair: Pair) -> Relationship | None:
    url, other_url = pair.page.url, pair.other.url
    is_only_tagged = (
        is_tagged(url) and pair.is_same_address and not differing_parameters(*map(without_tags, (url, other_url)))
    )
    if is_only_tagged and not pair.page.is_pdf and not (session_ids(url) and pair.are_named_otherwise):
        return pair.view(say.TAGGED, yields_clicks=True)
    return None


def _translation(pair: Pair) -> Relationship | None:
    if not pair.are_translations:
        return None
    url, other_url, declarations = pair.page.url, pair.other.url, pair.site.get(Declarations)
    if declarations.differ_in_language(url, other_url) or pair.page.id in pair.site.get(Untranslated).originals:
        return pair.related(Relation.TRANSLATION, Action.EDIT, say.UNTRANSLATED, UNTRANSLATED)
    if declarations.are_alternates(url, other_url):
        return pair.related(Relation.TRANSLATION, Action.EDIT, say.REGIONAL, REGIONAL)
    # /ca/ and /in/ are also states, whose pages name them in a text that is otherwise one template.
    names_its_code = not set(pair.swapped_words).isdisjoint(locales_in(url) + locales_in(other_url))
    if names_its_code and pair.page.signals.language == pair.other.signals.language:
        return pair.related(Relation.DISTINCT, Action.EDIT, say.OTHER_LOCALE, by_swapped_words(pair.swapped_words))
    return pair.related(Relation.TRANSLATION, Action.EDIT, say.OTHER_LOCALE, by_locale(url, other_url))


def _pdf(pair: Pair) -> Relationship | None:
    page, other, copies = pair.page, pair.other, Cause(CauseKind.PDF_COPIES)
    if not page.is_pdf:
        return pair.ask(Relation.UNKNOWN, Action.CANONICAL, say.KEEPER_IS_A_PDF, copies) if other.is_pdf else None
    if not other.is_pdf:
        return pair.view(say.PDF_OF_A_PAGE, copies)
    # Two data sheets or yearly forms may differ only in a few figures.
    if page.html_hash != other.html_hash and (pair.is_short or not pair.has_same_text):
        relation, answer = (
            (Relation.EDITION, Action.CANONICAL) if names.are_editions(page, other) else (Relation.UNKNOWN, Action.NONE)
        )
        return pair.ask(relation, answer, say.SIMILAR_PDF, Cause(CauseKind.SIMILAR_PDFS))
    if pair.is_respelling:
        return pair.related(Relation.ALIAS, Action.REDIRECT, say.RESPELLED)
    return pair.related(Relation.ALIAS, Action.CANONICAL, say.SAME_PDF, copies)._replace(
        is_plain=pair.is_plain or pair.is_same_address
    )


def _named_revision(pair: Pair) -> Relationship | None:
    page, other = pair.page, pair.other
    if not names_a_revision(page.url) or pair.are_named_otherwise or pair.found.contradiction(Aspect.PRODUCT):
        return None
    if names_a_revision(other.url):
        return pair.ask(Relation.EDITION, Action.NOINDEX, say.TWO_REVISIONS, _REVISIONS)
    if pair.is_same_address or names.shares_a_name(page, other):
        return pair.related(Relation.EDITION, Action.CANONICAL, say.REVISION, _REVISIONS)._replace(is_plain=True)
    return None


def _tool(pair: Pair) -> Relationship | None:
    kind = pair.kind_of(pair.page)
    if kind not in CAUSE_OF_TOOL:
        return None
    # With ?replytocom= or ?add-to-cart=, a page still shows itself.
    if pair.is_same_address and pair.kind_of(pair.other) not in CAUSE_OF_TOOL and not pair.has(Aspect.MAIN_TEXT):
        return pair.view(say.WITH_A_PARAMETER)
    return pair.ask(Relation.UNKNOWN, Action.NOINDEX, say.TOOL[kind], CAUSE_OF_TOOL[kind])


def _page_of_a_list(pair: Pair) -> Relationship | None:
    declarations, url, other_url = pair.site.get(Declarations), pair.page.url, pair.other.url
    if not declarations.share_a_list(url, other_url):
        return None
    ours, theirs = declarations.positions[url].number, declarations.positions[other_url].number
    if ours == theirs:
        return None
    if max(ours, theirs) > 1:
        return pair.distinct(say.REPEATED_PAGE_OF_A_LIST, Cause(CauseKind.REPEATING_LIST))
    return pair.view(say.FIRST_PAGE, Cause(CauseKind.FIRST_PAGE))


def _other_subject(pair: Pair) -> Relationship | None:
    """Another product, date or place."""
    found = None if pair.either_is(*LISTS) else pair.found.contradiction(*SUBJECTS)
    if found is None or (names.is_marked_as_copy(pair.page) and pair.has_same_names):
        return None
    reason, aspect = say.contradiction(*found), found[0].aspect
    if aspect is not Aspect.PRODUCT:
        return pair.distinct(reason, _CAUSE_OF_SUBJECT[aspect])
    return _variant(pair, reason) or pair.distinct(reason)


def _variant(pair: Pair, reason: str) -> Relationship | None:
    has_one_name = pair.has_same_names or names.has_same_heading(pair.page, pair.other)
    if has_one_name or pair.is_same_address or names.differ_by_an_option(pair.page, pair.other, are_products=True):
        return pair.ask(Relation.VARIANT, Action.CANONICAL, reason, VARIANTS)
    return None


def _version(pair: Pair) -> Relationship | None:
    of_page = pair.site.get(Versions).of_page
    ours, theirs = of_page.get(pair.page.id), of_page.get(pair.other.id)
    if not (ours and theirs and ours.root == theirs.root and ours.label != theirs.label):
        return None
    # A page may be renamed between two versions.
    if ours.rest != theirs.rest and not names.shares_a_name(pair.page, pair.other):
        return None
    cause = Cause(CauseKind.VERSIONS, (urls.split(without_locale(ours.root)).path,))
    if not pair.site.options.prefer:
        if not is_a_manual(ours.root) and not names.has_same_heading(pair.page, pair.other, if_missing=True):
            return pair.ask(Relation.UNKNOWN, Action.EDIT, say.MAY_BE_A_MODEL, pair.cause_of_text)
        if ours.rank < theirs.rank:
            return pair.ask(Relation.EDITION, Action.NONE, say.NEWER_VERSION, cause)
        if pair.page.in_sitemap and not pair.other.in_sitemap:
            return pair.ask(Relation.EDITION, Action.CANONICAL, say.VERSION_IN_SITEMAP, cause)
    return pair.related(Relation.EDITION, Action.CANONICAL, say.VERSION, cause)._replace(is_plain=True)


def _format(pair: Pair) -> Relationship | None:
    page, other, kinds = pair.page, pair.other, pair.site.get(Kinds)
    if kinds[page.id] is PageKind.MOBILE and kinds[other.id] is not PageKind.MOBILE:
        is_alike = (pair.has_same_slug or names.shares_a_name(page, other)) and not pair.are_named_otherwise
        is_its_own = other.signals.mobile == page.url or is_alike
        return pair.view(say.MOBILE, Cause(CauseKind.MOBILE_PAGES), yields_clicks=True) if is_its_own else None
    is_declared = kinds.is_declared_format(page) and not kinds.is_declared_format(other)
    if not is_declared and (pair.are_named_otherwise or not is_format_of(page.url, other.url)):
        return None
    is_related = pair.is_plain or pair.is_same_address or pair.has_same_slug or other.signals.amp == page.url
    if not (is_related or names.shares_a_name(page, other)):
        return None
    cause = by_path(page.url, other.url)
    named = cause if cause and cause.kind in _ADDED_PARTS else Cause(CauseKind.PRINT_VIEWS)
    return pair.view(say.FORMAT, named, yields_clicks=True)


def _permalink(pair: Pair) -> Relationship | None:
    if is_permalink_in(pair.page.url, pair.other.url):
        return pair.view(say.PERMALINK, Cause(CauseKind.PERMALINKS))
    return None


def _yearly_edition(pair: Pair) -> Relationship | None:
    if pair.either_is(*LISTS) or not names.are_editions(pair.page, pair.other):
        return None
    reason = say.other_year(names.year_of(pair.page), names.year_of(pair.other))
    # A wine's vintage and a house's number look like years too.
    if found := pair.found.contradiction(*MEDIA):
        return pair.ask(Relation.EDITION, Action.EDIT, f"{reason} {say.contradiction(*found)}", pair.cause_of_text)
    return pair.ask(Relation.EDITION, Action.REDIRECT, reason, Cause(CauseKind.EDITIONS))


def _other_media(pair: Pair) -> Relationship | None:
    found = None if pair.are_lists else pair.found.contradiction(*MEDIA)
    if found is None or (names.is_marked_as_copy(pair.page) and pair.has_same_names):
        return None
    # A mirror has the same files in its own folder, and one address may show a picture at random.
    is_mirrored = len({trait.value.rpartition("/")[2] for trait in found}) == 1 and pair.has_same_slug
    if pair.has_same_names and (is_mirrored or (pair.is_respelling and found[0].aspect is Aspect.PICTURE)):
        return None
    reason = say.contradiction(*found)
    if pair.seem_products:
        return _variant(pair, reason) or pair.distinct(reason)
    return pair.distinct(reason, Cause(CauseKind.OWN_MEDIA))


def _numbered_revision(pair: Pair) -> Relationship | None:
    page, other = pair.page, pair.other
    if without_number(page.url) != urls.address_of(other.url) or not names.shares_a_name(page, other):
        return None
    below = f"{other.url.rstrip('/')}/"
    own_links = (
        link.removeprefix(below) for link in pair.site.store.pages.links_of(other.id) if link.startswith(below)
    )
    has_history = "/wiki/" in page.url.lower() or any(map(_KEEPS_REVISIONS.search, own_links))
    if has_history or (pair.has_same_text and not pair.difference and not pair.is_short):
        return pair.related(Relation.EDITION, Action.CANONICAL, say.REVISION, _REVISIONS)
    return None


def _other_query(pair: Pair) -> Relationship | None:
    page, other = pair.page, pair.other
    if not pair.is_same_address or pair.is_respelling:
        return None
    differing = differing_parameters(page.url, other.url)
    if not differing:
        return pair.view(say.PARAMETER_ORDER)
    if set(urls.parameters(page.url)) < set(urls.parameters(other.url)):
        return pair.ask(Relation.UNKNOWN, Action.NONE, say.KEEPER_IS_NARROWER)
    if all(map(shapes_a_view, differing)) and not pair.are_named_otherwise:
        if pair.are_products and pair.has(Aspect.MAIN_TEXT):
            return pair.ask(Relation.VARIANT, Action.CANONICAL, say.CHOOSES_AN_OPTION, VARIANTS)
        return pair.view(say.WITH_A_PARAMETER)
    # An id selects a page, even if a script has yet to show which. Beside the page's own id it is only a path to it.
    keeps_an_id = any(picks_a_page(name) and name not in differing for name, _ in urls.parameters(other.url))
    selects = any(map(picks_a_page, differing)) and not (keeps_an_id or pair.found.is_one_item)
    if selects and not urls.parameters(other.url):
        return pair.ask(Relation.UNKNOWN, Action.CANONICAL, say.ID_MAKES_NO_DIFFERENCE)
    if not selects and pair.has_same_names and not pair.difference:
        return pair.view(say.WITH_AN_IDLE_PARAMETER)
    return None


def _spelling(pair: Pair) -> Relationship | None:
    if pair.is_respelling and pair.has_same_names and not pair.difference:
        return pair.related(Relation.ALIAS, Action.REDIRECT, say.RESPELLED)
    return None


def _list(pair: Pair) -> Relationship | None:
    """Two lists that show the same items today may differ tomorrow, so they are one only at related URLs."""
    if not pair.are_lists or pair.is_respelling:
        return None
    page, other = pair.page, pair.other
    ours, theirs = pair.kind_of(page), pair.kind_of(other)
    is_related = pair.is_plain or internal_route(page.url) != internal_route(other.url) or _is_on_another_host(pair)
    is_alike = pair.has_same_text and pair.has_same_names and not pair.difference
    may_be_a_stand_in = pair.found.is_gated or pair.is_common_answer
    if is_alike and ours is theirs and (is_related or urls.is_home(other.url)) and not may_be_a_stand_in:
        return pair.related(Relation.ALIAS, Action.CANONICAL, say.SAME_LIST)
    if TAG.search(page.url) and TAG.search(other.url) and ours in LISTS and theirs in LISTS:
        return pair.distinct(say.TWIN_TAG, Cause(CauseKind.TWIN_TAGS))
    if PageKind.ARCHIVE in (ours, theirs):
        return pair.distinct(say.ARCHIVE, Cause(CauseKind.ARCHIVES))
    if (ours in LISTS) != (theirs in LISTS):
        return pair.distinct(say.LIST_IN_FULL, Cause(CauseKind.LISTS_IN_FULL))
    return pair.distinct(say.SAME_ITEMS, Cause(CauseKind.SAME_ITEMS))


def _is_on_another_host(pair: Pair) -> bool:
    return urls.without_origin(pair.page.url) == urls.without_origin(pair.other.url)


_RULES: tuple[Callable[[Pair], Relationship | None], ...] = (
    _tagged,
    _translation,
    _pdf,
    _named_revision,
    _tool,
    _page_of_a_list,
    _other_subject,
    _version,
    _format,
    _permalink,
    _yearly_edition,
    _other_media,
    _numbered_revision,
    _other_query,
    _spelling,
    _list,
)
