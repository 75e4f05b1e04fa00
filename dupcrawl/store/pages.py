"""Responses, and the readings and contents derived from them. A page is known by the response that the run goes by."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from dupcrawl.model.ids import PageId
from dupcrawl.model.page import FoundBy, Page, Purpose, ShutOut
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.signals import Alternate, Signals
from dupcrawl.model.text import SIGNATURE_BYTES, Content, PageLinks, Reading
from dupcrawl.store.database import Database
from dupcrawl.store.frontier import HAS_A_ROW, OF_THIS_SOURCE, WITH_URLS, State, read_alternates
from dupcrawl.store.packing import SOURCE, pack

_DONE = f"state = {State.DONE}"
_FOREIGN = Signals(Outcome.FOREIGN)
_NEWEST = f"(SELECT max(id) FROM responses WHERE page = ?1 AND {OF_THIS_SOURCE})"
_BY_URL = "urls CROSS JOIN frontier ON frontier.page = urls.id"
"""In this order SQLite walks the index of URLs, and so need not sort."""
_HAS_AN_OUTCOME = f"+state IN ({State.DONE}, {State.FOREIGN})"
_LANGUAGE = f"CAST(substr(signature, {SIGNATURE_BYTES + 1}) AS TEXT)"
"""A text's language follows its signature, after a space, so the two are always of the same words."""
_PAGES = f"""SELECT urls.id, url, state, found_by, listings, sitemap, alternates, shut_out,
        status, size, is_rendered, html_hash, signals, hash, contents.words, text_bytes, {_LANGUAGE}
    FROM {_BY_URL} LEFT JOIN responses ON responses.id = frontier.response
        LEFT JOIN readings USING (response) LEFT JOIN contents USING (response)
    WHERE {_HAS_AN_OUTCOME}"""


class BlockKeys(NamedTuple):
    """A page's blocks without their text."""

    page: PageId
    keys: bytes
    all_words: int
    left_out: bytes | None
    """What its content was made without. None while that is missing or not signed."""


class Pages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._now = datetime.now(UTC).isoformat(timespec="seconds")
        # The pages of one hreflang set all name the same alternates.
        self._alternates: dict[Alternate, Alternate] = {}

    def put_response(
        self, page: PageId, run: int, response: Response, html_hash: str | None, is_provisional: bool = False
    ) -> None:
        """It takes the place of the page's earlier one; a provisional one only when the run gets a verdict."""
        self._database.execute(
            f"DELETE FROM responses WHERE page = ? AND {OF_THIS_SOURCE} AND (run = ? OR NOT ?)",
            *(page, run, is_provisional),
        )
        bodies = self._database.bodies
        if html_hash:
            bodies.learn_from(response.body)
        self._database.execute(
            "INSERT INTO responses VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            page,
            run,
            response.status,
            json.dumps(response.headers),
            response.failure,
            response.detail,
            response.size,
            html_hash,
            response.rendered is not None,
            response.is_cut,
            bodies.dictionary,
            bodies.pack(response.body),
            response.rendered and bodies.pack(response.rendered),
        )

    def put_reading(self, page: PageId, recipe: str, reading: Reading) -> None:
        signals, blocks, links = reading
        sql = f"SELECT {SOURCE}, dictionary FROM responses WHERE id = {_NEWEST}"
        source, dictionary = self._database.execute(sql, page).fetchone()
        text = blocks.text.encode()
        texts = (
            pack(blocks.words.encode(), after=text if dictionary else b""),
            pack(text, after=self._database.bodies.unpack(source)),
            self._database.bodies.pack_links(links.to_text().encode(), dictionary),
        )
        self._database.execute(
            f"REPLACE INTO readings VALUES ({_NEWEST}, ?, ?, ?, ?, ?, ?, ?)",
            *(page, recipe, signals.to_json(), blocks.word_count, blocks.keys, *texts),
        )

    def put_content(self, page: PageId, content: Content) -> None:
        signed = content.signature if content.language is None else content.signature + f" {content.language}".encode()
        self._database.execute(
            f"REPLACE INTO contents VALUES ({_NEWEST}, ?, ?, ?, ?, ?)",
            *(page, content.hash, content.words, content.text_bytes, signed, content.left_out),
        )

    def response(self, page: PageId) -> Response | None:
        row = self._database.execute(
            f"""SELECT url, status, headers, size, failure, detail, body, rendered
            FROM responses JOIN urls ON urls.id = page WHERE responses.id = {_NEWEST}""",
            page,
        ).fetchone()
        if row is None:
            return None
        url, status, headers, size, failure, detail, body, rendered = row
        body, rendered = (packed and self._database.bodies.unpack(packed) for packed in (body, rendered))
        return Response(url, status, json.loads(headers), body, size, failure and Outcome(failure), detail, rendered)

    def signals_and_links(self, page: PageId, recipe: str) -> Reading | None:
        """The stored reading without its text, if it was made by this recipe."""
        sql = f"SELECT signals, links FROM readings WHERE response = {_NEWEST} AND recipe = ?"
        row = self._database.execute(sql, page, recipe).fetchone()
        if row is None:
            return None
        return Reading(Signals.from_json(row[0]), links=self._links_in(row[1]))

    def content(self, page: PageId) -> Content:
        columns = f"hash, words, text_bytes, left_out, signature, {_LANGUAGE}"
        sql = f"SELECT {columns} FROM contents WHERE response = {_NEWEST}"
        digest, words, text_bytes, left_out, signed, language = self._database.execute(sql, page).fetchone()
        return Content(digest, words, text_bytes, left_out, signed[:SIGNATURE_BYTES], _language_in(language))

    def read_by_another_recipe(self, recipe: str) -> list[PageId]:
        sql = f"SELECT page FROM frontier LEFT JOIN readings USING (response) WHERE {_DONE} AND recipe IS NOT ?"
        return list(self._database.column(sql, recipe))

    def unreadable(self) -> list[tuple[PageId, Signals]]:
        sql = f"SELECT page, signals FROM frontier JOIN readings USING (response) WHERE {_DONE} AND signals LIKE ?"
        rows = self._database.execute(sql, f'["{Outcome.UNREADABLE}"%')
        return [(page, Signals.from_json(signals)) for page, signals in rows]

    def without_a_language(self) -> list[PageId]:
        """Gives the pages that are signed although their language was put off."""
        tables, wanted = "frontier JOIN contents USING (response)", f"length(signature) = {SIGNATURE_BYTES}"
        return list(self._database.column(f"SELECT page FROM {tables} WHERE {_DONE} AND {wanted}"))

    def block_keys(self) -> Iterator[BlockKeys]:
        """Of every page that has text, and of the probes for soft 404s."""
        rows = self._database.execute(
            f"""SELECT page, keys, all_words, CASE WHEN contents.words = 0 OR length(signature) THEN left_out END
            FROM frontier JOIN readings USING (response) JOIN contents USING (response)
            WHERE {_DONE} AND all_words > 0 AND purpose != {Purpose.VARIANT}"""
        )
        return map(BlockKeys._make, rows)

    def signals_with_keys(self) -> Iterator[tuple[str, Signals, BlockKeys]]:
        """Those that the template is learned from, each with its URL and signals, sorted by URL."""
        rows = self._database.execute(
            f"""SELECT url, signals, page, keys, all_words FROM {_BY_URL} JOIN readings USING (response)
            WHERE +{_DONE} AND all_words > 0 AND purpose != {Purpose.VARIANT} ORDER BY url"""
        )
        for url, signals, page, keys, all_words in rows:
            yield url, Signals.from_json(signals), BlockKeys(page, keys, all_words, None)

    def keys_by_url(self) -> Iterator[tuple[str, bytes]]:
        """Empty for what does not answer 200."""
        return self._database.execute(
            f"""SELECT url, CASE status WHEN 200 THEN keys ELSE x'' END FROM {WITH_URLS}
            JOIN readings USING (response) JOIN responses ON responses.id = response WHERE {_DONE}"""
        )

    def links(self) -> Iterator[tuple[PageId, list[str]]]:
        rows = self._database.execute(f"SELECT page, links FROM frontier JOIN readings USING (response) WHERE {_DONE}")
        return ((page, self._all_of(links)) for page, links in rows if links)

    def links_with_boxes(self) -> Iterator[tuple[PageId, PageLinks, bytes]]:
        """Each page's links, and the `left_out` that tells which of its boxes are the site's."""
        tables = "frontier JOIN readings USING (response) LEFT JOIN contents USING (response)"
        for page, links, left_out in self._database.execute(
            f"SELECT page, links, left_out FROM {tables} WHERE {_DONE}"
        ):
            if links:
                yield page, self._links_in(links), left_out or b""

    def links_with_a_query(self) -> Iterator[str]:
        """Once for each page that has them."""
        sql = f"SELECT links FROM frontier JOIN readings USING (response) WHERE {_DONE} AND {HAS_A_ROW}"
        for links in map(self._database.bodies.unpack, self._database.column(sql)):
            if b"?" in links:
                yield from (link for link in links.decode().split() if "?" in link)

    def links_of(self, page: PageId) -> list[str]:
        links = self._database.value("SELECT links FROM frontier JOIN readings USING (response) WHERE page = ?", page)
        return self._all_of(links)

    def urls(self) -> Iterator[str]:
        """Of every page that has a row, sorted."""
        return self._database.column(f"SELECT url FROM {_BY_URL} WHERE {_HAS_AN_OUTCOME} AND {HAS_A_ROW} ORDER BY url")

    def starting_at(self, url: str) -> Iterator[Page]:
        """Those pages, from this URL on."""
        return map(self._page, self._database.execute(f"{_PAGES} AND {HAS_A_ROW} AND url >= ? ORDER BY url", url))

    def short_or_unreal(self, words: int, others: Iterable[PageId]) -> Iterator[Page]:
        """Of the pages with a row, gives those with fewer words, those that are no real pages, and the `others`."""
        wanted = "(contents.words < ? OR signals NOT LIKE ? OR urls.id IN (SELECT value FROM json_each(?)))"
        given = (words, f'["{Outcome.PAGE}"%', json.dumps(list(others)))
        return map(self._page, self._database.execute(f"{_PAGES} AND {HAS_A_ROW} AND {wanted}", *given))

    def get(self, page: PageId) -> Page:
        return self._page(self._database.execute(f"{_PAGES} AND urls.id = ?", page).fetchone())

    def probes(self, purpose: Purpose) -> list[Page]:
        sql = f"SELECT page FROM {WITH_URLS} WHERE {_DONE} AND purpose = ? ORDER BY url"
        return list(map(self.get, self._database.column(sql, purpose)))

    def from_history(self) -> list[Page]:
        sql = f"SELECT page FROM frontier WHERE {_DONE} AND found_by = {FoundBy.HISTORY}"
        return list(map(self.get, self._database.column(sql)))

    def forget_other_previews(self, fetch_from: str) -> None:
        self._database.execute(
            "DELETE FROM responses WHERE run IN (SELECT number FROM runs WHERE fetch_from != ?)", fetch_from
        )

    def settle_provisional(self, do_they_stand: bool) -> None:
        """Of a page's provisional response and its earlier one, one goes."""
        self._database.execute(
            f"""DELETE FROM responses WHERE id IN (
                SELECT {"min" if do_they_stand else "max"}(id) FROM responses
                WHERE page IN (SELECT page FROM responses GROUP BY page HAVING count(*) > 1) AND {OF_THIS_SOURCE}
                GROUP BY page HAVING count(*) > 1)"""
        )

    def forget_unused(self) -> None:
        """Drops the pages that have left the site. Those only left out this time stay, for the next full run."""
        self._database.execute(
            f"""DELETE FROM responses WHERE page IN (SELECT page FROM responses EXCEPT SELECT page FROM frontier)
            AND {OF_THIS_SOURCE}"""
        )
        self._database.execute(
            "DELETE FROM dictionaries WHERE id NOT IN (SELECT dictionary FROM responses WHERE dictionary IS NOT NULL)"
        )

    def _links_in(self, packed: bytes) -> PageLinks:
        return PageLinks.from_text(self._database.bodies.unpack(packed).decode())

    def _all_of(self, packed: bytes) -> list[str]:
        links = self._links_in(packed)
        return [*links.followed, *links.nofollow]

    def _page(self, row: Sequence[Any]) -> Page:
        page, url, state, found_by, listings, sitemap, listed_alternates, shut_out = row[:8]
        url, sitemap = sys.intern(url), sitemap and sys.intern(sitemap)
        if state == State.FOREIGN:
            return Page(page, url, _FOREIGN, None, FoundBy(found_by), listings, sitemap)
        status, size, rendered, html_hash, stored_signals, digest, words, text_bytes, language = row[8:]
        signals = Signals.from_json(stored_signals).as_of(self._now)
        if signals.alternates or listed_alternates:
            named = dict.fromkeys(signals.alternates + read_alternates(listed_alternates))
            signals = signals._replace(alternates=tuple(self._alternates.setdefault(one, one) for one in named))
        listing = (FoundBy(found_by), listings, sitemap, ShutOut(shut_out))
        content = (digest, words, text_bytes, _language_in(language))
        return Page(page, url, signals, status, *listing, size, bool(rendered), html_hash, *content)


def _language_in(stored: str | None) -> str | None:
    return sys.intern(stored[1:]) if stored else None
