"""Responses, and the readings and contents derived from them."""

import json
import sys
from collections.abc import Iterator
from typing import NamedTuple

from dupcrawl.model.page import FoundBy, Page, ShutOut
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.signals import Alternate, Signals
from dupcrawl.model.text import Content, Reading
from dupcrawl.model.words import count_words
from dupcrawl.store.database import Database
from dupcrawl.store.frontier import State, read_alternates
from dupcrawl.store.packing import pack, unpack

_DONE = f"state = {State.DONE}"
_FOREIGN = Signals(Outcome.FOREIGN)
_PAGE_TABLES = ("responses", "readings", "contents")


class Outline(NamedTuple):
    """What template learning needs of a page."""

    url: str
    keys: bytes
    all_words: int
    left_out: bytes


class Pages:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put_response(self, response: Response, html_hash: str | None) -> None:
        self._database.execute(
            "REPLACE INTO responses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            response.url,
            response.status,
            json.dumps(response.headers),
            response.failure,
            response.detail,
            response.size,
            html_hash,
            response.rendered is not None,
            pack(response.body),
            response.rendered and pack(response.rendered),
        )

    def put_reading(self, url: str, recipe: str, reading: Reading) -> None:
        signals, blocks, links = reading
        texts = (pack(text.encode()) for text in (blocks.words, blocks.text, "\n".join(links)))
        self._database.execute(
            "REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(url, recipe, signals.to_json(), count_words(blocks.words), blocks.keys, *texts),
        )

    def put_content(self, url: str, content: Content) -> None:
        self._database.execute(
            "REPLACE INTO contents VALUES (?, ?, ?, ?, ?, ?)",
            *(url, content.hash, content.words, content.text_bytes, content.signature, content.left_out),
        )

    def response(self, url: str) -> Response | None:
        row = self._database.execute(
            "SELECT status, headers, size, failure, detail, body, rendered FROM responses WHERE url = ?", url
        ).fetchone()
        if row is None:
            return None
        status, headers, size, failure, detail, body, rendered = row
        failure, rendered = failure and Outcome(failure), rendered and unpack(rendered)
        return Response(url, status, json.loads(headers), unpack(body), size, failure, detail, rendered)

    def signals_and_links(self, url: str, recipe: str) -> Reading | None:
        """The stored reading without its text, if it was made by this recipe."""
        row = self._database.execute(
            "SELECT signals, links FROM readings WHERE url = ? AND recipe = ?", url, recipe
        ).fetchone()
        return row and Reading(Signals.from_json(row[0]), links=tuple(unpack(row[1]).decode().split()))

    def read_by_another_recipe(self, recipe: str) -> list[str]:
        return list(
            self._database.column(
                f"SELECT url FROM urls LEFT JOIN readings USING (url) WHERE {_DONE} AND recipe IS NOT ?", recipe
            )
        )

    def outlines(self) -> Iterator[Outline]:
        return map(
            Outline._make,
            self._database.execute(
                f"""SELECT url, keys, all_words, left_out FROM urls JOIN readings USING (url) JOIN contents USING (url)
                WHERE {_DONE} AND all_words > 0"""
            ),
        )

    def signature(self, url: str) -> bytes:
        return bytes(self._database.value("SELECT signature FROM contents WHERE url = ?", url))

    def links(self) -> Iterator[tuple[str, list[str]]]:
        rows = self._database.execute(f"SELECT url, links FROM urls JOIN readings USING (url) WHERE {_DONE}")
        return ((url, unpack(links).decode().split()) for url, links in rows if links)

    def all(self) -> Iterator[Page]:
        """Every URL of the run that has an outcome, the probes too, sorted by URL."""
        rows = self._database.execute(
            f"""SELECT url, state, found_by, listings, sitemap, alternates, shut_out,
                status, size, is_rendered, html_hash, signals, hash, contents.words, text_bytes
            FROM urls LEFT JOIN responses USING (url) LEFT JOIN readings USING (url) LEFT JOIN contents USING (url)
            WHERE +state IN ({State.DONE}, {State.FOREIGN}) ORDER BY url"""
        )
        shared: dict[Alternate, Alternate] = {}
        for url, state, found_by, listings, sitemap, listed_alternates, shut_out, *answer in rows:
            url, sitemap = sys.intern(url), sitemap and sys.intern(sitemap)
            if state == State.FOREIGN:
                yield Page(url, _FOREIGN, None, FoundBy(found_by), listings, sitemap)
                continue
            status, size, rendered, html_hash, stored_signals, *content = answer
            signals = Signals.from_json(stored_signals)
            if signals.alternates or listed_alternates:
                named = dict.fromkeys(signals.alternates + read_alternates(listed_alternates))
                signals = signals._replace(alternates=tuple(shared.setdefault(one, one) for one in named))
            place = (FoundBy(found_by), listings, sitemap, ShutOut(shut_out))
            yield Page(url, signals, status, *place, size, bool(rendered), html_hash, *content)

    def forget_all(self) -> None:
        for table in _PAGE_TABLES:
            self._database.execute(f"DELETE FROM {table}")

    def forget_unused(self) -> None:
        """Drops the pages that have left the site. Those only left out this time stay, for the next full run."""
        for table in _PAGE_TABLES:
            self._database.execute(
                f"DELETE FROM {table} WHERE url IN (SELECT url FROM {table} EXCEPT SELECT url FROM urls)"
            )
