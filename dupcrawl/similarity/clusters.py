"""A cluster's keeper and state."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from dupcrawl.model.matches import Cluster, ClusterState, MatchKind
from dupcrawl.model.page import Page
from dupcrawl.model.relations import Relations
from dupcrawl.model.tables import cluster_id

Rank = tuple[bool, int, bool, bool, int, str]


def canonical_votes(pages: Iterable[Page]) -> Counter[str]:
    return Counter(page.signals.canonical for page in pages if page.signals.canonical)


def keeper_rank(page: Page, votes: Counter[str]) -> Rank:
    """The lowest wins."""
    return not page.indexable, -votes[page.url], not page.in_sitemap, "?" in page.url, len(page.url), page.url


def form_cluster(pages: Sequence[Page], weakest: MatchKind, relations: Relations) -> Cluster:
    votes = canonical_votes(pages)
    members = tuple(sorted(pages, key=lambda page: keeper_rank(page, votes)))
    targets = tuple(sorted(canonical_votes(page for page in members if not page.signals.noindex)))
    indexable = [page.url for page in members if page.indexable]
    if (len(indexable) <= 1 and len(targets) <= 1) or _are_regional_copies(indexable, relations):
        state = ClusterState.HANDLED
    else:
        state = ClusterState.CONFLICTING if len(targets) > 1 else ClusterState.UNHANDLED
    return Cluster(cluster_id(members[0].url), members, state, weakest, _keeper_reason(members, votes), targets)


def _are_regional_copies(urls: Sequence[str], relations: Relations) -> bool:
    return len(urls) > 1 and all(
        relations.are_alternates(*pair) and not relations.differ_in_language(*pair) for pair in combinations(urls, 2)
    )


def _keeper_reason(members: Sequence[Page], votes: Counter[str]) -> str:
    """The first rule that sets the keeper apart from the runner-up."""
    keeper, runner_up = (keeper_rank(page, votes) for page in members[:2])
    named = votes[members[0].url]
    by_canonicals = f"{named:,} of the {len(members):,} members {'names' if named == 1 else 'name'} it as canonical"
    reasons = (
        by_canonicals if named > 1 else "it is the only indexable member",
        by_canonicals,
        "it is in the sitemap",
        "it has no query",
        "it has the shortest URL",
        "it is first alphabetically among equals",
    )
    return next(reason for reason, ours, theirs in zip(reasons, keeper, runner_up, strict=True) if ours != theirs)
