"""Finds the pairs: the cosine of whole pages proposes, and their passages decide.

A family of n alike pages has n² pairs. So a page is tried only with its nearest candidates, and then with the nearest
ones outside the group that it has joined. That finds the groups, with a number of pairs that grows like n.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from dupcrawl.model.work import Progress
from dupcrawl.similarity.components import Components, Indices
from dupcrawl.similarity.meaning.agreement import Judgement, Thresholds
from dupcrawl.similarity.meaning.neighbours import AlikePages
from dupcrawl.similarity.meaning.shortlist import Shortlist
from dupcrawl.similarity.meaning.vectors import Vectors

_COSINES_AT_ONCE = 8_000_000
_NEAREST_IN_ALL = 200_000
_FEWEST_NEAREST = 2
_MOST_NEAREST = 50
_FAILURES_ALLOWED = 10


class PairSearch:
    def __init__(
        self, size: int, allowed: Callable[[int, Indices], Indices], judge: Callable[[int, int], Judgement]
    ) -> None:
        self._allowed, self._judge = allowed, judge
        self._nearest = min(_MOST_NEAREST, max(_FEWEST_NEAREST, _NEAREST_IN_ALL // size))
        self._only_candidate: dict[int, int] = {}
        self.groups = Components(size)
        self.pairs: dict[tuple[int, int], float] = {}
        """The similarity of each pair, by its pages' places, the lower first."""

    def run(
        self,
        means: Vectors,
        thresholds: Thresholds,
        progress: Progress,
        shortlists: Sequence[Shortlist | AlikePages] = (),
    ) -> None:
        progress.stage("Comparing by meaning", len(means))
        step = max(1, _COSINES_AT_ONCE // len(means))
        for start in range(0, len(means), step):
            for place, cosines in enumerate(means[start : start + step] @ means.T, start):
                cosines[place] = -np.inf
                for shortlist in shortlists:
                    shortlist.note(place, cosines)
                others = self._allowed(place, np.flatnonzero(cosines >= thresholds.candidate))
                if len(others) == 1:
                    self._note_only_candidate(place, int(others[0]))
                near = others[cosines[others] >= thresholds.cosine]
                if len(near) > 0:
                    self._try_candidates(place, near, cosines)
                progress.advance()

    def add(self, one: int, other: int, similarity: float) -> None:
        self.pairs[one, other] = similarity
        self.groups.join_pair(one, other)

    def _note_only_candidate(self, place: int, other: int) -> None:
        """A rewrite must stand out. Pages of one kind, such as release notes, are as near as rewrites, but to many."""
        self._only_candidate[place] = other
        if self._only_candidate.get(other) == place:
            self._try(place, other)

    def _try_candidates(self, place: int, others: Indices, cosines: Vectors) -> None:
        for other in islice(_nearest_first(others, cosines), self._nearest):
            self._try(place, other)
        failures, labels = 0, self.groups.labels
        while True:
            # After each join, the members of the joined group are no longer worth a try.
            others = others[labels[others] != labels[place]]
            if len(others) == 0:
                return
            for other in _nearest_first(others, cosines):
                if self._try(place, other):
                    break
                failures += 1
                if failures == _FAILURES_ALLOWED:
                    return
            else:
                return

    def _try(self, place: int, other: int) -> bool:
        pair = (min(place, other), max(place, other))
        if pair not in self.pairs:
            similarity, is_pair = self._judge(*pair)
            if not is_pair:
                return False
            self.add(*pair, similarity)
        return True


def _nearest_first(others: Indices, cosines: Vectors) -> Iterator[int]:
    """Only the first few are ever wanted, so nothing is sorted. Each is struck from `cosines`, to be tried once."""
    left = cosines[others]
    best = left.argmax()
    while left[best] > -np.inf:
        left[best] = cosines[others[best]] = -np.inf
        yield int(others[best])
        best = left.argmax()
