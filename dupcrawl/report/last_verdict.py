"""Keeps the outputs of the last run with a verdict, for as long as the folder shows a run without one."""

import contextlib
import json
import shutil
from pathlib import Path

from dupcrawl.report.staging import cannot_write, files_named, remove_empty_subfolders
from dupcrawl.report.writers import FILES

_FOLDER = "last-verdict"


def keep_last_verdict(out: Path) -> None:
    if not _has_verdict(out):
        return
    kept = out / _FOLDER
    drop_last_verdict(out)
    try:
        for file in files_named(out, FILES):
            copy = kept / file.relative_to(out)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, copy)
    except OSError as error:
        raise cannot_write(kept, error) from error


def drop_last_verdict(out: Path) -> None:
    """Whatever else a user has put there stays."""
    kept = out / _FOLDER
    files = files_named(kept, FILES)
    for file in files:
        with contextlib.suppress(OSError):
            file.unlink()
    remove_empty_subfolders(kept, files)
    with contextlib.suppress(OSError):
        kept.rmdir()


def _has_verdict(out: Path) -> bool:
    try:
        return json.loads((out / "summary.json").read_bytes())["complete"] is True
    except (OSError, ValueError, LookupError, TypeError):
        return False
