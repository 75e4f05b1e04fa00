"""Whether two pages say the same, judged by their passages."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dupcrawl.similarity.meaning.vectors import PageVectors, Vectors, unit

_SHARE_OF_EACH = 0.6
"""Over a half, so that pages which share one half and differ in the other are no pair."""
_SHARE_OF_ONE = 0.8
"""One of the two must also add little of its own. Otherwise each has a reason to exist."""
_PASSAGE_SLACK = 8 / 3
"""How much further apart than their pages two passages may be: 0.84 against 0.94. A mean hides differences."""
_REWRITE_SLACK = 2
"""A model rewards shared wording as well as shared meaning, so a complete rewrite lies twice as far off."""
_REWRITE_VOCABULARY = 0.2
_ROWS_AT_ONCE = 512


class Thresholds(NamedTuple):
    page: float
    finds_rewrites: bool = False
    """Only for a model on which the allowance was measured."""
    looks_twice: bool = False
    """At short pages and light rewordings. Only with that model, and where the user has drawn no line."""

    @property
    def cosine(self) -> float:
        return self._with_slack(1)

    @property
    def passage(self) -> float:
        return self._with_slack(_PASSAGE_SLACK)

    @property
    def candidate(self) -> float:
        """The least cosine of two pages that may be a pair."""
        if self.finds_rewrites:
            return self._with_slack(_REWRITE_SLACK)
        return self.cosine

    def _with_slack(self, slack: float) -> float:
        # The last term is for rounding, which would keep a cosine of 1 from reaching a threshold of 1.
        return 1 - slack * (1 - self.page) - 1e-6


class PassagePair(NamedTuple):
    ours: str
    theirs: str
    similarity: float


class Judgement(NamedTuple):
    similarity: float
    is_pair: bool


def judge(
    ours: PageVectors, theirs: PageVectors, thresholds: Thresholds, shared_vocabulary: Callable[[], float]
) -> Judgement:
    cosine = min(1.0, float(ours.mean @ theirs.mean))
    if cosine < thresholds.candidate:
        return Judgement(cosine, False)
    most_of_each, nearly_all = zip(_matched_at(ours, theirs), _matched_at(theirs, ours), strict=True)
    agreement = min(*most_of_each, max(nearly_all))
    if cosine >= thresholds.cosine:
        return Judgement(cosine, agreement >= thresholds.passage)
    return Judgement(cosine, agreement >= thresholds.candidate and shared_vocabulary() <= _REWRITE_VOCABULARY)


def vocabulary_overlap(our_words: str, their_words: str) -> float:
    ours, theirs = set(our_words.split()), set(their_words.split())
    return len(ours & theirs) / max(1, len(ours | theirs))


def matching_passages(
    our_texts: Sequence[str], their_texts: Sequence[str], ours: PageVectors, theirs: PageVectors, least: float
) -> list[PassagePair]:
    """Each of our passages that has a match, with that match: one passage of theirs, or two in a row."""
    spans = [*their_texts, *map(" ".join, pairwise(their_texts))]
    places, cosines = best_matches(ours, theirs)
    return [
        PassagePair(text, spans[place], min(1.0, cosine))
        for text, place, cosine in zip(our_texts, places, cosines.tolist(), strict=True)
        if cosine >= least
    ]


def best_matches(ours: PageVectors, theirs: PageVectors) -> tuple[list[int], Vectors]:
    # The two pages are cut in different places, so a passage's counterpart may lie across a cut.
    weighted = theirs.passages * theirs.lengths[:, None]
    spans = np.concatenate((theirs.passages, unit(weighted[:-1] + weighted[1:])))
    places, cosines = [], []
    for start in range(0, len(ours.passages), _ROWS_AT_ONCE):
        block = ours.passages[start : start + _ROWS_AT_ONCE] @ spans.T
        places += block.argmax(axis=1).tolist()
        cosines.append(block.max(axis=1))
    return places, np.concatenate(cosines)


def _matched_at(ours: PageVectors, theirs: PageVectors) -> list[float]:
    """The highest cosines at which most, and nearly all, of our text has a match in theirs."""
    _, cosines = best_matches(ours, theirs)
    order = np.argsort(-cosines, kind="stable")
    covered = np.cumsum(ours.lengths[order])
    return [float(cosines[order[np.searchsorted(covered, s * covered[-1])]]) for s in (_SHARE_OF_EACH, _SHARE_OF_ONE)]
