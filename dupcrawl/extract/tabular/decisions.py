"""Reads a decisions file, or a `plan/review.csv` whose column `action` is filled in."""

from difflib import get_close_matches

from dupcrawl.extract.tabular.records import Record, address_in, read_records
from dupcrawl.extract.tabular.redirects import first_loop
from dupcrawl.extract.tabular.tables import legible
from dupcrawl.messages import answers as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.answers import WITH_A_TARGET, Choice, DecisionRow, Despite
from dupcrawl.model.errors import AuditError

COLUMNS = ("url", "action", "target", "reason", "despite")

_CHOICES = {choice.value: choice for choice in Choice} | {"none": Choice.LEAVE}
"""A question's suggestion may be `none`, and be copied into the answer."""
_DESPITE = {one.value: one for one in Despite}


def read_decisions(data: bytes, name: str) -> list[DecisionRow]:
    """A row without an action is a question that has no answer yet, and is left out."""
    records = read_records(data, name, lambda heading: "url" in heading and "action" in heading)
    if records is None:
        raise AuditError(say.not_a_decisions_file(name))
    rows: dict[str, DecisionRow] = {}
    for row in (_row(record, where) for where, record in records if record["action"]):
        earlier = rows.setdefault(row.url, row)
        if (earlier.action, earlier.target) != (row.action, row.target):
            raise AuditError(say.two_answers(row.where, row.url))
    steps = {row.url: row.target for row in rows.values() if row.action in WITH_A_TARGET and row.target}
    if loop := first_loop(steps):
        raise AuditError(say.loop(rows[loop[0]].where, loop))
    return list(rows.values())


def _row(record: Record, where: str) -> DecisionRow:
    if "action reason" in record or "sitemap" in record:
        raise AuditError(say.is_another_table(where))
    word, is_review = record["action"].lower(), "question" in record
    if word not in _CHOICES:
        nearest = get_close_matches(word, _CHOICES, n=1)
        raise AuditError(say.unknown_action(where, shortened(record["action"]), next(iter(nearest), None)))
    action, url = _CHOICES[word], _address(record["url"], where)
    written = record.get("target") or (record.get("related url", "") if action in WITH_A_TARGET else "")
    target = _address(written, where) if written and action in (*WITH_A_TARGET, Choice.LEAVE) else None
    if action in WITH_A_TARGET and target is None:
        raise AuditError(say.lacks_a_target(where, action, "related_url" if is_review else "target"))
    if target and target.count("*") > url.count("*") > 0:
        raise AuditError(say.too_many_stars(where))
    others = {} if is_review else {name: cell for name, cell in record.items() if name and name not in COLUMNS}
    reason, despite = legible(record.get("reason", ""), where), _DESPITE.get(record.get("despite", "").lower())
    return DecisionRow(url, action, target, reason, despite, where, others)


def _address(cell: str, where: str) -> str:
    address = cell if cell.startswith("*") else address_in(cell, where)
    if address is None:
        raise AuditError(say.not_an_address(where, shortened(cell)))
    return address
