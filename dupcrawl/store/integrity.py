"""Has SQLite look a store over for damage."""

import sqlite3
from pathlib import Path

from dupcrawl.model.work import Progress, watched

_OWN_IO = Path("/proc/self/io")


def first_damage(connection: sqlite3.Connection, path: Path, progress: Progress) -> str | None:
    """SQLite says nothing while it checks. But it reads the whole file, and Linux counts what a process reads."""
    start = _megabytes_read()
    total = path.stat().st_size >> 20 if _OWN_IO.exists() else 0
    with watched(progress, "Checking the store's megabytes", total, lambda: _megabytes_read() - start):
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    return None if verdict == "ok" else str(verdict.splitlines()[-1])


def _megabytes_read() -> int:
    try:
        return int(_OWN_IO.read_text().split()[1]) >> 20
    except OSError:
        return 0
