"""Writes the audit folder's files."""

import csv
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from operator import attrgetter

from dupcrawl.model.result import Result, Summary
from dupcrawl.model.tables import ROW_CLASSES, FindingRow, Row, columns
from dupcrawl.model.work import batches
from dupcrawl.report.cells import excel_column
from dupcrawl.report.staging import Staging

_ROWS_AT_ONCE = 200
FILE_NAMES = (*(f"{table}.csv" for table in ROW_CLASSES), "fixed.csv", "redirects.csv", "summary.json", "report.html")


def stage_tables(result: Result, staging: Staging) -> None:
    for table, row_class in ROW_CLASSES.items():
        _stage_rows(staging, f"{table}.csv", row_class, result.rows(table))
    _stage_rows(staging, "fixed.csv", FindingRow, result.fixed)
    _stage_csv(staging, "redirects.csv", ("from", "to"), result.redirects)


def stage_summary(summary: Summary, staging: Staging) -> None:
    with staging.open("summary.json") as file:
        print(json.dumps(asdict(summary), indent=2), file=file)


def _stage_rows(staging: Staging, name: str, row_class: type[Row], rows: Iterable[Row]) -> None:
    _stage_csv(staging, name, columns(row_class), map(attrgetter(*columns(row_class)), rows))


def _stage_csv(staging: Staging, name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    with staging.open(name, "utf-8-sig") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_MINIMAL)
        writer.writerow(header)
        for batch in batches(rows, _ROWS_AT_ONCE):
            writer.writerows(zip(*map(excel_column, zip(*batch, strict=True)), strict=True))
