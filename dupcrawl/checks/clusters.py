"""Checks within a cluster of duplicates. Their causes and fixes are read from each page's decision."""

from collections import defaultdict
from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.canonicals import WRONG_TARGET
from dupcrawl.checks.check import BY_MATCH, About, Hit, Topic
from dupcrawl.checks.wording import likeness
from dupcrawl.decide.causes import Causes
from dupcrawl.decide.decisions import Decisions
from dupcrawl.decide.patterns import by_spelling
from dupcrawl.facts.duplicates.clusters import Cluster, ClusterState, Members
from dupcrawl.facts.duplicates.keeper_similarity import KeeperSimilarity
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.duplicates.originals import Originals
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.handled import Handled
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.text.untranslated import Untranslated
from dupcrawl.messages import advice
from dupcrawl.messages.causes import ways
from dupcrawl.messages.checks import clusters as say
from dupcrawl.model.causes import UNTRANSLATED
from dupcrawl.model.decisions import Action
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.signals import CanonicalState
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)

_UNLESS_UNTRANSLATED = ("untranslated_alternate",)
"""Such a page needs a translation, which also ends its being a duplicate."""


def _as_decided(site: Site, page: Page, detail: str, related_url: str) -> Hit:
    """A finding on a page that competes with a duplicate."""
    fix = advice.page_fix(
        page.url,
        site.get(Decisions).of_url[page.url],
        is_pdf=page.is_pdf,
        is_later_page=site.get(Declarations).is_later_page(page.url),
        is_list=site.get(Kinds)[page.id] is PageKind.LIST,
    )
    return Hit(page.url, detail, related_url, fix, cause=site.get(Causes).of_url[page.url])


def _on_member(site: Site, cluster: Cluster, page: Page, detail: str, related_url: str) -> Hit:
    """The keeper shares its cluster's cause, and is told to stay."""
    causes = site.get(Causes)
    if page.url in causes.of_url:
        return _as_decided(site, page, detail, related_url)
    keep = advice.KEEP_THE_FILE if page.is_pdf else advice.KEEP
    return Hit(page.url, detail, related_url, keep if page.indexable else None, cause=causes.of_cluster[cluster.id])


def _contenders(cluster: Cluster, members: Members, site: Site) -> list[Page]:
    """The keeper and the indexable members that have to give way to it."""
    to_change = site.get(Causes).of_url
    if cluster.is_handled:
        return []
    return [page for page in members if page.indexable and (page.id == cluster.keeper or page.url in to_change)]


def _first_other(pages: Members, page: Page) -> Page:
    return pages[1] if page is pages[0] else pages[0]


@TOPIC.check(About.CLUSTER, BY_MATCH, say.UNRESOLVED_DUPLICATE, yields_to=_UNLESS_UNTRANSLATED)
def unresolved_duplicate(
    _cluster: Cluster, members: Members, site: Site, similarity: KeeperSimilarity
) -> Iterator[Hit]:
    keeper, *others = members
    for page in others:
        if page.url not in site.get(Causes).of_url:
            continue
        # If the page's only copies are handled, they are not its trouble.
        match = None if page.id in site.get(Originals).pages else site.get(Matches).of_member(page.id)
        detail = say.unresolved(
            match and likeness(match, site),
            similarity[page.id],
            keeper.url,
            match is not None and match.other == keeper.id,
            site.get(Decisions).of_url[page.url].reason,
        )
        yield _as_decided(site, page, detail, keeper.url)


@TOPIC.check(About.CLUSTER, BY_MATCH, say.COMPETING_SELF_CANONICALS, yields_to=_UNLESS_UNTRANSLATED)
def competing_self_canonicals(cluster: Cluster, members: Members, site: Site) -> Iterator[Hit]:
    rivals = [page for page in _contenders(cluster, members, site) if page.signals.canonical == page.url]
    for page in rivals if len(rivals) > 1 else ():
        rival = _first_other(rivals, page).url
        yield _on_member(site, cluster, page, say.competing(rival, len(rivals) - 2), rival)


@TOPIC.check(About.CLUSTER, BY_MATCH, say.CANONICALS_DISAGREE, yields_to=_UNLESS_UNTRANSLATED)
def canonicals_disagree(cluster: Cluster, members: Members, site: Site) -> Iterator[Hit]:
    if cluster.state is ClusterState.CONFLICTING:
        targets, keeper = cluster.canonical_targets, members[0]
        other = next(target for target in targets if target != keeper.url)
        yield _on_member(site, cluster, keeper, say.disagreeing(len(members), targets), other)


@TOPIC.check(About.CLUSTER, Severity.WARNING, say.NO_CANONICAL, yields_to=_UNLESS_UNTRANSLATED)
def no_canonical(cluster: Cluster, members: Members, site: Site, handled: Handled) -> Iterator[Hit]:
    if all(page.url in handled.kept_out or page.url in handled.canonicalised for page in members[1:]):
        return
    contenders = {page.id for page in _contenders(cluster, members, site)}
    for page in members:
        if page.signals.canonical_state is not CanonicalState.MISSING or not page.indexable or page.is_pdf:
            continue
        match = site.get(Matches).of_member(page.id)
        detail, other = say.lacks_canonical(likeness(match, site)), site.pages.url(match.other)
        if page.id in contenders:
            yield _on_member(site, cluster, page, detail, other)
        else:
            yield Hit(page.url, detail, other, say.ADD_SELF_CANONICAL)


@TOPIC.check(
    About.CLUSTER,
    Severity.WARNING,
    say.URL_VARIANT,
    yields_to=(*WRONG_TARGET, "sitemap_lists_noindex", "sitemap_lists_non_canonical"),
)
def url_variant(cluster: Cluster, members: Members, site: Site) -> Iterator[Hit]:
    spellings = defaultdict(list)
    for page in members:
        spellings[urls.address_of(page.url)].append(page)
    for pages in spellings.values():
        best, *others = pages
        # The spelling that all the others name is the right one.
        variants = others if all(page.canonicalised_to == best.url for page in others) else pages
        for page in variants:
            if page.id != cluster.keeper and (page.in_sitemap or not cluster.is_handled):
                other = _first_other(pages, page).url
                cause = by_spelling(page.url, other)
                detail = say.respelled(other, ways(cause, *cause.also))
                if page.url in site.get(Causes).of_url:
                    yield _as_decided(site, page, detail, other)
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
            detail = say.noindex_duplicate(page.signals.noindex, likeness(match, site))
            yield Hit(page.url, detail, site.pages.url(match.other))


@TOPIC.check(About.PAGE, Severity.WARNING, say.UNTRANSLATED_ALTERNATE, compares_text=True)
def untranslated_alternate(
    page: Page, site: Site, untranslated: Untranslated, declarations: Declarations
) -> Iterator[Hit]:
    if page.id not in untranslated.originals:
        return
    other = site.pages.url(untranslated.originals[page.id])
    ours, theirs = (sorted(declarations.languages_of(one)) for one in (page.url, other))
    detail, decision = say.untranslated(ours, other, theirs), site.get(Decisions).get(page.url)
    # A page that gives way to another in its own language needs no translation.
    if decision and decision.is_open and decision.action is not Action.EDIT:
        yield _as_decided(site, page, detail, other)
    else:
        fix = advice.TRANSLATE_THE_LIST if site.get(Kinds)[page.id] is PageKind.LIST else None
        yield Hit(page.url, detail, other, fix, cause=UNTRANSLATED)
