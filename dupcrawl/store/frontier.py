"""Every URL of the current run, from listed or found to done.

URLs are fetched in waves: what one wave finds waits until the wave is over. That makes each URL's distance from
the sitemap, and so every limit on it, independent of the order in which pages arrive.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from dupcrawl.model.listing import ListingFault
from dupcrawl.model.page import FoundBy, ShutOut
from dupcrawl.model.response import Headers
from dupcrawl.model.signals import Alternate
from dupcrawl.store.database import Database


class State(IntEnum):
    FOUND = 0
    QUEUED = 1
    DONE = 2
    LEFT_OUT = 3
    FOREIGN = 4
    OTHER_SHARD = 5


class Listed(NamedTuple):
    url: str
    listings: int
    sitemap: str
    alternates: tuple[Alternate, ...]


class Pending(NamedTuple):
    id: int
    url: str
    hops: int
    found_by: FoundBy
    stored_headers: Headers | None
    """Of an earlier 200 that a 304 would confirm."""


class Frontier:
    def __init__(self, database: Database) -> None:
        self._database = database

    def clear(self) -> None:
        for table in ("urls", "sitemaps", "listing_faults"):
            self._database.execute(f"DELETE FROM {table}")

    def add_listed(self, entries: Iterable[Listed]) -> None:
        """An entry with 0 listings counts as listed without counting as a repeat."""
        self._database.connection.executemany(
            f"""INSERT INTO urls (url, state, found_by, listings, sitemap, alternates)
            VALUES (?1, {State.FOUND}, {FoundBy.SITEMAP}, max(1, ?2), ?3, ?4)
            ON CONFLICT (url) DO UPDATE SET listings = listings + ?2,
                sitemap = min(sitemap, excluded.sitemap),
                alternates = coalesce(max(alternates, ?4), alternates, ?4)""",
            (
                (entry.url, entry.listings, entry.sitemap, json.dumps(entry.alternates) if entry.alternates else None)
                for entry in entries
            ),
        )

    def listed(self, state: State = State.FOUND) -> Iterator[Listed]:
        rows = self._database.execute(
            "SELECT url, listings, sitemap, alternates FROM urls WHERE state = ? AND sitemap IS NOT NULL", state
        )
        return (Listed(url, listings, sitemap, read_alternates(named)) for url, listings, sitemap, named in rows)

    def add_found(self, found: Iterable[tuple[str, FoundBy]], hops: int) -> None:
        """A URL that was left out comes back in when it is a target, not when it is merely linked."""
        revived = f"state = {State.LEFT_OUT} AND excluded.found_by < {FoundBy.LINK}"
        self._database.connection.executemany(
            f"""INSERT INTO urls (url, state, found_by, hops) VALUES (?, {State.FOUND}, ?, {hops})
            ON CONFLICT (url) DO UPDATE SET found_by = min(found_by, excluded.found_by),
                hops = CASE WHEN {revived} THEN excluded.hops
                    WHEN state = {State.FOUND} THEN min(hops, excluded.hops) ELSE hops END,
                state = CASE WHEN {revived} THEN {State.FOUND} ELSE state END
            WHERE state IN ({State.FOUND}, {State.LEFT_OUT}) OR found_by > excluded.found_by""",
            found,
        )

    def set_state(self, urls: Iterable[str], state: State) -> None:
        self._database.connection.executemany(f"UPDATE urls SET state = {state} WHERE url = ?", zip(urls))

    def mark_done(self, url: str, shut_out: ShutOut) -> None:
        self._database.execute("UPDATE urls SET state = ?, shut_out = ? WHERE url = ?", State.DONE, int(shut_out), url)

    def urls(self, state: State, found_by: FoundBy | None = None) -> Iterator[str]:
        return self._database.column(
            "SELECT url FROM urls WHERE state = ? AND found_by = coalesce(?, found_by)", state, found_by
        )

    def left_out_listed(self) -> set[str]:
        states = f"{State.LEFT_OUT}, {State.OTHER_SHARD}, {State.FOUND}, {State.QUEUED}"
        return set(self._database.column(f"SELECT url FROM urls WHERE state IN ({states}) AND sitemap IS NOT NULL"))

    def not_audited(self) -> set[str]:
        return set(self._database.column("SELECT url FROM urls WHERE state NOT IN (?, ?)", State.DONE, State.FOREIGN))

    def count(self, *states: State) -> int:
        """Pages only: the soft-404 probes are not counted."""
        wanted = ", ".join(map(str, states))
        return int(
            self._database.value(f"SELECT count(*) FROM urls WHERE state IN ({wanted}) AND found_by < {FoundBy.PROBE}")
        )

    def has_pending(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM urls WHERE state IN (?, ?)", State.FOUND, State.QUEUED))

    def queue_found(self) -> int:
        return self._database.execute("UPDATE urls SET state = ? WHERE state = ?", State.QUEUED, State.FOUND).rowcount

    def queued(self, after_id: int, most: int) -> list[Pending]:
        rows = self._database.execute(
            """SELECT id, url, hops, found_by, headers FROM urls
            LEFT JOIN (SELECT url, headers FROM responses WHERE status = 200 AND failure IS NULL AND NOT is_rendered)
                USING (url)
            WHERE state = ? AND id > ? ORDER BY id LIMIT ?""",
            State.QUEUED,
            after_id,
            most,
        )
        return [
            Pending(number, url, hops, FoundBy(found_by), headers and json.loads(headers))
            for number, url, hops, found_by, headers in rows
        ]

    def listing_digest(self) -> str:
        digest = hashlib.sha256()
        for url in self._database.column("SELECT url FROM urls WHERE sitemap IS NOT NULL ORDER BY url"):
            digest.update(f"{url}\n".encode())
        return digest.hexdigest()

    def add_sitemap(self, url: str, is_whole: bool) -> None:
        self._database.execute("REPLACE INTO sitemaps VALUES (?, ?)", url, is_whole)

    def sitemaps(self) -> dict[str, bool]:
        """Whether each was read to its end."""
        return {url: bool(is_whole) for url, is_whole in self._database.execute("SELECT * FROM sitemaps")}

    def add_faults(self, faults: Iterable[ListingFault]) -> None:
        self._database.connection.executemany("INSERT OR IGNORE INTO listing_faults VALUES (?, ?, ?, ?)", faults)

    def faults(self) -> list[ListingFault]:
        return list(map(ListingFault._make, self._database.execute("SELECT * FROM listing_faults ORDER BY code, url")))


def read_alternates(stored: str | None) -> tuple[Alternate, ...]:
    return tuple(map(Alternate._make, json.loads(stored))) if stored else ()
