"""Stored text, for any process that has the store's path."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import SIGNATURE_BYTES, Blocks, without_blocks
from dupcrawl.store.database import connect_to_read
from dupcrawl.store.packing import BEFORE_WORDS, SOURCE, Bodies, unpack

_WITH_SOURCE = "readings JOIN responses ON responses.id = response"


class StoredTexts:
    """A TextSource. It sees only what was committed."""

    def __init__(self, path: Path, stays_open: bool = False) -> None:
        """To open costs as much as to read several pages. A copy in another process never `stays_open`."""
        self._path, self._users = path.resolve(), int(stays_open)
        self._connection: sqlite3.Connection | None = None

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self._path,)

    def __enter__(self) -> Self:
        if self._connection is None:
            self._connection = connect_to_read(self._path)
            self._bodies = Bodies(self._connection)
        self._users += 1
        return self

    def __exit__(self, *exception: object) -> None:
        self._users -= 1
        if not self._users:
            self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def blocks(self, page: PageId) -> Blocks:
        *packed, words, keys, count = self._row(f"{SOURCE}, text, words, keys, all_words", _WITH_SOURCE, page)
        text = self._bodies.text(*packed)
        return Blocks(text.decode(), unpack(words, text).decode(), keys, count)

    def keys(self, page: PageId) -> bytes:
        return bytes(self._row("keys", "readings", page)[0])

    def words(self, page: PageId) -> str:
        return self._without_template(self._bodies.words, f"{BEFORE_WORDS}, readings.words", page)

    def text(self, page: PageId) -> str:
        return self._without_template(self._bodies.text, f"{SOURCE}, text", page)

    def signature(self, page: PageId) -> bytes:
        return bytes(self._row("signature", "contents", page)[0][:SIGNATURE_BYTES])

    def _without_template(self, read: Callable[..., bytes], columns: str, page: PageId) -> str:
        tables = f"{_WITH_SOURCE} JOIN contents USING (response)"
        keys, left_out, *packed = self._row(f"keys, left_out, {columns}", tables, page)
        return without_blocks(read(*packed).decode(), keys, left_out)

    def _row(self, columns: str, tables: str, page: PageId) -> Any:
        sql = f"SELECT {columns} FROM {tables} WHERE response = (SELECT response FROM frontier WHERE page = ?)"
        assert self._connection, "it is read inside a `with` block"
        # SQLite would take a NumPy integer for a blob, and find nothing.
        return self._connection.execute(sql, (int(page),)).fetchone()
