"""Each page's most similar pages, from pairs that can run to millions."""

import heapq
from collections import defaultdict
from itertools import islice
from typing import Self

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.keeper_similarity import KeeperSimilarity
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.duplicates.pairs import Pairs
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.model.ids import PageId
from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.report.columns import Column, repetitive
from dupcrawl.report.shown import Shown

_PAIRS_READ = 100_000
_PAIRS_READ_PER_PAGE = 5
_KEPT_IN_ALL = 200_000
_KEPT_PER_PAGE = (3, 10)
"""The least and the most."""

_Neighbour = tuple[float, bool, int, MatchKind]
"""Sorts by strength: the score, whether the HTML is the same, the other page's row, and the kind."""


class Neighbours:
    def __init__(self, site: Site, shown: Shown) -> None:
        self._site, self._shown, self._place, self._expected = site, shown, shown.row, site.get(Declarations).expected
        least, most = _KEPT_PER_PAGE
        self._kept = max(least, min(most, _KEPT_IN_ALL // max(1, site.get(Matches).matched_pages)))
        self._best: defaultdict[PageId, list[_Neighbour]] = defaultdict(list)
        self.near_by_text: set[PageId] = set()
        """The pages of near matches that have no `expected`."""
        self.read_all = True

    @classmethod
    def of(cls, site: Site, shown: Shown) -> Self:
        found, pairs = cls(site, shown), iter(site.get(Pairs))
        for match in islice(pairs, _PAIRS_READ + _PAIRS_READ_PER_PAGE * len(shown.places)):
            found._add(match)
        if next(pairs, None):
            found.read_all = False
            found._add_what_is_known_without_pairs()
        return found

    def take_columns(self) -> dict[str, Column]:
        """A row for each page and neighbour, the strongest first. They are then forgotten, to free their memory."""
        by_meaning: defaultdict[PageId, list[_Neighbour]] = defaultdict(list)
        for one, other, score, _, _ in self._site.get(Meaning).pairs:
            if one in self._shown and other in self._shown:
                by_meaning[one].append((score, False, self._place(other), MatchKind.SAME_MEANING))
                by_meaning[other].append((score, False, self._place(one), MatchKind.SAME_MEANING))
        rows = [
            (page, neighbour)
            for found in (self._best, by_meaning)
            for page, neighbours in found.items()
            for neighbour in sorted(neighbours, reverse=True)[: self._kept]
        ]
        self._best.clear()
        id_at = self._shown.page_at
        return {
            "page": [self._place(page) for page, _ in rows],
            "other": [place for _, (_, _, place, _) in rows],
            "score": repetitive(int(score * 1000 + 1e-9) / 1000 for _, (score, _, _, _) in rows),
            "match": repetitive(kind for _, (_, _, _, kind) in rows),
            "expected": repetitive(self._expected(page, id_at(place)) for page, (_, _, place, _) in rows),
        }

    def _add(self, match: Match) -> None:
        one, other, kind, similarity, _ = match
        is_exact = kind is MatchKind.EXACT_HTML
        are_shown = self._shown.is_whole or (one in self._shown and other in self._shown)
        for ours, theirs in ((one, other), (other, one)) if are_shown else ():
            best = self._best[ours]
            if len(best) < self._kept:
                heapq.heappush(best, (similarity, is_exact, self._place(theirs), kind))
            elif similarity > best[0][0] or (is_exact and not best[0][1]):
                heapq.heapreplace(best, (similarity, is_exact, self._place(theirs), kind))
        if kind is MatchKind.NEAR_DUPLICATE:
            self._note_near(one, other)

    def _note_near(self, one: PageId, other: PageId) -> None:
        near = self.near_by_text
        if not (one in near and other in near) and self._expected(one, other) is None:
            near.update((one, other))

    def _add_what_is_known_without_pairs(self) -> None:
        site = self._site
        for match in site.get(Matches).every_strongest():
            if match.page not in self._shown:
                continue
            best, place = self._best[match.page], self._place(match.other)
            if match.other in self._shown and all(neighbour[2] != place for neighbour in best):
                best.append((match.similarity, match.kind is MatchKind.EXACT_HTML, place, match.kind))
            if not match.is_copy:
                self._note_near(match.page, match.other)
        similarity = site.get(KeeperSimilarity)
        for cluster in site.get(Clusters):
            for page in cluster.pages:
                if site.options.threshold <= similarity[page] < 1:
                    self._note_near(page, cluster.keeper)
