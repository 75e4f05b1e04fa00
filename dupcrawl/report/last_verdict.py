"""Keeps the outputs of the last run with a verdict, for as long as the folder shows a run without one."""

import contextlib
import json
import shutil
from pathlib import Path

from dupcrawl.model.errors import AuditError
from dupcrawl.report.own_files import OwnFiles, files_named
from dupcrawl.report.staging import Staging, cannot_write
from dupcrawl.report.writers import FILES

LAST_VERDICT = "last-verdict"


def keep_last_verdict(out: Path) -> None:
    if not _has_verdict(out):
        return
    kept = out / LAST_VERDICT
    try:
        kept.mkdir(exist_ok=True)
    except OSError as error:
        raise cannot_write(kept, error) from error
    own, staging = OwnFiles(out, FILES), Staging(kept, replacing=FILES, is_a_copy=True)
    try:
        for file in files_named(out, FILES):
            if not own.is_foreign(file):
                with staging.draft(own.name_of(file)) as draft:
                    shutil.copy2(file, draft)
        staging.publish()
    finally:
        staging.discard()


def drop_last_verdict(out: Path) -> None:
    """Whatever a user has put there or changed there stays."""
    kept = out / LAST_VERDICT
    with contextlib.suppress(AuditError, OSError):
        if kept.is_dir():
            Staging(kept, replacing=FILES, is_a_copy=True).publish()
            kept.rmdir()


def _has_verdict(out: Path) -> bool:
    try:
        return json.loads((out / "summary.json").read_bytes())["complete"] is True
    except (OSError, ValueError, LookupError, TypeError):
        return False
