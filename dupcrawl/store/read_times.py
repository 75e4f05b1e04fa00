"""When the latest run read each of its pages. It is kept only until the run ends, for `resume`."""

import math
import time

from dupcrawl.model.ids import PageId
from dupcrawl.model.page import ShutOut
from dupcrawl.store.database import Database

# Each second has a row of the table meta, which lists the pages that were read in it.
_KEY = "read at {:012d}"
_FIRST, _LAST = _KEY.format(0), _KEY.format(10**12 - 1)
_TO_REUSE = "pages to reuse"


class ReadTimes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, page: PageId, shut_out: ShutOut) -> None:
        self._database.execute(
            """INSERT INTO meta VALUES (?1, '[' || ?2 || ']')
            ON CONFLICT (key) DO UPDATE SET value = substr(value, 1, length(value) - 1) || ',' || ?2 || ']'""",
            *(_KEY.format(int(time.time())), f"[{page},{int(shut_out)}]"),
        )

    def first_and_last(self) -> list[int]:
        """The list is empty if no page was read."""
        sql = "SELECT min(key), max(key) FROM meta WHERE key BETWEEN ? AND ?"
        return [int(key.split()[-1]) for key in self._database.execute(sql, _FIRST, _LAST).fetchone() if key]

    def reuse_those_since(self, moment: float) -> None:
        """Forgets the pages that were read before that moment, and marks the others as not to be requested again."""
        first = _KEY.format(math.ceil(max(0, moment)))
        self._database.execute("DELETE FROM meta WHERE key >= ? AND key < ?", _FIRST, first)
        keys = self._database.column("SELECT key FROM meta WHERE key BETWEEN ? AND ? ORDER BY key", first, _LAST)
        self.save_reusable(dict(read for key in list(keys) for read in self._database.get_meta(key)))

    def reusable(self) -> dict[PageId, int]:
        """Each page comes with whom robots.txt shuts out of it."""
        return dict(self._database.get_meta(_TO_REUSE) or ())

    def save_reusable(self, pages: dict[PageId, int]) -> None:
        self._database.set_meta(_TO_REUSE, list(pages.items()))

    def clear(self) -> None:
        self._database.execute("DELETE FROM meta WHERE key BETWEEN ? AND ? OR key = ?", _FIRST, _LAST, _TO_REUSE)
