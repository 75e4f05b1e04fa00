"""From words, counted in the text that is compared, back to the text as its page shows it."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from dupcrawl.messages.phrases import shortened
from dupcrawl.model.ids import PageId
from dupcrawl.model.tables import passage_id
from dupcrawl.model.text import TextSource
from dupcrawl.model.words import WordSpans, count_words

Span = tuple[int, int]

_EXCERPT = 300


class Quote(NamedTuple):
    id: str
    excerpt: str
    characters: Span


def character_spans(text: str, words: str, spans: Sequence[Span]) -> list[Span]:
    """`text` and `words` have the same lines. Only those in which a span starts or ends are read closely."""
    lines = text.split("\n")
    first_character = list(accumulate((len(line) + 1 for line in lines), initial=0))
    first_word = list(accumulate(map(count_words, words.split("\n")), initial=0))
    spans_in = cache(lambda line: WordSpans(lines[line]))

    def edge(word: int, side: int) -> int:
        line = bisect_right(first_word, word) - 1
        return first_character[line] + spans_in(line)[word - first_word[line]][side]

    return [(edge(start, 0), edge(end - 1, 1)) for start, end in spans]


def quotes(source: TextSource, wanted: Sequence[tuple[PageId, Sequence[Span]]]) -> list[Quote]:
    found = []
    with source:
        for page, spans in wanted:
            text, words = source.text(page), source.words(page)
            each_word = words.split()
            for (first, last), (start, end) in zip(spans, character_spans(text, words, spans), strict=True):
                excerpt = shortened(text[start : min(end, start + 2 * _EXCERPT)], _EXCERPT)
                found.append(Quote(passage_id(" ".join(each_word[first:last])), excerpt, (start, end)))
    return found
