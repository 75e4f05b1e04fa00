"""The matches as pairs of pages. There can be millions, so they are made each time that they are read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Self

import numpy as np

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.matches import Matches, ties_of_text
from dupcrawl.facts.page_table import NOWHERE
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.model.ties import joining_pair
from dupcrawl.similarity.components import Components
from dupcrawl.similarity.group_search import FULLY_SCORED, TextMatches

_LOOSE_AT_ONCE = 500

_Pair = tuple[int, int, MatchKind, float, float]
"""A Match with places for its pages, the lower first, so that it sorts by URL."""


@dataclass(frozen=True)
class Pairs(Fact):
    site: Site
    matches: Matches
    clusters: Clusters

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls(site, site.get(Matches), site.get(Clusters))

    @property
    def about_how_many(self) -> int:
        sizes, near = self.matches.copies.sizes, self.matches.near
        listed = np.where(sizes <= FULLY_SCORED, sizes, 1)
        of_copies = np.where(sizes <= FULLY_SCORED, sizes * (sizes - 1) // 2, sizes - 1)
        return int(of_copies.sum() + listed[near["one"]] @ listed[near["other"]])

    def __iter__(self) -> Iterator[Match]:
        """Cluster by cluster, then the matches that join none."""
        near, labels = self.matches.near, self.matches.labels
        label = np.where(labels[near["one"]] == labels[near["other"]], labels[near["one"]], NOWHERE)
        order = np.argsort(label, kind="stable")
        label = label[order]

        def labelled(wanted: int) -> TextMatches:
            return near[order[np.searchsorted(label, wanted) : np.searchsorted(label, wanted, "right")]]

        for cluster in self.clusters:
            within = labelled(cluster.texts[0]) if len(cluster.texts) > 1 else near[:0]
            if len(cluster.pages) <= FULLY_SCORED:
                yield from self._as_matches(sorted(self._all_pairs(cluster.texts, within)))
            else:
                yield from self._as_matches(sorted(self._joining_pairs(cluster.texts, within)))
        loose = labelled(NOWHERE)
        for start in range(0, len(loose), _LOOSE_AT_ONCE):
            yield from self._as_matches(self._all_pairs((), loose[start : start + _LOOSE_AT_ONCE]))

    def _as_matches(self, pairs: Iterable[_Pair]) -> Iterator[Match]:
        id_at = self.site.pages.id_at
        for one, other, kind, similarity, jaccard in pairs:
            yield Match(id_at(one), id_at(other), kind, similarity, jaccard)

    def _all_pairs(self, texts: Sequence[int], near: TextMatches) -> Iterator[_Pair]:
        pages_of = {text: self.matches.copies[text] for text in texts}
        for places in pages_of.values():
            for one, other in combinations(places, 2):
                yield self._copy_pair(one, other)
        for one, other, similarity, jaccard, _ in near.tolist():
            ours, theirs = pages_of.get(one) or self._listed(one), pages_of.get(other) or self._listed(other)
            for place, other_place in product(ours, theirs):
                yield _near_pair(place, other_place, similarity, jaccard)

    def _listed(self, text: int) -> list[int]:
        """A text with very many copies is listed by its first."""
        places = self.matches.copies[text]
        return places if len(places) <= FULLY_SCORED else places[:1]

    def _joining_pairs(self, texts: Sequence[int], near: TextMatches) -> Iterator[_Pair]:
        """Just enough pairs to connect the cluster."""
        site, copies = self.site, self.matches.copies
        sizes = copies.sizes
        for text in texts:
            if sizes[text] > 1:
                yield from self._joining_copies(text)
        joining = near[near["joins"]]
        is_tree = len(joining) == len(texts) - 1
        number_of = {text: number for number, text in enumerate(texts)}
        tree = Components(len(texts))
        for one, other, similarity, jaccard, _ in joining.tolist():
            if is_tree or tree.join_pair(number_of[one], number_of[other]):
                pair = joining_pair(ties_of_text(site, copies, one), ties_of_text(site, copies, other))
                assert pair, "the match was marked as joining"
                yield _near_pair(site.pages.place(pair[0]), site.pages.place(pair[1]), similarity, jaccard)

    def _joining_copies(self, text: int) -> Iterator[_Pair]:
        groups = self.matches.copies.by_html(text)
        original = groups[0][0]
        for first, *twins in groups:
            yield from (self._copy_pair(first, twin) for twin in twins)
            if first != original:
                yield self._copy_pair(original, first)

    def _copy_pair(self, one: int, other: int) -> _Pair:
        return min(one, other), max(one, other), self.matches.copies.kind_of_copy(one, other), 1.0, 1.0


def _near_pair(one: int, other: int, similarity: float, jaccard: float) -> _Pair:
    return min(one, other), max(one, other), MatchKind.NEAR_DUPLICATE, similarity, jaccard
