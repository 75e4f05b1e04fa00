"""Exact scores for pairs of texts."""

from array import array
from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property
from math import ceil

import numpy as np
from rapidfuzz.distance import LCSseq

from dupcrawl.model.text import TextSource
from dupcrawl.similarity.lsh import Rules
from dupcrawl.similarity.tokens import Hashes, shared_count, shingle_set, word_hashes

_CACHED_WORDS = 2_000_000

Scores = tuple[float, float]
"""Similarity and jaccard."""


class Text:
    def __init__(self, words: str) -> None:
        # RapidFuzz reads an array.array directly, and a NumPy array ten times slower.
        self.sequence = array("Q", word_hashes(words).tobytes())

    def __len__(self) -> int:
        return len(self.sequence)

    @property
    def hashes(self) -> Hashes:
        return np.frombuffer(self.sequence, np.uint64)

    @cached_property
    def shingles(self) -> Hashes:
        return shingle_set(self.hashes)


class TextCache:
    """The texts that were used last, up to a number of words."""

    def __init__(self, source: TextSource) -> None:
        self._source = source
        self._texts: OrderedDict[str, Text] = OrderedDict()
        self._words = 0

    def __getitem__(self, url: str) -> Text:
        if url in self._texts:
            self._texts.move_to_end(url)
            return self._texts[url]
        text = self._texts[url] = Text(self._source.words(url))
        self._words += len(text)
        while self._words > _CACHED_WORDS and len(self._texts) > 2:
            self._words -= len(self._texts.popitem(last=False)[1])
        return text


def similarity(one: Text, other: Text, at_least: float = 0) -> float:
    """2·LCS / (|A| + |B|), or 0 when that is under `at_least`, which is quicker to find out."""
    total = len(one) + len(other)
    cutoff = max(0, ceil(at_least * total / 2 - 1e-9))
    return 2 * LCSseq.similarity(one.sequence, other.sequence, score_cutoff=cutoff) / total if total else 0


def jaccard(one: Text, other: Text) -> float:
    shared = shared_count(one.shingles, other.shingles)
    return shared / max(1, len(one.shingles) + len(other.shingles) - shared)


def share_held(part: Text, whole: Text) -> float:
    """The share of the shingles of `part` that `whole` has too."""
    return shared_count(part.shingles, whole.shingles) / max(1, len(part.shingles))


def match_scores(one: Text, other: Text, rules: Rules, may_pass_jaccard: bool = True) -> Scores | None:
    """Both scores if the texts are near duplicates."""
    if by_words := similarity(one, other, rules.threshold):
        return by_words, jaccard(one, other)
    if may_pass_jaccard and (by_shingles := jaccard(one, other)) >= rules.jaccard_threshold:
        return similarity(one, other), by_shingles
    return None


def match_with(source: TextSource, url: str, others: Sequence[str], rules: Rules) -> list[Scores | None]:
    with source:
        text = Text(source.words(url))
        return [match_scores(text, Text(source.words(other)), rules) for other in others]


def similarities(source: TextSource, pairs: Sequence[tuple[str, str]]) -> list[float]:
    with source:
        texts = TextCache(source)
        return [similarity(texts[one], texts[other]) for one, other in pairs]


def shares_held(source: TextSource, pairs: Sequence[tuple[str, str]]) -> list[float]:
    with source:
        texts = TextCache(source)
        return [share_held(texts[part], texts[whole]) for part, whole in pairs]
