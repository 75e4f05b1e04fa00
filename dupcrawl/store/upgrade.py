"""Brings an older store up to the current format. The new one is built beside it, so a failure costs nothing."""

import contextlib
import os
import shutil
import sqlite3
from pathlib import Path

from dupcrawl.model.work import Progress, watched
from dupcrawl.store import formats


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def upgrade_in_place(path: Path, version: int, progress: Progress) -> None:
    """The caller holds the folder's lock."""
    path = path.resolve()
    # A killed run leaves a write-ahead log, which SQLite would go on to apply to the new file.
    with contextlib.closing(sqlite3.connect(path)) as old:
        old.execute("PRAGMA journal_mode = DELETE")
    draft = upgraded_copy(path, version, path.parent, progress)
    try:
        shutil.copymode(path, draft)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def upgraded_copy(path: Path, version: int, folder: Path, progress: Progress) -> Path:
    """A file in `folder` that holds the store in the current format."""
    source = path
    for older in range(version, formats.FORMAT_VERSION):
        draft = folder / f".{path.name}.format-{older + 1}.part"
        # An upgrade that was killed has left one.
        draft.unlink(missing_ok=True)
        try:
            _migrate(source, older, draft, progress)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        finally:
            if source != path:
                source.unlink()
        source = draft
    return source


def _migrate(source: Path, version: int, draft: Path, progress: Progress) -> None:
    with contextlib.closing(sqlite3.connect(draft.resolve().as_uri(), uri=True)) as connection:
        # No journal: a draft that is not finished is thrown away.
        connection.executescript(f"{formats.LAYOUT} PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        formats.create_tables(connection, version + 1)
        connection.execute("ATTACH ? AS old", (read_only_uri(source),))
        connection.execute("BEGIN")
        # The bodies are copied as they are, so the draft grows to about the old size.
        with watched(progress, "Upgrading the store's megabytes", _megabytes(source), lambda: _megabytes(draft)):
            formats.MIGRATIONS[version](connection)
            connection.commit()


def _megabytes(path: Path) -> int:
    return path.stat().st_size >> 20
