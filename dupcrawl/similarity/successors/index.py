"""Finds the texts that hold most of another's rare keys."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dupcrawl.similarity.components import Indices, ranges
from dupcrawl.similarity.successors.profiles import Keys
from dupcrawl.similarity.tokens import starts_of_runs

_KEYS_LOOKED_UP = 48
_HOLDERS_READ = 3000
"""For one text and one kind of key. So the work grows with the number of texts, and not with its square."""
_CANDIDATES = 12
_OF_THE_BEST = 0.5
_COUNT_BITS = _HOLDERS_READ.bit_length()
_VOTE_BY_COUNT = 1 / np.sqrt(np.arange(2**_COUNT_BITS).clip(min=1))


class KeyIndex:
    def __init__(self, keys_of: Sequence[Keys]) -> None:
        entries = np.empty(sum(map(len, keys_of)), np.uint64)
        start = 0
        for text, keys in enumerate(keys_of):
            entries[start : start + len(keys)] = keys.astype(np.uint64) << np.uint64(32) | np.uint64(text)
            start += len(keys)
        entries.sort()
        self._texts = entries.astype(np.uint32)
        entries >>= np.uint64(32)
        keys = entries.astype(np.uint32)
        del entries
        is_first = starts_of_runs(keys)
        # The highest key closes the list, without a holder, so that every search ends inside it.
        self._keys = np.append(keys[is_first], ~np.uint32(0))
        del keys
        self._starts = np.flatnonzero(np.append(is_first, [True, True])).astype(np.uint32).clip(max=len(is_first))
        # Keys are hashes, so their first bits say nearly where they stand. A binary search would wait for memory.
        self._shift = np.uint32(33 - max(2, len(self._keys).bit_length() - 1))
        lowest = np.arange(2 ** (32 - int(self._shift)), dtype=np.uint32) << self._shift
        self._near = self._keys.searchsorted(lowest).astype(np.uint32)

    def _holders(self, keys: Keys) -> tuple[Indices, Indices]:
        """For each key, where its holders start, and how many they are."""
        places, behind = self._near[keys >> self._shift].astype(np.intp), np.arange(len(keys))
        while len(behind := behind[self._keys[places[behind]] < keys[behind]]):
            places[behind] += 1
        starts = self._starts[places].astype(np.intp)
        return starts, (self._starts[places + 1] - starts) * (self._keys[places] == keys)

    def best(self, keys_of: Sequence[Keys]) -> list[list[int]]:
        """For each list of keys, the texts that have most of its rare ones."""
        keys, asker = np.concatenate(keys_of), np.repeat(np.arange(len(keys_of)), list(map(len, keys_of)))
        starts, counts = self._holders(keys)
        held = np.flatnonzero(counts)
        order = held[np.lexsort((counts[held], asker[held]))]
        order = order[_running_sums(np.ones_like(order), asker[order]) <= _KEYS_LOOKED_UP]
        order = order[_running_sums(counts[order], asker[order]) <= _HOLDERS_READ]
        starts, counts = starts[order], counts[order]
        entries = ranges(starts, counts)
        # Asker, holder and count in one number, as numbers alone sort several times quicker.
        ballots = np.repeat(asker[order] << 32 + _COUNT_BITS | counts, counts)
        ballots |= self._texts[entries].astype(np.intp) << _COUNT_BITS
        ballots.sort()
        is_first = starts_of_runs(ballots >> _COUNT_BITS)
        pairs = ballots[is_first] >> _COUNT_BITS
        votes = np.bincount(is_first.cumsum() - 1, _VOTE_BY_COUNT[ballots & 2**_COUNT_BITS - 1])
        bounds = pairs.searchsorted(np.arange(len(keys_of) + 1) << 32).tolist()
        return [_most_voted(pairs[start:end], votes[start:end]) for start, end in pairwise(bounds)]


def _running_sums(values: Indices, asker: Indices) -> Indices:
    """They start again with each asker."""
    sums = values.cumsum()
    within: Indices = sums - (sums - values)[asker.searchsorted(asker)]
    return within


def _most_voted(pairs: Indices, votes: NDArray[Any]) -> list[int]:
    close = np.flatnonzero(votes >= _OF_THE_BEST * votes.max(initial=0))
    texts: list[int] = pairs[close[np.argsort(-votes[close], kind="stable")[:_CANDIDATES]]].astype(np.uint32).tolist()
    return texts
