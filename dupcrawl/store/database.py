"""Opens a store: the lock, the format version, migrations, and a clear refusal of what cannot be used."""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from importlib import resources
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from dupcrawl.model.errors import AuditError
from dupcrawl.store.packing import PackingError

FILE_NAME = "store.sqlite"
FORMAT_VERSION = 1
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""For each older format, the step to the next one."""

StoreError = (sqlite3.Error, PackingError)

_APPLICATION_ID = int.from_bytes(b"dupc")
_TABLES = {"meta", "urls", "sitemaps", "listing_faults", "responses", "readings", "contents", "history"}


def describe_failure(path: Path, error: Exception) -> str:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or isinstance(
        error, PackingError
    ):
        return _damaged(path, str(error))
    return f"Cannot write {path}: {error}. Is the disk full, or the folder read-only?"


def connect_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


class Database:
    def __init__(self, folder: Path, *, create: bool = False, read_only: bool = False) -> None:
        self.path = folder / FILE_NAME
        if not create and not self.path.is_file():
            raise AuditError(f"There is no stored crawl in {folder}. Give the audit folder of a crawl.")
        with contextlib.ExitStack() as self._resources:
            try:
                if read_only:
                    self._check()
                    self.connection = connect_to_read(self.path)
                    self._resources.callback(self.connection.close)
                else:
                    self._open_to_write(folder)
            except OSError as error:
                raise AuditError(f"Cannot use the audit folder {folder}: {error.strerror or error}.") from None
            except sqlite3.Error as error:
                raise AuditError(describe_failure(self.path, error)) from None
            opened = self._resources.pop_all()
        self._resources = opened

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        row = self.execute(sql, *parameters).fetchone()
        return row and row[0]

    def column(self, sql: str, *parameters: object) -> Iterator[Any]:
        return (row[0] for row in self.execute(sql, *parameters))

    def get_meta(self, key: str) -> Any:
        return json.loads(self.value("SELECT value FROM meta WHERE key = ?", key) or "null")

    def set_meta(self, key: str, value: object) -> None:
        self.execute("REPLACE INTO meta VALUES (?, ?)", key, json.dumps(value))

    def commit(self) -> None:
        self.connection.commit()

    def close(self) -> None:
        """What was not committed is discarded."""
        self._resources.close()

    def _open_to_write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            self._resources.enter_context(FileLock(folder / ".lock", timeout=0, thread_local=False))
        except Timeout:
            raise AuditError(f"{folder} is in use by another run. Wait for it, or give another out.") from None
        version = self._check() if self.path.exists() else 0
        # The crawl uses it from the event loop and then the analysis from its thread, never both at once.
        self.connection = sqlite3.connect(self.path, check_same_thread=False)
        self._resources.callback(self._close_as_one_file)
        self.connection.executescript(
            "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 8000; PRAGMA secure_delete = OFF;"
        )
        if version == 0:
            schema = resources.files(__package__).joinpath("schema.sql").read_text("utf-8")
            stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
            self.connection.executescript(f"BEGIN; {schema} {stamp} COMMIT;")
        for older in range(version or FORMAT_VERSION, FORMAT_VERSION):
            with self.connection:
                self.execute("BEGIN")
                MIGRATIONS[older](self.connection)
                self.execute(f"PRAGMA user_version = {older + 1}")

    def _check(self) -> int:
        """The store's format, or 0 for an empty file. Nothing is written, so a refused store stays as it is."""
        with contextlib.closing(connect_to_read(self.path)) as connection:
            owner, version = (
                connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables and not owner and not version:
                return 0
            if version > FORMAT_VERSION:
                raise AuditError(
                    f"{self.path} has format {version}, from a newer release of dupcrawl; this one reads up to "
                    f"format {FORMAT_VERSION}. Upgrade, or give another out. The store was not changed."
                )
            if owner != _APPLICATION_ID or version < 1 or not tables >= _TABLES:
                raise AuditError(_damaged(self.path, "it is not a dupcrawl store"))
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise AuditError(_damaged(self.path, verdict.splitlines()[-1]))
            return int(version)

    def _close_as_one_file(self) -> None:
        """Folds the write-ahead log back in, so that copying store.sqlite copies everything."""
        with contextlib.suppress(sqlite3.Error):
            self.connection.rollback()
            self.execute("PRAGMA busy_timeout = 0")
            self.execute("PRAGMA journal_mode = DELETE")
        self.connection.close()


def _damaged(path: Path, how: str) -> str:
    return f"{path} is damaged ({how}). It was not changed. Move it away to start afresh, or give another out."
