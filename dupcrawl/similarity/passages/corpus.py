"""The texts that are searched for passages."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dupcrawl.similarity.components import Indices

Flags = NDArray[np.bool_]

PASSAGE_WORDS = 20
OVERHANG = PASSAGE_WORDS - 1
"""A window is 20 words in a row, and is known by its first. It reaches this many words further."""


class Corpus(NamedTuple):
    """Texts are known by their numbers here. The longest comes first."""

    pages: Indices
    """The id of a page that has the text."""
    words: Indices
    group: Indices
    """Equal for texts that count as one page, and so repeat nothing of each other."""
    is_list: Flags
