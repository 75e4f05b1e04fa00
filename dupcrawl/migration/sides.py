"""One of the two audits, as far as a comparison needs it."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.audit.opening import open_to_read
from dupcrawl.audit.reading import site_to_read
from dupcrawl.extract.html.file_links import file_links
from dupcrawl.facts.duplicates.soft_404s import with_soft_404s
from dupcrawl.facts.duplicates.stand_ins import with_stand_ins
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.site_wide import as_judged
from dupcrawl.messages import migration as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import LISTS
from dupcrawl.model.page import Page, Purpose
from dupcrawl.model.response import Outcome
from dupcrawl.model.work import NO_PROGRESS, Progress, tracked
from dupcrawl.similarity.successors.profiles import read_profiles, share_in

NO_TEXT = -1

_NOT_THERE = (Outcome.FOREIGN, Outcome.BLOCKED)
_CONTENT = (Outcome.PAGE, Outcome.NOT_HTML, Outcome.NEEDS_JAVASCRIPT)
_MOST_OF_A_COPY = 0.7


class SidePage(NamedTuple):
    id: PageId
    url: str
    title: str
    heading: str
    text: int
    """Its place in `Side.texts`, or NO_TEXT."""
    words: int
    is_list: bool
    is_listed: bool

    @property
    def address(self) -> str:
        return urls.without_origin(self.url)


@dataclass(frozen=True)
class Side:
    site: Site
    pages: list[SidePage]
    """The indexable ones, sorted by URL."""
    texts: list[PageId]
    """A page for each distinct text."""
    hashes: dict[str, int]

    @cached_property
    def origin(self) -> str:
        return Counter(urls.origin_of(page.url) for page in self.pages).most_common(1)[0][0]

    @cached_property
    def home(self) -> str:
        return self.origin + self.site.record.base_path

    @cached_property
    def gaps(self) -> str | None:
        """Why it may lack pages."""
        site = self.site
        if site.record.truncated or site.options.shard or site.options.include or site.options.exclude:
            return say.ONLY_A_PART
        others = site.pages.where(~site.pages.columns["indexable"])
        unread = sum(not page.was_read and page.outcome not in _NOT_THERE for page in others)
        return say.could_not_read(unread) if unread else None

    @cached_property
    def links(self) -> set[str]:
        """The site's URLs that its pages link to, whether or not they were requested."""
        site, found = self.site, set()
        for _, links in site.store.pages.links():
            found.update(links)
        return {url for url in found if url in site.scope}

    @cached_property
    def linked_files(self) -> set[str]:
        site, found = self.site, set[str]()
        pages = site.pages.columns["id"][site.pages.is_html].tolist()
        for page in tracked(site.tools.progress, "Finding links to files", pages, len(pages)):
            response = site.store.pages.response(page)
            found |= file_links(response) if response else set()
        public = map(site.record.preview.public, found) if site.record.preview else found
        return {url for url in public if url in site.scope}

    def hidden_pages(self) -> Iterator[Page]:
        """The real pages that are not indexable."""
        columns = self.site.pages.columns
        return self.site.pages.where(columns["is_real"] & ~columns["indexable"])

    def of_pages(self, pages: Iterable[PageId]) -> "Side":
        """The side with these pages in place of its indexable ones."""
        table, chosen = self.site.pages, list(pages)
        if chosen == [page.id for page in self.pages]:
            return self
        side = Side(self.site, [], [], {})
        side.pages.extend(_side_page(page, side) for page in table.where(table.mask_of(chosen)))
        return side

    def page_with_text(self, content_hash: str | None) -> str | None:
        """The URL of an indexable page with this very text."""
        text = self.hashes.get(content_hash or "")
        return None if text is None else self.site.pages.url(self.texts[text])

    def is_copy(self, page: Page | None, original: Page | None) -> bool:
        """Whether the original holds most of the page's text. One that was not read is given the benefit."""
        if page is None or original is None or not (page.is_real and original.is_real):
            return page is not None
        if page.content_hash == original.content_hash:
            return True
        if not (page.content_hash and original.content_hash):
            return False
        ours, theirs = read_profiles([page.id, original.id], self.site.tools._replace(progress=NO_PROGRESS))
        return share_in(ours.runs, theirs.runs) >= _MOST_OF_A_COPY


def is_served(page: Page) -> bool:
    return page.status == 200 and page.outcome in _CONTENT


def is_file(page: Page) -> bool:
    return is_served(page) and (page.is_pdf or page.outcome is Outcome.NOT_HTML)


@contextlib.contextmanager
def open_side(folder: Path, progress: Progress) -> Iterator[Side]:
    store, record, options = open_to_read({"out": str(folder)}, progress)
    with contextlib.closing(store), store.plain_errors():
        if not record.listed or store.frontier.has_pending():
            raise AuditError(say.unfinished(folder))
        stored = site_to_read(store, record, options, progress)
        # A staging copy is noindex as a whole, and its pages count all the same.
        served = with_soft_404s(stored, store.pages.probes(Purpose.SOFT_404), stored.pages.everywhere)
        site = as_judged(with_stand_ins(served))
        side = Side(site, [], [], {})
        side.pages.extend(_side_page(page, side) for page in site.pages if page.indexable)
        if not side.pages:
            raise AuditError(say.no_indexable_page(folder))
        yield side


def _side_page(page: Page, side: Side) -> SidePage:
    signals, text = page.signals, NO_TEXT
    if page.is_real and page.content_hash:
        text = side.hashes.setdefault(page.content_hash, len(side.texts))
        if text == len(side.texts):
            side.texts.append(page.id)
    is_list = (signals.kind or signals.likely_kind) in LISTS
    labels = ((signals.title or "").casefold(), (signals.heading or "").casefold())
    return SidePage(page.id, page.url, *labels, text, page.words, is_list, page.in_sitemap)
