"""Finds the pages that prove a block to be template, by holding it beside plenty of text of their own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dupcrawl.model.ids import PageId
from dupcrawl.similarity.tokens import SHINGLE_WORDS, Hashes, as_set, shingles_in_order

_OWN_WORDS = 50
_OWN_SHARE = 0.2
_SWAPPED_WORDS = 6
"""A town, a postcode and a telephone number."""


class OwnText(NamedTuple):
    words: int
    share: float
    is_bare: bool
    """Whether all that sets the page apart is a few swapped words."""

    @property
    def is_plenty(self) -> bool:
        return self.words >= _OWN_WORDS and self.share >= _OWN_SHARE


def own_texts(words: Mapping[PageId, Hashes], typical: Sequence[PageId]) -> dict[PageId, OwnText]:
    """Judged by shingles, because a paragraph with only the city's name changed is not a page's own."""
    shingles = {page: shingles_in_order(hashes) for page, hashes in words.items()}
    common_shingles, common_words = (_on_half([of[page] for page in typical]) for of in (shingles, words))
    found = {}
    for page, hashes in words.items():
        own = hashes
        if len(hashes) >= SHINGLE_WORDS:
            own = hashes[np.convolve(_among(shingles[page], common_shingles), np.ones(SHINGLE_WORDS, bool)) == 0]
        unusual = int(np.count_nonzero(~_among(as_set(own), common_words)))
        found[page] = OwnText(len(own), len(own) / max(1, len(hashes)), unusual <= _SWAPPED_WORDS)
    return found


def _on_half(texts: Sequence[Hashes]) -> Hashes:
    """Sorted, and closed by the highest hash so that every search ends inside it."""
    distinct, counts = np.unique(np.concatenate(list(map(as_set, texts))), return_counts=True)
    return np.append(distinct[counts >= max(2, len(texts) / 2)], ~np.uint64(0))


def _among(hashes: Hashes, common: Hashes) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = common[np.searchsorted(common, hashes)] == hashes
    return found
