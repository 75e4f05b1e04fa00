"""What the report shows of repeated text."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from typing import NamedTuple

import numpy as np

from dupcrawl.facts.site import Site
from dupcrawl.facts.text.own_text import Containers, LittleOwnText
from dupcrawl.facts.text.passage_table import PassageTable
from dupcrawl.facts.text.passages import Mark, Passages
from dupcrawl.facts.text.split import TextSplit
from dupcrawl.messages import summary as say
from dupcrawl.model.ids import PageId
from dupcrawl.report.columns import UrlNumbers
from dupcrawl.report.shown import Shown

_PASSAGES_LISTED = 1000
_PAGES_MARKED = 400
_MARKED_CHARACTERS = 3_000_000
_MARKS_A_PAGE = 100
_LONGEST_PIECE = 1500


class Piece(NamedTuple):
    """A part of a page's text. The browser counts characters otherwise, so it gets no offsets."""

    text: str
    other_pages: int = 0
    examples: tuple[int, ...] = ()
    """The rows of some of those."""


def repeats_of_site(site: Site, numbers: UrlNumbers) -> dict[str, object]:
    rows = site.get(PassageTable).rows
    listed = rows[:_PASSAGES_LISTED]
    table = {name: [getattr(row, name) for row in listed] for name in ("passage", "words", "pages", "excerpt")}
    return {
        "split": asdict(site.get(TextSplit)),
        "count": len(rows),
        "passages": table | {"example_url": numbers.column(row.example_url for row in listed)},
    }


def marked_texts(site: Site, shown: Shown) -> dict[int, list[Piece]]:
    """By the row of one page that has the text."""
    marked, room = {}, _MARKED_CHARACTERS
    pages = list(islice(dict.fromkeys(page for page in _by_interest(site) if page in shown), _PAGES_MARKED))
    for page, marks in zip(pages, site.get(Passages).marks_of_each(pages), strict=True):
        pieces = marked[shown.row(page)] = [piece for piece in _pieces(site, page, marks, shown) if piece.text]
        room -= sum(len(piece.text) for piece in pieces)
        if room <= 0:
            break
    return marked


def _by_interest(site: Site) -> Iterator[PageId]:
    passages = site.get(Passages)
    yield from site.get(Containers).held
    yield from site.get(LittleOwnText).of_page
    repeated = passages.repeated_words
    most_first = np.argsort(-repeated / passages.stretches.corpus.words, kind="stable")
    yield from map(passages.page_of, most_first[: np.count_nonzero(repeated)].tolist())


def _pieces(site: Site, page: PageId, marks: Sequence[Mark], rows: Shown) -> Iterator[Piece]:
    with site.tools.texts:
        text = site.tools.texts.text(page)
    shown = 0
    for mark in marks[:_MARKS_A_PAGE]:
        yield Piece(_abridged(text[shown : mark.start]))
        examples = tuple(rows.rows(mark.examples))
        yield Piece(_abridged(text[mark.start : mark.end]), mark.other_pages, examples)
        shown = mark.end
    left = len(marks) - _MARKS_A_PAGE
    yield Piece(say.more_marks(left) if left > 0 else _abridged(text[shown:]))


def _abridged(text: str) -> str:
    half = _LONGEST_PIECE // 2
    return text if len(text) <= _LONGEST_PIECE else f"{text[:half]} […] {text[-half:]}"
