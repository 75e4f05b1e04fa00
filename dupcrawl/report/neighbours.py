"""Each page's most similar pages, from pairs that can run to millions."""

import heapq
from collections import defaultdict
from itertools import islice

from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.model.result import Result
from dupcrawl.report.columns import Column, UrlNumbers, repetitive

_PAIRS_READ = 100_000
_PAIRS_READ_PER_PAGE = 5
_KEPT_IN_ALL = 200_000
_KEPT_PER_PAGE = (3, 10)
"""The least and the most."""

_Neighbour = tuple[float, bool, str, float, MatchKind]
"""Sorts by strength: the score, whether the HTML is the same, the URL, the jaccard and the kind."""


class Neighbours:
    def __init__(self, result: Result) -> None:
        self._facts = facts = result.facts
        least, most = _KEPT_PER_PAGE
        self._kept = max(least, min(most, _KEPT_IN_ALL // max(1, len(facts.strongest))))
        self._best: defaultdict[str, list[_Neighbour]] = defaultdict(list)
        self.near_by_text: set[str] = set()
        """The pages of near matches that have no `expected`."""
        matches = result.matches()
        for match in islice(matches, _PAIRS_READ + _PAIRS_READ_PER_PAGE * len(result.pages)):
            self._add(match)
        self.read_all = next(matches, None) is None
        if not self.read_all:
            self._add_what_is_known_without_pairs()

    def columns(self, numbers: UrlNumbers) -> dict[str, Column]:
        """A row for each page and neighbour, the strongest first."""
        by_meaning: defaultdict[str, list[_Neighbour]] = defaultdict(list)
        for url, other, score, _, jaccard in self._facts.meaning.pairs:
            by_meaning[url].append((score, False, other, jaccard, MatchKind.SAME_MEANING))
            by_meaning[other].append((score, False, url, jaccard, MatchKind.SAME_MEANING))
        rows = [
            (url, neighbour)
            for found in (self._best, by_meaning)
            for url, neighbours in found.items()
            for neighbour in sorted(neighbours, reverse=True)[: self._kept]
        ]
        expected = self._facts.relations.expected
        return {
            "page": [numbers[url] for url, _ in rows],
            "other": [numbers[neighbour[2]] for _, neighbour in rows],
            "score": repetitive(int(neighbour[0] * 1000 + 1e-9) / 1000 for _, neighbour in rows),
            "match": repetitive(neighbour[4] for _, neighbour in rows),
            "expected": repetitive(expected(url, neighbour[2]) for url, neighbour in rows),
        }

    def _add(self, match: Match) -> None:
        url, other, kind, similarity, jaccard = match
        is_exact = kind is MatchKind.EXACT_HTML
        for ours, theirs in ((url, other), (other, url)):
            best = self._best[ours]
            if len(best) < self._kept:
                heapq.heappush(best, (similarity, is_exact, theirs, jaccard, kind))
            elif similarity > best[0][0] or is_exact > best[0][1]:
                heapq.heapreplace(best, (similarity, is_exact, theirs, jaccard, kind))
        if kind is MatchKind.NEAR_DUPLICATE:
            self._note_near(url, other)

    def _note_near(self, url: str, other: str) -> None:
        near = self.near_by_text
        if not (url in near and other in near) and self._facts.relations.expected(url, other) is None:
            near.update((url, other))

    def _add_what_is_known_without_pairs(self) -> None:
        facts = self._facts
        for url, match in facts.strongest.items():
            if all(neighbour[2] != match.other_url for neighbour in self._best[url]):
                is_exact = match.kind is MatchKind.EXACT_HTML
                self._best[url].append((match.similarity, is_exact, match.other_url, match.jaccard, match.kind))
            if not match.is_copy:
                self._note_near(url, match.other_url)
        for url, similarity in facts.keeper_similarity.items():
            if facts.options.threshold <= similarity < 1:
                self._note_near(url, facts.cluster_of[url].keeper.url)
