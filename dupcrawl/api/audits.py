"""An audit folder's outputs as Python objects."""

import csv
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from dupcrawl.messages import runs as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.moves import MoveRow
from dupcrawl.model.tables import CauseRow, ClusterRow, FindingRow, PageRow, PairRow, ParameterRow, PassageRow, Row
from dupcrawl.report.cells import without_guard

R = TypeVar("R", bound=Row | MoveRow)

_READERS: dict[object, Callable[[str], object]] = {
    str: without_guard,
    int: int,
    float: float,
    bool: "true".__eq__,
    list[str]: lambda text: text.split(",") if text else [],
}


class NoVerdict(AuditError):
    """The run was refused, cut short or failed, so that it found nothing says nothing."""


@dataclass(frozen=True)
class Rows(Generic[R]):
    """Read from the file each time that it is iterated."""

    file: Path
    row_class: type[R]

    def __iter__(self) -> Iterator[R]:
        readers = {column.name: _reader(column.type) for column in fields(self.row_class)}
        try:
            with self.file.open(encoding="utf-8-sig", newline="") as lines:
                for row in csv.DictReader(lines):
                    values: dict[str, Any] = {name: read(row[name]) for name, read in readers.items() if name in row}
                    yield self.row_class(**values)
        except (OSError, ValueError, TypeError, csv.Error) as error:
            raise AuditError(say.unreadable_table(self.file, error)) from None


@dataclass(frozen=True)
class Audit:
    folder: Path
    summary: dict[str, Any] = field(repr=False)
    exit_code: int
    """0 passed, 1 failed, 2 no verdict."""

    @property
    def causes(self) -> Rows[CauseRow]:
        return Rows(self.folder / "causes.csv", CauseRow)

    @property
    def findings(self) -> Rows[FindingRow]:
        return Rows(self.folder / "findings.csv", FindingRow)

    @property
    def pages(self) -> Rows[PageRow]:
        return Rows(self.folder / "pages.csv", PageRow)

    @property
    def clusters(self) -> Rows[ClusterRow]:
        return Rows(self.folder / "clusters.csv", ClusterRow)

    @property
    def pairs(self) -> Rows[PairRow]:
        return Rows(self.folder / "pairs.csv", PairRow)

    @property
    def passages(self) -> Rows[PassageRow]:
        return Rows(self.folder / "passages.csv", PassageRow)

    @property
    def parameters(self) -> Rows[ParameterRow]:
        return Rows(self.folder / "parameters.csv", ParameterRow)


def open_audit(folder: str | os.PathLike[str], *, partial: bool = False) -> Audit:
    """Raises NoVerdict for the outputs of a run without one, unless `partial` is given."""
    path = Path(folder).expanduser().absolute()
    try:
        summary = json.loads((path / "summary.json").read_bytes())
        audit = Audit(path, summary, summary["exit_code"])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise AuditError(say.no_finished_audit(folder, error)) from None
    if not (summary["complete"] or partial):
        raise NoVerdict(say.only_partial(summary["problem"]))
    return audit


def _reader(annotation: Any) -> Callable[[str], object]:
    if annotation in _READERS:
        return _READERS[annotation]
    read = _READERS[get_args(annotation)[0]]
    return lambda text: read(text) if text else None
