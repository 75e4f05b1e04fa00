"""Reads text and CSV files as people, Windows and spreadsheets save them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from dupcrawl.extract.tabular.decoding import UNCLEAR, certain_text
from dupcrawl.extract.tabular.delimited import TableRow, read_rows
from dupcrawl.messages import inputs as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
DELIMITERS = "\t|;,"
"""The one that is rarest in URLs comes first, and wins a tie."""
_LINES_SAMPLED = 60


def table_text(data: bytes, name: str) -> str:
    """The text of a file that should be a list or a CSV; `name` is what messages call it."""
    if data.startswith(_WORKBOOKS):
        raise AuditError(say.not_text(name))
    return certain_text(data).replace("\0", "").rstrip("\x1a")


def legible(cell: str, name: str) -> str:
    """Refuses a cell whose letters are in doubt. A URL with a wrong letter would be another page's."""
    if UNCLEAR in cell:
        raise AuditError(say.unclear_encoding(name, shortened(cell.replace(UNCLEAR, "?"))))
    return cell


def splittings(text: str) -> Iterator[tuple[str, list[TableRow]]]:
    """Yields each delimiter that the text holds with the rows that it gives, the likeliest first."""
    lines = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    sample = "\n".join(islice(lines, _LINES_SAMPLED))

    def even_rows(delimiter: str) -> int:
        """A decimal comma stands in the rows alone, so the heading tells the delimiter."""
        widths = Counter(len(row) for row in split_rows(sample, delimiter) if len(row) > 1)
        return max(widths.values(), default=0)

    held = [mark for mark in DELIMITERS if mark in text]
    # A text with a single column is split at tabs, which no URL holds.
    for delimiter in sorted(held, key=even_rows, reverse=True) or DELIMITERS[:1]:
        yield delimiter, list(read_rows(text, delimiter))


def split_rows(text: str, delimiter: str) -> list[list[str]]:
    return [row.cells for row in read_rows(text, delimiter)]


def column_name(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))
