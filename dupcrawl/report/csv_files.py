"""CSV files that a spreadsheet opens as they are meant."""

import csv
from collections.abc import Iterable, Sequence

from dupcrawl.model.work import batches
from dupcrawl.report.cells import excel_column
from dupcrawl.report.staging import Staging

_ROWS_AT_ONCE = 200


def write_csv(staging: Staging, name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    with staging.open(name) as file:
        # Without the byte order mark, Excel reads UTF-8 as the local code page.
        file.write("\ufeff")
        writer = csv.writer(file, quoting=csv.QUOTE_MINIMAL)
        writer.writerow(header)
        for batch in batches(rows, _ROWS_AT_ONCE):
            writer.writerows(zip(*map(excel_column, zip(*batch, strict=True)), strict=True))
