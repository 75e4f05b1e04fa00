"""Writes passage_pages.csv, which lists the pages of every passage."""

from collections.abc import Iterator

from dupcrawl.facts.text.passage_table import PassageTable
from dupcrawl.report.csv_files import write_csv
from dupcrawl.report.result import Result
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import Writer

_FILE = "passage_pages.csv"


def _rows(result: Result) -> Iterator[tuple[str, str, str | None]]:
    table, urls = result.site.get(PassageTable), result.site.pages.urls
    for row, holders in zip(table.rows, table.holders_of_each(), strict=True):
        for place, counted_as in zip(holders.places.tolist(), holders.counted_as.tolist(), strict=True):
            yield row.passage, urls[place], None if counted_as == place else urls[counted_as]


def _write(result: Result, staging: Staging) -> None:
    write_csv(staging, _FILE, ("passage", "url", "counted_with"), _rows(result))


WRITER = Writer((_FILE,), _write)
