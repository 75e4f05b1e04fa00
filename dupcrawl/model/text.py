"""A page's main text, before and after the site's template is taken out."""

from array import array
from collections.abc import Collection, Iterable
from itertools import compress
from typing import NamedTuple, Protocol

from xxhash import xxh3_64_intdigest

from dupcrawl.model.ids import PageId
from dupcrawl.model.signals import Signals
from dupcrawl.model.words import count_words

SIGNATURE_BYTES = 352


class Blocks(NamedTuple):
    """Text blocks, one a line, with the template still in them."""

    text: str = ""
    words: str = ""
    """The same lines as normalised words with single spaces between them."""
    keys: bytes = b""
    """A 64-bit hash of each line of `words`."""
    word_count: int = 0

    @classmethod
    def of(cls, texts: Iterable[str], words: list[str]) -> "Blocks":
        lines = "\n".join(words)
        return cls("\n".join(texts), lines, array("Q", map(block_key, words)).tobytes(), count_words(lines))


class BoxLinks(NamedTuple):
    """The URLs that a page links to only from what may be one of the site's boxes."""

    shape: int
    is_set_apart: bool
    """Whether the markup alone keeps it out of the main text."""
    urls: tuple[str, ...]

    def to_line(self) -> str:
        return f"{self.shape} {self.is_set_apart:d} {' '.join(self.urls)}"

    @classmethod
    def from_line(cls, line: str) -> "BoxLinks":
        shape, is_set_apart, *urls = line.split()
        return cls(int(shape), is_set_apart == "1", tuple(urls))


class PageLinks(NamedTuple):
    followed: tuple[str, ...] = ()
    nofollow: tuple[str, ...] = ()
    boxes: tuple[str, ...] = ()
    """As `BoxLinks.to_line` writes them. Their URLs are among the others too."""

    def in_boxes(self) -> Iterable[BoxLinks]:
        return map(BoxLinks.from_line, self.boxes)

    def to_text(self) -> str:
        return "\n\n".join(map("\n".join, self)).rstrip()

    @classmethod
    def from_text(cls, text: str) -> "PageLinks":
        return cls(*(tuple(part.split("\n")) if part else () for part in text.split("\n\n")))


class Reading(NamedTuple):
    """All that is derived from one response alone."""

    signals: Signals
    blocks: Blocks = Blocks()
    links: PageLinks = PageLinks()


class Content(NamedTuple):
    """The main text as it is compared."""

    hash: str | None = None
    words: int = 0
    text_bytes: int = 0
    left_out: bytes = b""
    """The keys of the blocks that were dropped as template, sorted."""
    signature: bytes = b""
    language: str | None = None
    """The one that the text is written in. It is empty when unsure, and None until it is told."""


class TextSource(Protocol):
    """The text of pages. It can be sent to a worker process, and is read inside a `with` block."""

    def __enter__(self) -> object: ...

    def __exit__(self, *exception: object) -> None: ...

    def blocks(self, page: PageId) -> Blocks: ...

    def keys(self, page: PageId) -> bytes:
        """`Blocks.keys` alone, which is quicker to read."""

    def words(self, page: PageId) -> str:
        """The normalised words that are compared, separated by white space."""

    def text(self, page: PageId) -> str:
        """The same text as the page shows it, a block a line."""

    def signature(self, page: PageId) -> bytes: ...


def block_key(words: str) -> int:
    return xxh3_64_intdigest(words.encode())


def unpack_keys(keys: bytes) -> "array[int]":
    return array("Q", keys)


def pack_keys(keys: Collection[int]) -> bytes:
    return array("Q", sorted(keys)).tobytes()


def without_blocks(lines: str, keys: bytes, left_out: bytes) -> str:
    """`Blocks.text` or `Blocks.words` less the lines that are left out."""
    if not left_out:
        return lines
    dropped = set(unpack_keys(left_out))
    return "\n".join(compress(lines.split("\n"), [key not in dropped for key in unpack_keys(keys)]))
