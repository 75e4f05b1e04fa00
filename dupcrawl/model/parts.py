"""The parts of a page's main text that may be the site's and not the page's. One page alone cannot tell."""

import struct
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import compress
from typing import NamedTuple, TypeVar

_PACKED = struct.Struct("<BIIBHB???")
_Block = TypeVar("_Block")

MOST_BLOCKS, MOST_WORDS = 255, 65_535
IN_A_PART = 0x9E3779B97F4A7C15
"""Blocks are left out by their keys. So a card's block that the page has elsewhere too is marked with this."""


class PartKind(IntEnum):
    TEASERS = 0
    """A row of cards that each lead to another page."""
    INSET = 1
    """A little text in an element of its own, such as a testimonial or a tip."""
    DOUBTED = 2
    """Named as a menu or a box, and kept because its text does not look like one."""
    RESCUED = 3
    """Named as a box, and kept because the page has little other text."""
    PARAGRAPH = 4
    """No markup sets it apart, so no page has it among its parts. Only the site shows that it comes from a pool."""


class Part(NamedTuple):
    kind: PartKind
    shape: int
    """Equal for the parts that one piece of a layout writes, whatever their text."""
    start: int
    """Among the blocks of the main text."""
    blocks: int
    words: int
    cards: int = 0
    has_heading: bool = False
    has_the_only_prices: bool = False
    leaves_the_site: bool = False

    @property
    def places(self) -> range:
        return range(self.start, self.start + self.blocks)


def pack_parts(parts: Iterable[Part]) -> str:
    """Most readers of a page's signals never look at its parts, so they are held as one short text."""
    return b64encode(b"".join(_PACKED.pack(*part) for part in parts)).decode()


def unpack_parts(packed: str) -> list[Part]:
    return list(map(Part._make, _PACKED.iter_unpack(b64decode(packed))))


def may_rotate(parts: Iterable[Part]) -> list[range]:
    return [part.places for part in parts if part.kind in (PartKind.TEASERS, PartKind.INSET)]


def outside(blocks: Sequence[_Block], spans: Iterable[range]) -> list[_Block]:
    is_outside = bytearray(b"\1") * len(blocks)
    for span in spans:
        is_outside[span.start : span.stop] = bytes(len(span))
    return list(compress(blocks, is_outside))
