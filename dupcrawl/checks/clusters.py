"""Checks within a cluster of duplicates."""

from collections import defaultdict
from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.advice import advised, how_to_translate
from dupcrawl.checks.canonicals import WRONG_TARGET
from dupcrawl.checks.check import BY_MATCH, About, Hit, Topic
from dupcrawl.checks.wording import likeness
from dupcrawl.decide.causes import Causes
from dupcrawl.decide.spellings import spelling_differences
from dupcrawl.facts.duplicates.clusters import Cluster, ClusterState, Members
from dupcrawl.facts.duplicates.keeper_similarity import KeeperSimilarity
from dupcrawl.facts.duplicates.keepers import KeeperBasis
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.canonicals import Originals
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.handled import Handled
from dupcrawl.facts.text.untranslated import Untranslated
from dupcrawl.messages.causes import cause_text
from dupcrawl.messages.checks import clusters as say
from dupcrawl.messages.phrases import percent, some_of
from dupcrawl.model.causes import UNTRANSLATED
from dupcrawl.model.matches import Match
from dupcrawl.model.page import Page
from dupcrawl.model.signals import CanonicalState
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


_UNLESS_UNTRANSLATED = ("untranslated_alternate",)
"""Such a page needs a translation, which also ends its being a duplicate."""


def _telling_match(site: Site, page: Page) -> Match | None:
    """The page's strongest match, unless its only copies are handled, and so are not its trouble."""
    if page.id in site.get(Originals).pages:
        return None
    return site.get(Matches).of_member(page.id)


def _contenders(cluster: Cluster, members: Members, site: Site) -> list[Page]:
    """The keeper and the indexable members that have to give way to it."""
    to_change = site.get(Causes).of_page
    if cluster.is_handled:
        return []
    return [page for page in members if page.indexable and (page.id == cluster.keeper or page.id in to_change)]


def _first_other(pages: Members, page: Page) -> Page:
    return pages[1] if page is pages[0] else pages[0]


@TOPIC.check(About.CLUSTER, BY_MATCH, say.UNRESOLVED_DUPLICATE, yields_to=_UNLESS_UNTRANSLATED)
def unresolved_duplicate(cluster: Cluster, members: Members, site: Site, similarity: KeeperSimilarity) -> Iterator[Hit]:
    if cluster.is_handled:
        return
    keeper, *others = members
    for page in others:
        if not page.indexable or page.id not in site.get(Causes).of_page:
            continue
        match = _telling_match(site, page)
        like_keeper = f"{percent(similarity[page.id])} like the keeper, {keeper.url}"
        if match is None:
            detail = f"It is indexable and {like_keeper}."
        elif match.other == keeper.id:
            detail = f"It is indexable and {likeness(match, site)}, the keeper."
        else:
            detail = f"It is indexable and {likeness(match, site)}. It is {like_keeper}."
        if cluster.keeper_basis is KeeperBasis.URL:
            detail += " The keeper is a guess; prefer overrides it."
        yield advised(site, cluster, page, detail, keeper.url)


@TOPIC.check(About.CLUSTER, BY_MATCH, say.COMPETING_SELF_CANONICALS, yields_to=_UNLESS_UNTRANSLATED)
def competing_self_canonicals(cluster: Cluster, members: Members, site: Site) -> Iterator[Hit]:
    rivals = [page for page in _contenders(cluster, members, site) if page.signals.canonical == page.url]
    if len(rivals) < 2:
        return
    more = f" and {len(rivals) - 2:,} more" if len(rivals) > 2 else ""
    for page in rivals:
        rival = _first_other(rivals, page).url
        detail = f"It names itself as canonical, and so does its duplicate {rival}{more}."
        yield advised(site, cluster, page, detail, rival)


@TOPIC.check(About.CLUSTER, BY_MATCH, say.CANONICALS_DISAGREE, yields_to=_UNLESS_UNTRANSLATED)
def canonicals_disagree(cluster: Cluster, members: Members, site: Site) -> Iterator[Hit]:
    if cluster.state is ClusterState.CONFLICTING:
        targets, keeper = cluster.canonical_targets, members[0]
        other = next(target for target in targets if target != keeper.url)
        detail = f"The {len(members):,} members name {len(targets):,} canonicals: {some_of(targets)}."
        yield advised(site, cluster, keeper, detail, other)


@TOPIC.check(About.CLUSTER, Severity.WARNING, say.NO_CANONICAL, yields_to=_UNLESS_UNTRANSLATED)
def no_canonical(cluster: Cluster, members: Members, site: Site, handled: Handled) -> Iterator[Hit]:
    if all(page.url in handled.kept_out or page.url in handled.canonicalised for page in members[1:]):
        return
    contenders = {page.id for page in _contenders(cluster, members, site)}
    for page in members:
        if page.signals.canonical_state is not CanonicalState.MISSING or not page.indexable or page.is_pdf:
            continue
        match = site.get(Matches).of_member(page.id)
        detail, other = f"It has no canonical and {likeness(match, site)}.", site.pages.url(match.other)
        if page.id in contenders:
            yield advised(site, cluster, page, detail, other)
        else:
            yield Hit(page.url, detail, other, "Add a canonical that names this page itself.")


@TOPIC.check(
    About.CLUSTER,
    Severity.WARNING,
    say.URL_VARIANT,
    yields_to=(*WRONG_TARGET, "sitemap_lists_noindex", "sitemap_lists_non_canonical"),
)
def url_variant(cluster: Cluster, members: Members, site: Site) -> Iterator[Hit]:
    spellings = defaultdict(list)
    for page in members:
        spellings[urls.variant_key(page.url)].append(page)
    for pages in spellings.values():
        best, *others = pages
        # The spelling that all the others name is the right one.
        variants = others if all(page.canonicalised_to == best.url for page in others) else pages
        for page in variants:
            if page.id != cluster.keeper and (page.in_sitemap or not cluster.is_handled):
                other = _first_other(pages, page).url
                names = " and ".join(map(cause_text, spelling_differences(page.url, other)))
                detail = f"It differs from its duplicate {other} only by {names}."
                if page.id in site.get(Causes).of_page:
                    yield advised(site, cluster, page, detail, other)
                elif not page.indexable:
                    yield Hit(page.url, detail, other)


@TOPIC.check(
    About.CLUSTER,
    Severity.NOTICE,
    say.NOINDEX,
    yields_to=("sitemap_lists_noindex", "hreflang_bad_target", "canonical_with_noindex"),
)
def noindex(_cluster: Cluster, members: Members, site: Site, matches: Matches) -> Iterator[Hit]:
    for page in members:
        if page.signals.noindex:
            match = matches.of_member(page.id)
            detail = f"It is noindex, by {page.signals.noindex}, and {likeness(match, site)}."
            yield Hit(page.url, detail, site.pages.url(match.other))


@TOPIC.check(About.PAGE, Severity.WARNING, say.UNTRANSLATED_ALTERNATE, compares_text=True)
def untranslated_alternate(
    page: Page, site: Site, untranslated: Untranslated, declarations: Declarations
) -> Iterator[Hit]:
    if page.id in untranslated.originals:
        other = site.pages.url(untranslated.originals[page.id])
        ours, theirs = ("/".join(sorted(declarations.languages_of(one))) for one in (page.url, other))
        detail = f"hreflang calls it {ours} and {other} {theirs}, but they have the same body."
        yield Hit(page.url, detail, other, how_to_translate(site, page), cause=UNTRANSLATED)
