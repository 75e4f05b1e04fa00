"""What a word is."""

import re
import string
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate

import regex

_UNSPACED = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Yi}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    r"\p{Tai_Le}\p{New_Tai_Lue}\p{Tai_Tham}\p{Tai_Viet}\p{Javanese}\p{Balinese}ー]&&[\p{L}\p{Nl}]]"
)
_SPACED = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_RUN = rf"{_SPACED}[{_SPACED}\p{{M}}]*"
WORD = regex.compile(rf"{_UNSPACED}\p{{M}}*|{_RUN}(?:['’‐‑-]{_RUN})*", regex.VERSION1)
"""Also finds the words of text that is not normalised, for showing them in place."""

# Soft hyphens, joiners and direction marks change how a word is drawn, not which word it is.
# So does the shape of an apostrophe or a hyphen.
_TYPOGRAPHY = str.maketrans("’‐‑", "'--", "\xad\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f")
_CHUNK = re.compile(r"\S+")
_CACHED_CHUNKS = 100_000
_CACHED_LENGTH = 40
_CACHED_TEXTS = 10_000
_LONGEST_CACHED_TEXT = 1000
_AROUND_WORDS = f"{string.punctuation}«»“”„"
_FIRST_UNSPACED = "\u0e00"
_ASCII_FOLDED = bytes(ord(one.lower() if one.isalnum() or one in "'-" else " ") for one in map(chr, range(128))) * 2
_JOINS_NOTHING = re.compile(rb"['-](?:(?<![a-z0-9].)|(?![a-z0-9]))")


class _WordsOfChunk(dict[str, str]):
    """A site repeats its words, so a look-up replaces nearly every use of the regular expression."""

    def __missing__(self, chunk: str) -> str:
        bare = chunk.strip(_AROUND_WORDS)
        folded = bare.casefold()
        if not (bare.isalnum() if bare.isascii() else _is_plain_word(bare) and _is_plain_word(folded)):
            folded = unicodedata.normalize("NFKC", chunk.translate(_TYPOGRAPHY)).casefold()
            folded = " ".join(WORD.findall(unicodedata.normalize("NFKC", folded)))
        if len(chunk) <= _CACHED_LENGTH:
            if len(self) >= _CACHED_CHUNKS:
                self.clear()
            self[chunk] = folded
        return folded


def _is_plain_word(text: str) -> bool:
    return text.isalpha() and max(text) < _FIRST_UNSPACED and unicodedata.is_normalized("NFKC", text)


_words_of_chunk = _WordsOfChunk().__getitem__


def normalised_words(text: str) -> str:
    """The words of `text` in NFKC and case-folded, with single spaces between them."""
    return _cached_words(text) if len(text) <= _LONGEST_CACHED_TEXT else _words(text)


def _words(text: str) -> str:
    if text.isascii():
        # The same words, with no step for each of them.
        return b" ".join(_JOINS_NOTHING.sub(b" ", text.encode().translate(_ASCII_FOLDED)).split()).decode()
    return " ".join(filter(None, map(_words_of_chunk, text.split())))


# A site repeats whole blocks too: its template, and its duplicates.
_cached_words = lru_cache(_CACHED_TEXTS)(_words)


def count_words(words: str) -> int:
    """For the result of `normalised_words`, or lines of them."""
    if not words:
        return 0
    return words.count(" ") + words.count("\n") + 1


class WordSpans:
    """Where each of its normalised words starts and ends in a text, with the punctuation that clings to it."""

    def __init__(self, text: str) -> None:
        self._chunks = list(_CHUNK.finditer(text))
        self._first_word = list(accumulate(map(count_words, map(_words_of_chunk, text.split())), initial=0))
        # A text without spaces is one chunk, which is to be searched only once.
        self._parts_of = cache(lambda start, end: [part.span() for part in WORD.finditer(text, start, end)])

    def __len__(self) -> int:
        return self._first_word[-1]

    def __getitem__(self, word: int) -> tuple[int, int]:
        place = bisect_right(self._first_word, word) - 1
        chunk, (first, end) = self._chunks[place].span(), self._first_word[place : place + 2]
        if end - first > 1 and len(parts := self._parts_of(*chunk)) == end - first:
            return parts[word - first]
        return chunk
