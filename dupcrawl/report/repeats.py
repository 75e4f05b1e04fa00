"""What the report shows of repeated text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from typing import NamedTuple

import numpy as np

from dupcrawl.facts.page_table import NOWHERE
from dupcrawl.facts.site import Site
from dupcrawl.facts.text.own_text import Containers, LittleOwnText
from dupcrawl.facts.text.passage_table import Holders, PassageTable
from dupcrawl.facts.text.passages import Mark, Passages
from dupcrawl.facts.text.split import TextSplit
from dupcrawl.messages import summary as say
from dupcrawl.model.ids import PageId
from dupcrawl.report.columns import UrlNumbers
from dupcrawl.report.shown import Shown

_PASSAGES_LISTED = 1000
_PASSAGE_CHARACTERS = 2_000_000
_PAGES_OF_PASSAGES = 300_000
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


def passage_contents(site: Site, shown: Shown) -> list[dict[str, object]]:
    """Gives the text and the pages of each listed passage. Where room is short, only the largest are cut."""
    table, texts = site.get(PassageTable), _whole_passages(site)
    sizes = [len(holders.places) for holders in islice(table.holders_of_each(), _PASSAGES_LISTED)]
    longest, most = _fair_limit(list(map(len, texts)), _PASSAGE_CHARACTERS), _fair_limit(sizes, _PAGES_OF_PASSAGES)
    return [
        {"text": text[:longest], "is_cut": len(text) > longest, **_listed_holders(site, shown, holders, most)}
        for text, holders in zip(texts, table.holders_of_each(), strict=False)
    ]


def _whole_passages(site: Site) -> list[str]:
    table, source = site.get(PassageTable), site.tools.texts
    found = [""] * min(len(table.rows), _PASSAGES_LISTED)
    parts_of_page = defaultdict(list)
    for row, (page, part) in enumerate(map(table.place_of, range(len(found)))):
        parts_of_page[page].append((row, part))
    with source:
        for page, parts in parts_of_page.items():
            whole = source.text(page)
            for row, part in parts:
                found[row] = whole[part]
    return found


def _fair_limit(sizes: Sequence[int], room: int) -> int:
    """Finds the highest limit on each size under which all of them fit the room."""
    for done, size in enumerate(sorted(sizes)):
        if size * (len(sizes) - done) > room:
            return room // (len(sizes) - done)
        room -= size
    return max(sizes, default=0)


def _listed_holders(site: Site, shown: Shown, holders: Holders, most: int) -> dict[str, object]:
    rows = shown.rows_at(holders.places)
    listed = np.flatnonzero(rows != NOWHERE)[:most]
    uncounted = listed[holders.counted_as[listed] != holders.places[listed]]
    counted_with = map(site.pages.urls.__getitem__, holders.counted_as[uncounted].tolist())
    return {
        "urls": len(rows),
        "rows": rows[listed].tolist(),
        "counted_with": list(zip(rows[uncounted].tolist(), counted_with, strict=True)),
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
