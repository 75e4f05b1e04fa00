"""Reads a table of URLs with named columns, also after a spreadsheet has saved it again."""

from collections.abc import Callable, Collection, Iterator, Mapping

from dupcrawl import urls
from dupcrawl.extract.tabular.tables import column_name, legible, splittings, table_text
from dupcrawl.extract.written_urls import is_address, unwrapped

_ANY_ORIGIN = "http://origin"

Record = Mapping[str, str]


def read_records(
    data: bytes, name: str, is_heading: Callable[[Collection[str]], bool]
) -> Iterator[tuple[str, Record]] | None:
    """Each row by column name, with the words that say where it stands. None if no row is the heading."""
    for _, table in splittings(table_text(data, name)):
        rows = iter(table)
        heading = next((row.cells for row in rows if is_heading(list(map(column_name, row.cells)))), None)
        if heading is not None:
            names = list(map(column_name, heading))
            # Files that were joined have their heading more than once.
            return (
                (f"{name}, line {line}", dict.fromkeys(names, "") | dict(zip(names, cells, strict=False)))
                for line, cells, _ in rows
                if any(cells) and cells != heading and not cells[0].startswith("#")
            )
    return None


def address_in(cell: str, where: str) -> str | None:
    """Gives the cell as a normalised URL or path, or None if it is neither."""
    cell = unwrapped(legible(cell, where))
    if cell.startswith("/") and not cell.startswith("//"):
        url = urls.normalise(_ANY_ORIGIN + cell)
        return url and urls.without_origin(url)
    return urls.normalise(urls.with_scheme(cell)) if is_address(cell) else None
