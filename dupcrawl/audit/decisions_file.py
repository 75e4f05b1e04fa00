"""Where a site's decisions are, and how they are written."""

import contextlib
import csv
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from dupcrawl.config.inputs import load_decisions, load_file
from dupcrawl.config.options import is_web_address
from dupcrawl.extract.tabular.decisions import COLUMNS
from dupcrawl.extract.tabular.tables import table_text
from dupcrawl.messages import answers as say
from dupcrawl.model.answers import DECISIONS_FILE, DecisionRow, DecisionsFile
from dupcrawl.model.errors import AuditError
from dupcrawl.report.cells import cell
from dupcrawl.report.staging import cannot_write, draft_of
from dupcrawl.store.store import Store


def prepare_decisions(store: Store, named: DecisionsFile | None, is_reset: bool = False) -> list[str]:
    """Stores the decisions that this run goes by, and gives notes on them.

    Unless a file is `named`, the last run's is read again, so that a forgotten argument does not undo the decisions.
    """
    last, own = store.decisions(), store.folder / DECISIONS_FILE
    if named or is_reset or last.location is None:
        store.save_decisions(named or DecisionsFile(None, load_decisions(str(own)).rows if own.exists() else ()))
        is_passed_over = named and named.location and own.exists() and Path(named.location) != own.resolve()
        return [say.own_file_unused(str(own))] if is_passed_over else []
    if not os.path.exists(last.location):
        return [say.as_last_read(last.location)]
    store.save_decisions(load_decisions(last.location))
    return []


def path_of(location: str | None, out: Path) -> Path:
    if location and is_web_address(location):
        raise AuditError(say.cannot_write_to_an_address(location))
    return Path(location) if location else out / DECISIONS_FILE


def write_decisions(path: Path, rows: Sequence[DecisionRow]) -> None:
    """Replaces the file whole or not at all. The user's own columns and comment lines stay."""
    path = path.resolve()
    comments = _comments(path) if path.exists() else []
    columns = [name for name in COLUMNS if name != "despite" or any(row.despite for row in rows)]
    own = list(dict.fromkeys(name for row in rows for name in row.others))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(path).open("w", encoding="utf-8-sig", newline="") as file:
            file.writelines(f"{line}\r\n" for line in comments)
            writer = csv.writer(file)
            writer.writerow(map(cell, [*columns, *own]))
            for row in rows:
                cells = [*(getattr(row, name) for name in columns), *map(row.others.get, own)]
                writer.writerow(cell(str(value or "")) for value in cells)
        if path.exists():
            shutil.copymode(path, draft_of(path))
        os.replace(draft_of(path), path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft_of(path).unlink()
        raise cannot_write(path, error) from error


def _comments(path: Path) -> list[str]:
    return [line for line in table_text(*load_file("decisions file", str(path))).splitlines() if line.startswith("#")]
