"""Decides whether a list of URLs is a table, and takes the URL from each row of one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dupcrawl.extract.tabular.delimited import TableRow
from dupcrawl.extract.tabular.tables import column_name, splittings
from dupcrawl.extract.written_urls import is_address, mentions_url, separated, unwrapped

URL_HEADINGS = ("url", "urls", "address", "page url", "loc", "page", "top pages", "landing page", "link")

_VALUE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?:T\S+)?|20[0-6]|30[1-8]|4[01]\d|429|50[0-4]|(?:text|image|application)/\S+"
)
"""A date, a status or a media type."""
_URL_PART = re.compile(r"[/=?&]|%[0-9A-Fa-f]{2}|^[_+]|\.(?i:s?html?|php|aspx?|jsp|pdf)$|^[a-z\d]+(?:-[a-z\d]+){2,}$")
_WHOLE_URL = re.compile(r"[^?]*(?:/|\.(?:html?|php|aspx?))", re.IGNORECASE)
_CUT_URL = re.compile(r"\?.*=|\d\.\d+$")


class Written(NamedTuple):
    line: int
    text: str
    """What should be one URL or several."""
    doubt: str | None = None
    """The whole line, if the URL might go on in the next cell."""


class UrlTable(NamedTuple):
    rows: list[TableRow]
    """Those under the heading."""
    delimiter: str
    column: int
    width: int
    has_heading: bool
    is_certain: bool = True
    """If not, it might be a plain list with a comma in every URL, and its first row is reported for all."""

    def entries(self) -> Iterator[Written]:
        is_doubtful = not self.is_certain
        for row in self.rows:
            if row.text.lstrip().startswith("#") and not any(map(_is_url, row.cells[1:])):
                continue
            entry = self._entry(row)
            if is_doubtful and _is_url(entry.text):
                entry, is_doubtful = entry._replace(doubt=row.text), False
            yield entry

    def _entry(self, row: TableRow) -> Written:
        cells, places = row.cells, _url_places(row)
        if self.has_heading and len(cells) == 1 and self.delimiter in cells[0] and places:
            return Written(row.line, "", row.text)
        if self.column in places:
            place = self.column
        elif len(places) == 1 and len(cells) != self.width:
            place = places[0]
        elif mentions_url(row.text) and not self._cell(row).startswith("/"):
            return Written(row.line, "", row.text)
        else:
            return Written(row.line, self._cell(row))
        if "\n" in row.text and places[-1] >= self.width:
            # Two stray quotes have joined two rows.
            return Written(row.line, cells[place], row.text)
        filled = max(number for number, cell in enumerate(cells, 1) if cell)
        surplus = filled - place - (self.width - self.column)
        if surplus <= 0 or self.delimiter == "\t":
            return Written(row.line, cells[place])
        return self._with_surplus(row, place, surplus)

    def _cell(self, row: TableRow) -> str:
        return row.cells[self.column] if self.column < len(row.cells) else ""

    def _with_surplus(self, row: TableRow, place: int, surplus: int) -> Written:
        """A row with too many cells has an unquoted delimiter, in its URL or in a later cell."""
        url, rest = row.cells[place], row.cells[place + 1 : place + 1 + surplus]
        while rest and (" " in rest[-1] or self.delimiter.join((url, *rest)) not in row.text):
            rest.pop()
        parts = [number for number, cell in enumerate(rest, 1) if _is_url_part(cell) or is_address(cell)]
        if parts or self.column == self.width - 1:
            return Written(row.line, self.delimiter.join((url, *rest[: max(parts, default=None)])))
        is_explained = not rest or _WHOLE_URL.fullmatch(url) or row.text.count(f"{self.delimiter} ") >= surplus
        return Written(row.line, url, None if is_explained else row.text)


def find_table(text: str) -> UrlTable | None:
    """None for a plain list, in which a comma or a semicolon is part of the URL: /map/52.5,13.4 or /cart;id=1."""
    tables = []
    for mark, rows in splittings(text):
        table = _table(rows, mark) if mark in text else None
        if table and table.has_heading:
            return table
        if table:
            tables.append(table)
    return max(tables, key=lambda table: table.is_certain, default=None)


def _table(rows: list[TableRow], delimiter: str) -> UrlTable | None:
    with_urls = [row for row in rows if _url_places(row)]
    if not with_urls:
        return None
    counts = Counter(place for row in with_urls for place in _url_places(row))
    above = rows[: rows.index(with_urls[0])]
    for heading in URL_HEADINGS:
        for number, row in reversed(list(enumerate(above))):
            names = list(map(column_name, row.cells))
            if len(names) > 1 and heading in names and counts[names.index(heading)]:
                return UrlTable(rows[number + 1 :], delimiter, names.index(heading), len(names), True)
    column = min(counts, key=lambda column: (-counts[column], column))
    widths = Counter(len(row.cells) for row in with_urls)
    width = widths.most_common(1)[0][0]
    last = next((row for row in reversed(above) if any(row.cells)), None)
    if last and len(last.cells) > 1 and 1 not in widths and len(last.cells) in widths and _is_heading(last):
        return UrlTable(rows[above.index(last) + 1 :], delimiter, column, len(last.cells), True)
    if width == 1 or (last and column_name(last.text) in URL_HEADINGS) or _is_a_run_of_urls(with_urls):
        return None
    table = UrlTable(rows, delimiter, column, width, False)
    if column > 0 or delimiter == "\t" or _shows_cells(with_urls, delimiter):
        return table
    if len(widths) == 1 and _may_be_cells(with_urls):
        return table._replace(is_certain=False)
    return None


def _is_url(cell: str) -> bool:
    return is_address(unwrapped(cell))


def _url_places(row: TableRow) -> list[int]:
    return [place for place, cell in enumerate(row.cells) if _is_url(cell)]


def _is_heading(row: TableRow) -> bool:
    return not row.text.startswith("# ") and not mentions_url(row.text)


def _is_url_part(cell: str) -> bool:
    is_value = " " in cell or _VALUE.fullmatch(cell) or is_address(cell)
    return not is_value and _URL_PART.search(cell) is not None


def _is_a_run_of_urls(rows: list[TableRow]) -> bool:
    """With nothing but URLs and no heading, no column has a better claim than another."""
    cells = (cell for row in rows for cell in row.cells if cell)
    has_several = any(len(separated(row.text)) > 1 for row in rows)
    return has_several and (len(rows) == 1 or all(_is_url(cell) or _is_url_part(cell) for cell in cells))


def _shows_cells(rows: list[TableRow], delimiter: str) -> bool:
    """Whether what follows the first delimiter is plainly no part of a URL."""
    wide = [row for row in rows if len(row.cells) > 1]
    seconds = [row.cells[1] for row in wide]
    if sum(map(_is_url_part, seconds)) * 2 > len(wide):
        return False
    blank_or_quote = re.compile(rf'"[{delimiter}]|[{delimiter}]"|^[^{delimiter}]*+[{delimiter}].*\s')
    has_prose = sum(bool(blank_or_quote.search(row.text.strip())) for row in wide) * 2 > len(wide)
    columns = [set(column) - {""} for column in zip(*(row.cells[1:] for row in wide), strict=False)]
    has_values = any(column and all(map(_VALUE.fullmatch, column)) for column in columns)
    return has_prose or has_values or not any(cell for row in wide for cell in row.cells[1:])


def _may_be_cells(rows: list[TableRow]) -> bool:
    firsts = [row.cells[0] for row in rows]
    return (
        len(set(firsts)) == len({row.text for row in rows}) > 1
        and not any(_is_url_part(cell) for row in rows for cell in row.cells[1:])
        and not all(map(_CUT_URL.search, firsts))
    )
