"""The language of a text, and whether a page's body is another page's, untranslated."""

import math
import sys
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.similarity.scoring import TextCache
from dupcrawl.similarity.tokens import as_set, shared_count, shingles_in_order, word_hashes
from dupcrawl.similarity.written_language import written_language

_BODY_BLOCK = 8
"""Words. A shorter block is a heading or a label, which a theme may translate while the text stays as it was."""
_LEAST_BODY = 20
_CHARACTERS_READ = 6000
_PIECES = 20
_SAMPLES = 8
_SAMPLE_LENGTH = 150
_SOME_OF_THE_TEXT = 0.15
_NEARLY_ALL = 0.8
_ORIGINALS_TRIED = 3


class Translation(NamedTuple):
    """A page, and those of its alternates that are meant for other languages."""

    page: PageId
    languages: frozenset[str]
    alternates: Sequence[tuple[PageId, frozenset[str]]]


def body_language(words: str) -> str | None:
    """The language that most of a page's body is written in. None when unsure."""
    return written_language(_sample(words))


def body_languages(words: str) -> set[str]:
    """The languages that a good part of a page's body is written in. A page that is half translated has two."""
    body = " ".join(_body(words))[:_CHARACTERS_READ]
    length = max(_SAMPLE_LENGTH, math.ceil(len(body) / _PIECES))
    shares: Counter[str | None] = Counter()
    for start in range(0, len(body), length):
        piece = body[start : start + length]
        shares[written_language(piece)] += len(piece)
    return {language for language, share in shares.items() if language and share >= _SOME_OF_THE_TEXT * len(body)}


def main_languages(source: TextSource, pages: Sequence[PageId]) -> list[str | None]:
    """In ISO 639-1. None when unsure, and for a language that has no such code."""
    with source:
        found = (body_language(source.words(page)) for page in pages)
        return [sys.intern(code) if code and len(code) == 2 else None for code in found]


def originals(source: TextSource, translations: Sequence[Translation]) -> list[PageId | None]:
    """For each page whose body was not translated, the alternate that has the same body."""
    with source:
        texts = TextCache(source)
        return [_original(source.words(one.page), one, texts) for one in translations]


def _original(words: str, translation: Translation, texts: TextCache) -> PageId | None:
    body = _body(words)
    if sum(block.count(" ") + 1 for block in body) < _LEAST_BODY:
        return None
    main = body_language(words)
    if main in translation.languages or not translation.languages.isdisjoint(body_languages(words)):
        return None
    likeliest = sorted(translation.alternates, key=lambda alternate: main not in alternate[1])
    shingles = as_set(np.concatenate([shingles_in_order(word_hashes(block)) for block in body]))
    for page, _ in likeliest[:_ORIGINALS_TRIED]:
        if shared_count(shingles, texts[page].shingles) >= _NEARLY_ALL * len(shingles):
            return page
    return None


def _sample(words: str) -> str:
    """Pieces from all over the body, as its beginning may be a notice or a table of contents."""
    body = " ".join(_body(words))
    if len(body) <= _SAMPLES * _SAMPLE_LENGTH:
        return body if len(body) >= _SAMPLE_LENGTH else words[: _SAMPLES * _SAMPLE_LENGTH].replace("\n", " ")
    starts = range(0, len(body), math.ceil(len(body) / _SAMPLES))
    return " ".join(body[start : start + _SAMPLE_LENGTH] for start in starts)


def _body(words: str) -> list[str]:
    return [block for block in words.split("\n") if block.count(" ") + 1 >= _BODY_BLOCK]
