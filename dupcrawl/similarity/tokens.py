"""Words, shingles and word occurrences as arrays of 64-bit hashes."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Hashes = NDArray[np.uint64]
Number = TypeVar("Number", bound=np.integer[Any])

SHINGLE_WORDS = 5
_ODD = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)


def word_hashes(words: str) -> Hashes:
    return np.fromiter(map(xxh3_64_intdigest, words.encode().split()), np.uint64)


def _mixed(numbers: Hashes) -> Hashes:
    """Works in place, and keeps different numbers different."""
    numbers *= _ODD
    numbers ^= numbers >> _SHIFT
    return numbers


def shingles_in_order(words: Hashes, length: int = SHINGLE_WORDS) -> Hashes:
    """One for each run of so many words. A shorter text is a single shingle."""
    if len(words) == 0:
        return words.copy()
    width = min(length, len(words))
    count = len(words) - width + 1
    rolled = words[:count].copy()
    for offset in range(1, width):
        rolled = _mixed(rolled)
        rolled += words[offset : offset + count]
    return rolled


def doubled(runs: Hashes, length: int) -> Hashes:
    """From a hash for each run of so many words, one for each run of twice as many."""
    longer = _mixed(runs[:-length].copy())
    longer += runs[length:]
    return longer


def shingle_set(words: Hashes) -> Hashes:
    return as_set(shingles_in_order(words))


def as_set(numbers: NDArray[Number]) -> NDArray[Number]:
    """Sorted, each once. Several times quicker than np.unique at these sizes."""
    ordered = np.sort(numbers)
    return ordered[starts_of_runs(ordered)]


def occurrences(words: Hashes) -> Hashes:
    """One token for each (word, nth time it occurs). As sets, two of these share what the bags of words share."""
    ordered = np.sort(words)
    position = np.arange(len(ordered), dtype=np.uint64)
    run_start = np.maximum.accumulate(np.where(starts_of_runs(ordered), position, 0))
    nth = position - run_start
    return ordered + nth * _ODD


def shared_count(one: Hashes, other: Hashes) -> int:
    """For two sorted sets. A stable sort merges the two runs in one pass."""
    both = np.concatenate((one, other))
    both.sort(kind="stable")
    return int(np.count_nonzero(both[1:] == both[:-1]))


def starts_of_runs(ordered: NDArray[Number]) -> NDArray[np.bool_]:
    starts = np.empty(len(ordered), bool)
    starts[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts
