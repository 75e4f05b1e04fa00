"""Checks within a cluster of duplicates."""

from collections import defaultdict
from collections.abc import Iterator

from dupcrawl.checks.cause_paths import are_local_versions
from dupcrawl.checks.check import BY_MATCH, Hit, Topic
from dupcrawl.checks.redirects import is_same_page
from dupcrawl.checks.variants import spelling_differences
from dupcrawl.checks.wording import likeness
from dupcrawl.model import urls
from dupcrawl.model.facts import Facts
from dupcrawl.model.matches import Cluster, ClusterState, Match
from dupcrawl.model.page import Page
from dupcrawl.model.phrases import percent, some_of
from dupcrawl.model.signals import CanonicalState
from dupcrawl.model.tables import Severity

TOPIC = Topic("Duplicates")

_TRANSLATE = (
    "Translate the page that is not in its declared language. "
    "Until then, make that one noindex and take it out of hreflang and the sitemap."
)
_REGIONAL = "Keep its regional copies, which hreflang declares. Mend the members that are no such copies."
_LOCAL = "Link the country and language versions with hreflang, and translate those meant for another language."
_MERGE_OR_DIFFER = "If both pages should rank, give each its own text. If not, merge them and redirect to the keeper."


def _members(facts: Facts) -> Iterator[tuple[Cluster, Page]]:
    return ((cluster, page) for cluster in facts.clusters for page in cluster.members)


def _advice(facts: Facts, page: Page, counterpart: str) -> str | None:
    """A canonical is the wrong cure for a missing translation or a regional copy, and one of two for a near match."""
    if facts.relations.differ_in_language(page.url, counterpart):
        return _TRANSLATE
    if facts.relations.are_alternates(page.url, counterpart):
        return _REGIONAL
    if are_local_versions(page.url, counterpart):
        return _LOCAL
    match = _evidence(facts, page)
    is_copy = match and match.is_copy and is_same_page(facts, page, facts.pages[match.other_url])
    return None if is_copy else _MERGE_OR_DIFFER


def _evidence(facts: Facts, page: Page) -> Match | None:
    """The page's strongest match, unless its only copies are variants that name it, which are not its trouble."""
    match = facts.strongest[page.url]
    return None if page.url in facts.only_copied_by_variants else match


@TOPIC.check(
    BY_MATCH,
    "each indexable member, other than the keeper, of a cluster that is not handled",
    "Redirect it to the keeper, or name the keeper as its canonical, and list only the keeper in the sitemap.",
)
def unresolved_duplicate(facts: Facts) -> Iterator[Hit]:
    for cluster, page in _members(facts):
        if not cluster.is_handled and page is not cluster.keeper and page.indexable:
            match, keeper = _evidence(facts, page), cluster.keeper.url
            like_keeper = f"{percent(facts.keeper_similarity[page.url])} like the keeper, {keeper}"
            if match is None:
                detail = f"It is indexable and {like_keeper}."
            elif match.other_url == keeper:
                detail = f"It is indexable and {likeness(match)}, the keeper."
            else:
                detail = f"It is indexable and {likeness(match)}. It is {like_keeper}."
            yield Hit(page.url, detail, keeper, _advice(facts, page, keeper))


@TOPIC.check(
    BY_MATCH,
    "each of two or more indexable members that name themselves as canonical, in a cluster that is not handled",
    "Let only the keeper name itself, and have the others name the keeper.",
)
def competing_self_canonicals(facts: Facts) -> Iterator[Hit]:
    for cluster in facts.clusters:
        rivals = [page for page in cluster.members if page.indexable and page.signals.canonical == page.url]
        if not cluster.is_handled and len(rivals) > 1:
            more = f" and {len(rivals) - 2:,} more" if len(rivals) > 2 else ""
            for page in rivals:
                rival = rivals[page is rivals[0]].url
                detail = f"It names itself as canonical, and so does its duplicate {rival}{more}."
                yield Hit(page.url, detail, rival, _advice(facts, page, rival))


@TOPIC.check(
    BY_MATCH,
    "the keeper of a cluster whose canonicals name more than one target",
    "Choose one URL, such as this one, and name it as the canonical on every member.",
)
def canonicals_disagree(facts: Facts) -> Iterator[Hit]:
    for cluster in facts.clusters:
        if cluster.state is ClusterState.CONFLICTING:
            targets, keeper = cluster.canonical_targets, cluster.keeper
            other = next(target for target in targets if target != keeper.url)
            detail = f"The {len(cluster.members):,} members name {len(targets):,} canonicals: {some_of(targets)}."
            yield Hit(keeper.url, detail, other, _advice(facts, keeper, other))


@TOPIC.check(
    Severity.WARNING,
    "a member with no canonical",
    "Add a canonical that names the keeper, or this page itself once it has text of its own.",
)
def no_canonical(facts: Facts) -> Iterator[Hit]:
    for cluster, page in _members(facts):
        if page.signals.canonical_state is CanonicalState.MISSING:
            match = facts.strongest[page.url]
            fix = "Add a canonical that names this page: it is the keeper." if page is cluster.keeper else None
            if page.signals.noindex:
                fix = "Nothing, while it is noindex. To pass its links on, put a canonical in place of the noindex."
            yield Hit(page.url, f"It has no canonical and {likeness(match)}.", match.other_url, fix)


@TOPIC.check(
    Severity.WARNING,
    "a member that differs from another only by scheme, `www`, case, trailing slash, `index.html` or query; "
    "not the keeper, the spelling that the others name, or an unlisted member of a handled cluster",
    "Use one spelling in links and the sitemap. Redirect the others to it; for a query, a canonical is enough.",
)
def url_variant(facts: Facts) -> Iterator[Hit]:
    for cluster in facts.clusters:
        spellings = defaultdict(list)
        for page in cluster.members:
            spellings[urls.variant_key(page.url)].append(page)
        for pages in spellings.values():
            # The spelling that all the others name is the right one.
            is_settled = all(page.canonicalised_to == pages[0].url for page in pages[1:])
            for page in pages[is_settled:]:
                if page is not cluster.keeper and (page.in_sitemap or not cluster.is_handled):
                    other = pages[page is pages[0]].url
                    names = " and ".join(difference.name for difference in spelling_differences(page.url, other))
                    yield Hit(page.url, f"It differs from its duplicate {other} only by {names}.", other)


@TOPIC.check(
    Severity.NOTICE,
    "a noindex member",
    "Nothing, if that is meant. A canonical or a redirect in its place would also pass its links on to the keeper.",
)
def noindex(facts: Facts) -> Iterator[Hit]:
    for _, page in _members(facts):
        if page.signals.noindex:
            match = facts.strongest[page.url]
            yield Hit(page.url, f"It is noindex, by {page.signals.noindex}, and {likeness(match)}.", match.other_url)


@TOPIC.check(Severity.WARNING, "members that hreflang declares to be in different languages", _TRANSLATE)
def untranslated_alternate(facts: Facts) -> Iterator[Hit]:
    relations = facts.relations
    for cluster in facts.clusters:
        untranslated: dict[str, str] = {}
        for page in cluster.members:
            for other in sorted(relations.alternates_of(page.url)) if not page.canonicalised_to else ():
                if facts.cluster_of.get(other) is cluster and relations.differ_in_language(page.url, other):
                    untranslated.setdefault(page.url, other)
                    untranslated.setdefault(other, page.url)
        for url, other in untranslated.items():
            ours, theirs = ("/".join(sorted(relations.languages_of(one))) for one in (url, other))
            yield Hit(url, f"hreflang calls it {ours} and {other} {theirs}, but they are duplicates.", other)
