"""Whether one page is another with some of its words changed, judged by the words that changed.

Such a pair lines up word by word, and so do two pages that fill in one form. But a rewording has many different swaps,
each for a synonym. A sibling swaps its one subject throughout, or swaps facts for other facts.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from dupcrawl.similarity.meaning.second_look import MOST_SIMILARITY, figures_in
from dupcrawl.similarity.meaning.vectors import Vectors
from dupcrawl.similarity.scoring import Text, similarity

LONGEST_ALIGNED = 30_000
"""In characters. An alignment costs the square of the length, and so long a rewording reaches the threshold anyway."""
_MOST_DRIFT = 0.42
_FEWEST_SWAPS = 8
_SWAPS_A_WORD = 0.06
_LONG_CHANGE = 16
"""In the words of both pages. That is a sentence of its own, and no longer a swap of words."""
_MOST_IN_LONG_CHANGES = 0.2
_MOST_WITH_OTHER_FIGURES = 0.25
_SWAPS_READ = 20
_LEAST_COSINE_OF_SWAPS = 0.755


class Swaps(NamedTuple):
    drift: float
    """The meaning that is lost for the share of words that changed. Other facts move it further than synonyms do."""
    phrases: list[str]
    """Ours and theirs in turn, for a sample from all over the text."""


def scattered_swaps(one: str, other: str, cosine: float) -> Swaps | None:
    """Takes normalised words. None where a rewording is ruled out before any swap is embedded."""
    # Two texts can line up in several ways, and the order of the pages must not choose among them.
    one, other = sorted((one, other))
    ours, theirs = Text(one), Text(other)
    shared = similarity(ours, theirs, MOST_SIMILARITY)
    if not shared or shared == 1 or 1 - cosine > _MOST_DRIFT * (1 - shared):
        return None
    our_words, their_words = one.split(), other.split()
    changes = [(our_words[here], their_words[there]) for here, there in _changes(ours, theirs)]
    swaps = list(dict.fromkeys((" ".join(old), " ".join(new)) for old, new in changes if old and new))
    words = len(ours) + len(theirs)
    in_long_changes = sum(size for old, new in changes if (size := len(old) + len(new)) >= _LONG_CHANGE)
    if (
        len(swaps) < max(_FEWEST_SWAPS, _SWAPS_A_WORD * words / 2)
        or in_long_changes > _MOST_IN_LONG_CHANGES * words
        or sum(figures_in(old) != figures_in(new) for old, new in swaps) > _MOST_WITH_OTHER_FIGURES * len(swaps)
    ):
        return None
    read = min(_SWAPS_READ, len(swaps))
    phrases = [phrase for step in range(read) for phrase in swaps[step * len(swaps) // read]]
    return Swaps((1 - cosine) / (1 - shared), phrases)


def are_synonyms(phrases: Vectors) -> bool:
    """Takes the vectors of `Swaps.phrases`."""
    return bool(np.mean(np.sum(phrases[::2] * phrases[1::2], axis=1)) >= _LEAST_COSINE_OF_SWAPS)


def _changes(ours: Text, theirs: Text) -> Iterator[tuple[slice, slice]]:
    """What stands in each text between two runs of shared words."""
    here = there = 0
    for run in LCSseq.editops(ours.sequence, theirs.sequence).as_matching_blocks():
        yield slice(here, run.a), slice(there, run.b)
        here, there = run.a + run.size, run.b + run.size
