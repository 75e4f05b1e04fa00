"""The language of a page's body, which is its text without the headings and labels."""

import math
from collections import Counter
from collections.abc import Sequence

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.similarity.written_language import written_language

_BODY_BLOCK = 8
"""Words. A shorter block is a heading or a label, which a theme may translate while the text stays as it was."""
_CHARACTERS_READ = 6000
_PIECES = 20
_LEAST_TEXT = 150
_SAMPLES = 16
_SAMPLE_LENGTH = 50
"""Characters. Many short samples tell the main language of a mixed page more surely than a few long ones."""
_SOME_OF_THE_TEXT = 0.15


def body_language(words: str, *, may_put_off: bool = False) -> str | None:
    """The language that most of a page's body is written in. None when unsure."""
    return written_language(_sample(words), may_put_off=may_put_off)


def languages_of(source: TextSource, pages: Sequence[PageId]) -> list[str | None]:
    with source:
        return [body_language(source.words(page)) for page in pages]


def body_languages(words: str) -> set[str]:
    """The languages that a good part of a page's body is written in. A page that is half translated has two."""
    body = " ".join(body_blocks(words))[:_CHARACTERS_READ]
    length = max(_LEAST_TEXT, math.ceil(len(body) / _PIECES))
    shares: Counter[str | None] = Counter()
    for start in range(0, len(body), length):
        piece = body[start : start + length]
        shares[written_language(piece)] += len(piece)
    return {language for language, share in shares.items() if language and share >= _SOME_OF_THE_TEXT * len(body)}


def _sample(words: str) -> str:
    """Pieces from all over the body, as its beginning may be a notice or a table of contents."""
    body = " ".join(body_blocks(words))
    if len(body) <= _SAMPLES * _SAMPLE_LENGTH:
        return body if len(body) >= _LEAST_TEXT else words[: _SAMPLES * _SAMPLE_LENGTH].replace("\n", " ")
    starts = range(0, len(body), math.ceil(len(body) / _SAMPLES))
    # The words at both ends of a piece may be cut.
    return " ".join(body[start : start + _SAMPLE_LENGTH].partition(" ")[2].rpartition(" ")[0] for start in starts)


def body_blocks(words: str) -> list[str]:
    return [block for block in words.split("\n") if block.count(" ") + 1 >= _BODY_BLOCK]
