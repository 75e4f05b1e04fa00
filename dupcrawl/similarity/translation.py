"""The language of a text, and whether a page's body is another page's, untranslated."""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pycld2

from dupcrawl.model.hreflang_codes import normalised_code
from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.similarity.scoring import TextCache
from dupcrawl.similarity.tokens import as_set, shared_count, shingles_in_order, word_hashes

_BODY_BLOCK = 8
"""Words. A shorter block is a heading or a label, which a theme may translate while the text stays as it was."""
_LEAST_BODY = 20
_CHARACTERS_READ = 6000
_SAMPLES = 8
_SAMPLE_LENGTH = 150
_SOME_OF_THE_TEXT = 0.15
_NEARLY_ALL = 0.8
_ORIGINALS_TRIED = 3
_ISO_CODES = {"iw": "he", "jw": "jv", "nb": "no", "nn": "no", "fil": "tl"}
_UNKNOWN = ("un", "xx", "xxx")


class Translation(NamedTuple):
    """A page, and those of its alternates that are meant for other languages."""

    page: PageId
    languages: frozenset[str]
    alternates: Sequence[tuple[PageId, frozenset[str]]]


def language_code(tag: str) -> str:
    """One code for a language, whatever the region and whichever of its codes is used."""
    language = normalised_code(tag).partition("-")[0]
    return _ISO_CODES.get(language, language)


def body_languages(words: str) -> list[str]:
    """The languages that a good part of a page's body is written in, the main one first. Empty when unsure."""
    body = " ".join(_body(words)) or words
    is_reliable, _, found = pycld2.detect(body[:_CHARACTERS_READ], isPlainText=True)
    languages = [language_code(code) for _, code, percent, _ in found if percent >= 100 * _SOME_OF_THE_TEXT]
    return [language for language in languages if is_reliable and language not in _UNKNOWN]


def main_languages(source: TextSource, pages: Sequence[PageId]) -> list[str | None]:
    """In ISO 639-1. None when unsure, and for a language that has no such code."""
    with source:
        found = (body_languages(_sample(source.words(page))) for page in pages)
        return [sys.intern(codes[0]) if codes and len(codes[0]) == 2 else None for codes in found]


def originals(source: TextSource, translations: Sequence[Translation]) -> list[PageId | None]:
    """For each page whose body was not translated, the alternate that has the same body."""
    with source:
        texts = TextCache(source)
        return [_original(source.words(one.page), one, texts) for one in translations]


def _original(words: str, translation: Translation, texts: TextCache) -> PageId | None:
    body = _body(words)
    if sum(block.count(" ") + 1 for block in body) < _LEAST_BODY:
        return None
    written_in = body_languages(words)
    if not translation.languages.isdisjoint(written_in):
        return None
    likeliest = sorted(translation.alternates, key=lambda alternate: alternate[1].isdisjoint(written_in))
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
