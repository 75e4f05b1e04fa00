"""The clusters that matches form, each with its keeper and state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from typing import Self

import numpy as np

from dupcrawl.facts.duplicates.keepers import rank, with_a_say
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.page_table import NOWHERE, PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.links import Links
from dupcrawl.model.decisions import KeeperBasis
from dupcrawl.model.ids import PageId
from dupcrawl.model.matches import MatchKind
from dupcrawl.model.page import Page
from dupcrawl.model.tables import cluster_id
from dupcrawl.model.work import tracked
from dupcrawl.similarity.components import Indices

Members = Sequence[Page]
"""A cluster's pages in its order, the keeper first."""


class ClusterState(StrEnum):
    HANDLED = "handled"
    CONFLICTING = "conflicting"
    UNHANDLED = "unhandled"


@dataclass(frozen=True, slots=True)
class Cluster:
    id: str
    pages: tuple[PageId, ...]
    """The keeper first, then the others from the best candidate for keeper to the worst."""
    texts: tuple[int, ...]
    """By their numbers in `Copies`."""
    state: ClusterState
    weakest: MatchKind
    keeper_basis: KeeperBasis
    keeper_reason: str
    canonical_targets: tuple[str, ...]

    @property
    def keeper(self) -> PageId:
        return self.pages[0]

    @property
    def is_handled(self) -> bool:
        return self.state is ClusterState.HANDLED


@dataclass(frozen=True)
class Clusters(Fact):
    """The largest first."""

    pages: PageTable
    _clusters: Sequence[Cluster]
    _number_at: Indices

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages = site.pages
        joined = site.get(Matches).joined_texts()
        if joined:
            # The keeper's rules ask for this. It has stages of its own, which come first.
            site.get(Links)
        clusters = [
            _form(site, texts) for texts in tracked(site.tools.progress, "Choosing keepers", joined, len(joined))
        ]
        clusters.sort(key=lambda cluster: (-len(cluster.pages), pages.place(cluster.keeper)))
        number_at = np.full(len(pages), NOWHERE)
        for number, cluster in enumerate(clusters):
            number_at[list(map(pages.place, cluster.pages))] = number
        return cls(pages, clusters, number_at)

    def __iter__(self) -> Iterator[Cluster]:
        return iter(self._clusters)

    def __len__(self) -> int:
        return len(self._clusters)

    def of(self, page: PageId | None) -> Cluster | None:
        if page is None:
            return None
        number: int = self._number_at.item(self.pages.place(page))
        return None if number == NOWHERE else self._clusters[number]

    def members(self, cluster: Cluster) -> Members:
        return [self.pages[page] for page in cluster.pages]


def _form(site: Site, texts: Sequence[int]) -> Cluster:
    copies = site.get(Matches).copies
    pages = [site.pages.at(place) for text in texts for place in copies[text]]
    members, basis, reason = rank(site, pages)
    if len(texts) > 1:
        weakest = MatchKind.NEAR_DUPLICATE
    elif len(copies.by_html(texts[0])) > 1:
        weakest = MatchKind.SAME_CONTENT
    else:
        weakest = MatchKind.EXACT_HTML
    targets = _canonical_targets(members)
    return Cluster(
        id=cluster_id(members[0].url),
        pages=tuple(page.id for page in members),
        texts=tuple(texts),
        state=_state(members, targets, site.get(Declarations)),
        weakest=weakest,
        keeper_basis=basis,
        keeper_reason=reason,
        canonical_targets=targets,
    )


def _canonical_targets(members: Members) -> tuple[str, ...]:
    named = (page.signals.canonical for page in with_a_say(members) if not page.signals.noindex)
    return tuple(sorted(set(filter(None, named))))


def _state(members: Members, targets: Sequence[str], declarations: Declarations) -> ClusterState:
    indexable = [page.url for page in members if page.indexable]
    if (len(indexable) <= 1 and len(targets) <= 1) or _are_regional_copies(indexable, declarations):
        return ClusterState.HANDLED
    if len(targets) > 1:
        return ClusterState.CONFLICTING
    return ClusterState.UNHANDLED


def _are_regional_copies(urls: Sequence[str], declarations: Declarations) -> bool:
    return len(urls) > 1 and all(
        declarations.are_alternates(*pair) and not declarations.differ_in_language(*pair)
        for pair in combinations(urls, 2)
    )
