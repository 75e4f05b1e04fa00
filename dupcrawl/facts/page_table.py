"""A site's pages: a few NumPy columns for all of them, and whole pages from the store when they are asked for."""

import copy
import heapq
import sys
from array import array
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128_digest

from dupcrawl.model.ids import PageId
from dupcrawl.model.page import FoundBy, Page
from dupcrawl.model.work import NO_PROGRESS, Progress, tracked
from dupcrawl.store.pages import Pages
from dupcrawl.urls import without_origin

Mask = NDArray[np.bool_]
Change = Callable[[Page], Page]

NOWHERE = -1
PAGES_AT_HAND = 25_000
"""So many pages stay in memory, at about 1 KB each. The others are read again each time."""
_RECENT_PAGES = 1000
_COLUMNS = np.dtype(
    [
        ("id", "i4"),
        ("is_real", "?"),
        ("is_pdf", "?"),
        ("may_stand_in", "?"),
        ("indexable", "?"),
        ("noindex", "?"),
        ("redirects", "?"),
        ("canonicalised", "?"),
        ("has_alternates", "?"),
        ("from_history", "?"),
        ("listings", "i4"),
        ("words", "i4"),
        ("source", "O"),
        ("canonical", "i4"),  # The place of the page that it names, itself included, or NOWHERE.
        ("html", "S16"),  # Equal for pages with the same HTML.
        ("text", "S16"),  # Equal for pages with the same main text. A page without any has its `html` here.
    ]
)


class PageTable:
    """Sorted by URL. A page's place in that order is its row in `columns`, and is what results are sorted by."""

    def __init__(self, stored: Pages, without: Container[str] = (), progress: Progress = NO_PROGRESS) -> None:
        self._stored, self._without = stored, without
        self._read = lru_cache(_RECENT_PAGES)(stored.get)
        self._changes: tuple[tuple[Change, Mask], ...] = ()
        self.urls = [sys.intern(url) for url in stored.urls() if url not in without]
        self._place_of_url = {url: place for place, url in enumerate(self.urls)}
        pages = tracked(progress, "Opening the pages", self._starting_at(""), len(self.urls))
        self._at_hand = list(islice(pages, PAGES_AT_HAND))
        self.columns = np.fromiter(map(self._row, chain(self._at_hand, pages)), _COLUMNS, len(self.urls))
        # An array.array gives out single numbers several times faster than NumPy does.
        self._ids = array("i", self.columns["id"].tobytes())
        places = np.full(max(self._ids, default=0) + 1, NOWHERE, np.intc)
        places[self.columns["id"]] = np.arange(len(self.urls))
        self._place_of_id = array("i", places.tobytes())

    def __len__(self) -> int:
        return len(self.urls)

    def __iter__(self) -> Iterator[Page]:
        yield from self._at_hand
        first = len(self._at_hand)
        if first < len(self.urls):
            for place, page in enumerate(self._starting_at(self.urls[first]), first):
                yield self._changed(page, place)

    def __getitem__(self, page: PageId) -> Page:
        return self.at(self._place_of_id[page])

    def __contains__(self, url: str) -> bool:
        return url in self._place_of_url

    def at(self, place: int) -> Page:
        if place < len(self._at_hand):
            return self._at_hand[place]
        return self._changed(self._read(self.id_at(place)), place)

    def find(self, url: str | None) -> Page | None:
        place = self.place_of_url(url)
        return None if place == NOWHERE else self.at(place)

    def where(self, mask: Mask) -> Iterator[Page]:
        return map(self.at, np.flatnonzero(mask).tolist())

    def sample(self, mask: Mask, size: int) -> list[Page]:
        """Chosen by their URLs, so that mostly the same pages are chosen from run to run."""
        places = heapq.nsmallest(
            size, np.flatnonzero(mask).tolist(), key=lambda at: xxh3_128_digest(without_origin(self.urls[at]).encode())
        )
        return list(map(self.at, places))

    def url(self, page: PageId) -> str:
        return self.urls[self._place_of_id[page]]

    def source_of(self, url: str | None) -> str | None:
        place = self.place_of_url(url)
        return None if place == NOWHERE else cast(str | None, self.columns["source"][place])

    def place(self, page: PageId) -> int:
        return self._place_of_id[page]

    def place_of_url(self, url: str | None) -> int:
        return self._place_of_url.get(url or "", NOWHERE)

    def places_of_urls(self, urls: Iterable[str]) -> set[int]:
        """Of those that have a page."""
        return {self._place_of_url[url] for url in self._place_of_url.keys() & urls}

    def id_at(self, place: int) -> PageId:
        return PageId(self._ids[place])

    def id_of(self, url: str | None) -> PageId | None:
        place = self.place_of_url(url)
        return None if place == NOWHERE else self.id_at(place)

    @property
    def everywhere(self) -> Mask:
        return np.ones(len(self), bool)

    @property
    def is_html(self) -> Mask:
        """The real pages that are no PDFs."""
        mask: Mask = self.columns["is_real"] & ~self.columns["is_pdf"]
        return mask

    def mask_of(self, pages: Iterable[PageId]) -> Mask:
        mask = np.zeros(len(self), bool)
        mask[list(map(self.place, pages))] = True
        return mask

    def with_changes(self, change: Change, where: Mask) -> Self:
        """The same pages, with `change` applied to some. It must leave their ids and URLs alone."""
        table = copy.copy(self)
        table._changes = (*self._changes, (change, where))
        table._at_hand, table.columns = self._at_hand.copy(), self.columns.copy()
        for place in np.flatnonzero(where).tolist():
            page = change(self.at(place))
            table.columns[place] = self._row(page)
            if place < len(self._at_hand):
                table._at_hand[place] = page
        return table

    def _starting_at(self, url: str) -> Iterator[Page]:
        return (page for page in self._stored.starting_at(url) if page.url not in self._without)

    def _changed(self, page: Page, place: int) -> Page:
        for change, where in self._changes:
            if where[place]:
                page = change(page)
        return page

    def _row(self, page: Page) -> tuple[object, ...]:
        signals, html = page.signals, _html_identity(page)
        return (
            page.id,
            page.is_real,
            page.is_pdf,
            bool(signals.stand_in or signals.closes),
            page.indexable,
            bool(signals.noindex),
            bool(signals.redirect),
            bool(page.canonicalised_to),
            bool(signals.alternates),
            page.found_by is FoundBy.HISTORY,
            page.listings,
            page.words,
            page.source,
            self.place_of_url(signals.canonical),
            xxh3_128_digest(html.encode()),
            # Two pages that only show a picture are no copies for their equal caption.
            xxh3_128_digest((page.content_hash or html).encode(), signals.picture_key),
        )


def _html_identity(page: Page) -> str:
    """Identical shells say nothing, and a script can make different pages of any identical HTML."""
    served = page.signals.served
    if not page.html_hash or (served and served.is_shell):
        return page.url
    if served:
        return f"{page.html_hash} {page.content_hash}"
    return page.html_hash
