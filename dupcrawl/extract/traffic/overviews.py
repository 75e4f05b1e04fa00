"""Tells which export a file without pages is, so that its refusal can say what to export instead."""

from collections.abc import Sequence

from dupcrawl.extract.tabular.tables import column_name
from dupcrawl.extract.traffic.cells import count_in
from dupcrawl.extract.traffic.sheets import Cells
from dupcrawl.messages import inputs as say

_OF_INDEXING = {"not indexed", "validation", "affected pages"}


def why_no_pages(tables: Sequence[Sequence[Cells]], name: str) -> str:
    if any(map(_is_of_indexing, tables)):
        return say.indexing_overview(name)
    if all(len(table) < 2 for table in tables):
        return say.no_rows(name)
    return say.no_url_column(name)


def _is_of_indexing(table: Sequence[Cells]) -> bool:
    """In every language, its table of issues has a reason, a source, a validation and a number of pages."""
    heading, *rows = table
    if not _OF_INDEXING.isdisjoint(map(column_name, heading)):
        return True
    return bool(rows) and all(map(_is_an_issue, rows))


def _is_an_issue(row: Cells) -> bool:
    return [_is_text(cell) for cell in row] == [True, True, True, False]


def _is_text(cell: str) -> bool:
    return cell.upper() == "N/A" or count_in(cell) is None
