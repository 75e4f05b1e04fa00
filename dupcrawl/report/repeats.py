"""What the report shows of repeated text."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice

import numpy as np

from dupcrawl.facts.page_table import NOWHERE
from dupcrawl.facts.site import Site
from dupcrawl.facts.text.own_text import Containers, LittleOwnText
from dupcrawl.facts.text.passage_table import Holders, PassageTable
from dupcrawl.facts.text.passages import Passages
from dupcrawl.facts.text.split import TextSplit
from dupcrawl.model.ids import PageId
from dupcrawl.report.columns import UrlNumbers
from dupcrawl.report.quoted_parts import ListedPassage, PageToMark
from dupcrawl.report.shown import Shown

_PASSAGES_LISTED = 1000
_PASSAGE_CHARACTERS = 2_000_000
_PAGES_OF_PASSAGES = 300_000
_PAGES_MARKED = 400
_MARKS_A_PAGE = 100


def repeats_of_site(site: Site, numbers: UrlNumbers) -> dict[str, object]:
    rows = site.get(PassageTable).rows
    listed = rows[:_PASSAGES_LISTED]
    table = {name: [getattr(row, name) for row in listed] for name in ("passage", "words", "pages", "excerpt")}
    return {
        "split": asdict(site.get(TextSplit)),
        "count": len(rows),
        "passages": table | {"example_url": numbers.column(row.example_url for row in listed)},
    }


def listed_passages(site: Site, shown: Shown) -> list[ListedPassage]:
    """Where room is short, only the longest texts and the longest lists of pages are cut."""
    table = site.get(PassageTable)
    places = list(map(table.place_of, range(min(len(table.rows), _PASSAGES_LISTED))))
    longest = _fair_limit([end - start for _, (start, end) in places], _PASSAGE_CHARACTERS)
    most = _fair_limit(list(islice(table.numbers_of_holders(), len(places))), _PAGES_OF_PASSAGES)
    return [
        ListedPassage(
            page,
            slice(start, min(end, start + longest)),
            {"is_cut": end - start > longest, **_listed_holders(site, shown, holders, most)},
        )
        for (page, (start, end)), holders in zip(places, table.holders_of_each(), strict=False)
    ]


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


def pages_to_mark(site: Site, shown: Shown) -> list[PageToMark]:
    """One page for each text, the most telling first."""
    passages, chosen = site.get(Passages), []
    for page in islice(dict.fromkeys(filter(shown.__contains__, _by_interest(site))), _PAGES_MARKED):
        runs = passages.runs_of(page)
        marks = [passages.mark(run) for run in runs[:_MARKS_A_PAGE]]
        holders = [(mark.other_pages, shown.rows(mark.examples)) for mark in marks]
        chosen.append(PageToMark(shown.row(page), page, [mark[:2] for mark in marks], holders, len(runs) - len(marks)))
    return chosen


def _by_interest(site: Site) -> Iterator[PageId]:
    passages = site.get(Passages)
    yield from site.get(Containers).held
    yield from site.get(LittleOwnText).of_page
    repeated = passages.repeated_words
    most_first = np.argsort(-repeated / passages.stretches.corpus.words, kind="stable")
    yield from map(passages.page_of, most_first[: np.count_nonzero(repeated)].tolist())
