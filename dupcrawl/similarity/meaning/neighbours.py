"""The pages that each page is lined up with word by word, in search of a light rewording.

A reworded description can lie further from its original than the rest of the product range does. So beside a page's
nearest by meaning stand those, of many more, that share most of its wording.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.meaning.light_rewording import LONGEST_ALIGNED
from dupcrawl.similarity.meaning.second_look import LENGTH_RATIO
from dupcrawl.similarity.meaning.vectors import Vectors
from dupcrawl.similarity.tokens import word_hashes

_LEAST_COSINE = 0.78
_BY_MEANING = 5
_BY_WORDING = 5
_MOST = _BY_MEANING + _BY_WORDING
_SKETCHES_COMPARED = 2000
_NOBODY = -1
_ORDERS = np.random.default_rng(0).integers(2**64, size=128, dtype=np.uint64) | np.uint64(1)
"""Each odd multiplier puts hashes in another order."""


class AlikePages:
    """Pages are known by their places."""

    def __init__(
        self,
        lengths: Vectors,
        first_duplicate: Indices,
        allowed: Callable[[int, Indices], Indices],
        words_of: Callable[[int], str],
    ) -> None:
        self._lengths, self._allowed, self._words_of = lengths, allowed, words_of
        size = len(lengths)
        # The copies of one page would otherwise take every place.
        self._is_eligible = (first_duplicate == np.arange(size)) & (lengths <= LONGEST_ALIGNED)
        self._places = np.full((size, _MOST), _NOBODY, np.int32)
        self._cosines = np.zeros((size, _MOST), np.float32)
        self._sketches = np.zeros((size, len(_ORDERS)), np.uint8)
        self._is_sketched = np.zeros(size, bool)

    def note(self, place: int, cosines: Vectors) -> None:
        length = self._lengths[place]
        if length > LONGEST_ALIGNED:
            return
        others = np.flatnonzero((cosines >= _LEAST_COSINE) & self._is_eligible)
        ratios = self._lengths[others] / length
        others = self._allowed(place, others[np.minimum(ratios, 1 / ratios) >= LENGTH_RATIO])
        if len(others) > _MOST:
            others = self._likeliest(place, others, cosines)
        self._places[place, : len(others)] = others
        self._cosines[place, : len(others)] = np.minimum(cosines[others], 1)

    def of(self, place: int) -> Iterator[tuple[int, float]]:
        """With their cosines."""
        for other, cosine in zip(self._places[place].tolist(), self._cosines[place].tolist(), strict=True):
            if other != _NOBODY:
                yield other, cosine

    def _likeliest(self, place: int, others: Indices, cosines: Vectors) -> Indices:
        if len(others) > _SKETCHES_COMPARED:
            others = others[np.argpartition(-cosines[others], _SKETCHES_COMPARED)[:_SKETCHES_COMPARED]]
        nearest, rest = np.split(others[np.argsort(-cosines[others], kind="stable")], [_BY_MEANING])
        needed = np.append(rest, place)
        for new in needed[~self._is_sketched[needed]].tolist():
            self._sketches[new], self._is_sketched[new] = _sketch(self._words_of(new)), True
        differing = np.count_nonzero(self._sketches[rest] != self._sketches[place], axis=1)
        return np.concatenate((nearest, rest[np.argsort(differing, kind="stable")[:_BY_WORDING]]))


def _sketch(words: str) -> NDArray[np.uint8]:
    """A MinHash of pairs of words. That of the search for duplicates has runs of five, and a rewording keeps few."""
    hashes = word_hashes(words)
    pairs = hashes * _ORDERS[0] + np.roll(hashes, 1)
    least: NDArray[np.uint8] = ((pairs[:, None] * _ORDERS).min(axis=0) >> np.uint64(8)).astype(np.uint8)
    return least
