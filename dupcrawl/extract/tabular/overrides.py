"""Reads an edited copy of `moves.csv`, also after a spreadsheet has saved it again."""

from dupcrawl import urls
from dupcrawl.extract.tabular.records import Record, address_in, read_records
from dupcrawl.messages import inputs as say
from dupcrawl.messages.migration import unknown_confidence
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError
from dupcrawl.model.moves import CONFIRMED, REVIEW, SURE, Edit, Override, fingerprint_of

_CONFIRMING = (CONFIRMED, "confirm", "yes", "ok")


def read_overrides(data: bytes, name: str, old_origin: str, new_origin: str) -> dict[str, Override]:
    """A path is on its site's origin."""
    records = read_records(data, name, lambda heading: "old url" in heading and "new url" in heading)
    if records is None:
        raise AuditError(say.not_a_moves_file(name))
    overrides: dict[str, Override] = {}
    for where, record in records:
        old, new = record["old url"], record["new url"]
        if not (old or new) or old.startswith("#"):
            continue
        source, target = _url(old, old_origin, where), _url(new, new_origin, where) if new else None
        override = Override(target, _edit_of(record, source, target, where), where, _reason_in(record))
        before = overrides.setdefault(source, override)
        # People add their answer at the end of the copy, and leave the suggestion standing.
        if before.edit is Edit.NONE:
            overrides[source] = override
        elif before.target != target and override.edit is not Edit.NONE:
            raise AuditError(say.two_successors(where, source))
    return overrides


def _edit_of(record: Record, source: str, target: str | None, where: str) -> Edit:
    confidence, fingerprint = (record.get(column, "").lower() for column in ("confidence", "fingerprint"))
    if confidence in _CONFIRMING:
        return Edit.DECIDED
    if confidence not in ("", SURE, REVIEW):
        raise AuditError(unknown_confidence(where, shortened(confidence)))
    if not fingerprint:
        return Edit.UNCLEAR if confidence == REVIEW else Edit.DECIDED
    before = next((one for one in (SURE, REVIEW) if fingerprint == fingerprint_of(source, target, one)), None)
    if before is None:
        return Edit.DECIDED
    if confidence in ("", before):
        return Edit.NONE
    return Edit.DECIDED if confidence == SURE else Edit.HELD_BACK


def _reason_in(record: Record) -> str | None:
    """A row with an outcome is a copy of dupcrawl's, and so is its note."""
    return None if record.get("outcome") else record.get("note") or None


def _url(cell: str, origin: str, where: str) -> str:
    address = address_in(cell, where)
    if address is None:
        raise AuditError(say.bad_override(where, shortened(cell)))
    return urls.on_origin(address, origin)
