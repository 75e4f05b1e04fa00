"""Splits CSV into rows. The csv module lets one stray quote swallow every row after it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dupcrawl.extract.written_urls import is_address

_INVISIBLE = "\ufeff\u200b"


class TableRow(NamedTuple):
    line: int
    """The number of its first line."""
    cells: list[str]
    text: str


def read_rows(text: str, delimiter: str) -> Iterator[TableRow]:
    """A quote that is never closed, or only by another row's stray one, is an ordinary character."""
    text = re.sub(r"\r\n?", "\n", text)
    splitter = _Splitter(delimiter)
    start, line, before = 0, 1, ""
    while start < len(text):
        cells, end = splitter.row(text, start)
        written = text[start:end]
        if "\n" in written and splitter.are_rows(written.split("\n"), before, _line_at(text, end + 1)):
            written = _line_at(text, start)
            cells, _ = splitter.row(written)
        yield TableRow(line, cells if written else [], written)
        start, line, before = start + len(written) + 1, line + written.count("\n") + 1, written


def _line_at(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start:] if end < 0 else text[start:end]


class _Splitter:
    def __init__(self, delimiter: str) -> None:
        self._delimiter, mark = delimiter, re.escape(delimiter)
        end = rf" *(?={mark}|\n|\Z)"
        quoted = rf'"((?:[^"]++|"")*+)"{end}'
        with_bare_quotes = rf'"((?:[^"\n]++|(?<!{mark})")*?)"{end}'
        self._cell = re.compile(rf"[ {_INVISIBLE}]*+(?:{quoted}|{with_bare_quotes}|([^{mark}\n]*))")

    def row(self, text: str, position: int = 0) -> tuple[list[str], int]:
        """The cells of the row that starts here, and where it ends."""
        cells = []
        while True:
            found = self._cell.match(text, position)
            assert found, "a cell may be empty"
            cell = found[3] if found[3] is not None else (found[1] or found[2] or "").replace('""', '"')
            cells.append(cell.strip().strip(_INVISIBLE))
            if not text.startswith(self._delimiter, found.end()):
                return cells, found.end()
            position = found.end() + 1

    def are_rows(self, lines: list[str], before: str, after: str) -> bool:
        """Whether lines that quotes bind into one row are really several, with their URLs in the same columns."""
        first, *inner, last = map(self._url_columns, lines)
        around = {self._url_columns(before), self._url_columns(after)}
        return any({first} & {*inner, last}) or any(around.intersection(inner))

    def _url_columns(self, line: str) -> tuple[int, ...]:
        cells, _ = self.row(line)
        if self._delimiter not in line:
            return ()
        if len(cells) == 1:
            cells = line.split(self._delimiter)
        return tuple(column for column, cell in enumerate(cells) if is_address(cell.lstrip('"')))
