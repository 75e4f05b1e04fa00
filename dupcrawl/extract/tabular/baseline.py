"""Reads an earlier `findings.csv`, also after a spreadsheet has saved it again."""

from dupcrawl import urls
from dupcrawl.extract.tabular.tables import column_name, splittings, table_text
from dupcrawl.messages import inputs as say
from dupcrawl.model.baseline import Baseline, BaselineRow
from dupcrawl.model.errors import AuditError
from dupcrawl.model.tables import Severity, finding_id

_SEVERITIES = {severity.value for severity in Severity}


def read_baseline(data: bytes, name: str) -> Baseline:
    for _, table in splittings(table_text(data, name)):
        rows = [row.cells for row in table]
        for number, row in enumerate(rows[:50]):
            names = list(map(column_name, row))
            if "id" in names or {"code", "url"} <= set(names):
                # Files that were joined have their heading more than once.
                records = (dict(zip(names, cells, strict=False)) for cells in rows[number + 1 :] if cells != row)
                return [accepted for accepted in map(_row, records) if accepted.ids]
    raise AuditError(say.not_a_baseline(name))


def _row(record: dict[str, str]) -> BaselineRow:
    ids = {record.get("id", "").lower()} - {""}
    code, url, severity = record.get("code", "").lower(), _url(record, "url"), record.get("severity", "").lower()
    if code and url:
        ids.add(finding_id(code, url))
    worst = severity if severity in _SEVERITIES else None
    return BaselineRow(sorted(ids), _url(record, "related url"), worst, code or None, url)


def _url(record: dict[str, str], column: str) -> str | None:
    written = record.get(column, "").removeprefix("'")
    return urls.normalise(written) or written or None
