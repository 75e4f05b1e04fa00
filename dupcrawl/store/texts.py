"""Stored text, for any process that has the store's path."""

import sqlite3
from pathlib import Path
from typing import Any, Self

from dupcrawl.model.text import Blocks, without_blocks
from dupcrawl.store.database import connect_to_read
from dupcrawl.store.packing import unpack


class StoredTexts:
    """A TextSource. It sees only what was committed."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._connections: list[sqlite3.Connection] = []

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self._path,)

    def __enter__(self) -> Self:
        self._connections.append(connect_to_read(self._path))
        return self

    def __exit__(self, *exception: object) -> None:
        self._connections.pop().close()

    def blocks(self, url: str) -> Blocks:
        text, words, keys = self._row("SELECT text, words, keys FROM readings WHERE url = ?", url)
        return Blocks(unpack(text).decode(), unpack(words).decode(), keys)

    def keys(self, url: str) -> bytes:
        return bytes(self._row("SELECT keys FROM readings WHERE url = ?", url)[0])

    def words(self, url: str) -> str:
        return self._without_template("readings.words", url)

    def text(self, url: str) -> str:
        return self._without_template("text", url)

    def _without_template(self, column: str, url: str) -> str:
        sql = f"SELECT {column}, keys, left_out FROM readings JOIN contents USING (url) WHERE url = ?"
        lines, keys, left_out = self._row(sql, url)
        return without_blocks(unpack(lines).decode(), keys, left_out)

    def _row(self, sql: str, url: str) -> Any:
        return self._connections[-1].execute(sql, (url,)).fetchone()
