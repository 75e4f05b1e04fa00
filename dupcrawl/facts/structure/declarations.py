"""How pages are related by what they declare, whatever their text.

A page may name a URL that was not audited, so the questions about languages and lists are asked by URL.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from dupcrawl import urls
from dupcrawl.facts.page_table import PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.lists import list_positions
from dupcrawl.model.hreflang_codes import X_DEFAULT
from dupcrawl.model.ids import PageId
from dupcrawl.model.signals import Alternate
from dupcrawl.model.ties import NO_PAGE, Expected, Ties
from dupcrawl.urls.pagination import Position, in_one_list


class _Named(NamedTuple):
    """What one page names with hreflang."""

    urls: frozenset[str] = frozenset()
    pages: frozenset[PageId] = frozenset()


_NOTHING = _Named()


@dataclass(frozen=True)
class Declarations(Fact):
    pages: PageTable
    canonical_of: Mapping[PageId, str]
    """For the pages that name another URL."""
    positions: Mapping[str, Position]
    _named: Mapping[str, _Named]
    _languages: Mapping[str, set[str]]

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages = site.pages
        canonicalised = pages.where(pages.columns["canonicalised"])
        canonical_of = {page.id: page.canonicalised_to or "" for page in canonicalised}

        def neighbours_of(url: str) -> tuple[str, ...] | None:
            page = pages.find(url)
            return page.signals.neighbours if page else None

        targets = {url for url in canonical_of.values() if url not in pages}
        positions = list_positions(pages.urls, targets, neighbours_of, site.tools.progress)
        return cls(pages, canonical_of, positions, *_hreflang(pages))

    def alternates_of(self, url: str) -> frozenset[str]:
        """The URLs that this page names with hreflang."""
        return self._named.get(url, _NOTHING).urls

    def are_alternates(self, one: str, other: str) -> bool:
        return other in self.alternates_of(one) and one in self.alternates_of(other)

    def is_named_by_hreflang(self, url: str) -> bool:
        return url in self._languages

    def languages_of(self, url: str) -> set[str]:
        """The languages, without regions, that hreflang gives this URL."""
        return self._languages.get(url, set())

    def differ_in_language(self, one: str, other: str) -> bool:
        ours, theirs = self.languages_of(one), self.languages_of(other)
        return bool(ours and theirs) and ours.isdisjoint(theirs)

    def list_of(self, url: str) -> str | None:
        position = self.positions.get(url)
        return position.list_key if position else None

    def share_a_list(self, one: str, other: str) -> bool:
        """As two of its pages, or as two URLs of one page."""
        return one in self.positions and self.list_of(one) == self.list_of(other)

    def in_one_list(self, one: str, other: str) -> bool:
        return in_one_list(self.positions.get(one), self.positions.get(other))

    def is_later_page(self, url: str) -> bool:
        return url in self.positions and not self.positions[url].is_first

    def expected(self, one: PageId, other: PageId) -> Expected | None:
        """Why it is no surprise that these two pages are alike."""
        if self.positions or self._named:
            tie = self.ties(one).shared_with(self.ties(other))
            if tie:
                return tie
        url, other_url = self.pages.url(one), self.pages.url(other)
        ours, theirs = self.canonical_of.get(one), self.canonical_of.get(other)
        if ours == other_url or theirs == url or (ours is not None and ours == theirs):
            return Expected.CANONICALISED
        if ("?" in url or "?" in other_url) and urls.without_tracking(url) == urls.without_tracking(other_url):
            return Expected.TRACKING_PARAMETERS
        return None

    def ties(self, page: PageId) -> Ties:
        original = None
        if page in self.canonical_of:
            target = self.canonical_of[page]
            original = self._ties(self.pages.id_of(target) or NO_PAGE, target, None)
        return self._ties(page, self.pages.url(page), original)

    def _ties(self, page: PageId, url: str, original: Ties | None) -> Ties:
        return Ties(page, self.positions.get(url), self._named.get(url, _NOTHING).pages, original)


def _hreflang(pages: PageTable) -> tuple[dict[str, _Named], dict[str, set[str]]]:
    named: dict[str, _Named] = {}
    alternates: set[Alternate] = set()
    # The pages of one hreflang set all name the same URLs, so they share one object.
    shared: dict[frozenset[str], _Named] = {}
    for page in pages.where(pages.columns["has_alternates"]):
        alternates.update(page.signals.alternates)
        targets = frozenset(alternate.url for alternate in page.signals.alternates)
        if targets not in shared:
            shared[targets] = _Named(targets, frozenset(filter(None, map(pages.id_of, targets))))
        named[page.url] = shared[targets]
    languages: dict[str, set[str]] = {}
    for alternate in alternates:
        its_languages = languages.setdefault(alternate.url, set())
        if alternate.code != X_DEFAULT:
            its_languages.add(alternate.code.partition("-")[0])
    return named, languages


@dataclass(frozen=True)
class OwnCodes(Fact):
    of_url: Mapping[str, tuple[str, ...]]
    """For the indexable pages. Without x-default, on which the pages of a set need not agree."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        columns = site.pages.columns
        of_url = {}
        shared: dict[tuple[str, ...], tuple[str, ...]] = {}
        for page in site.pages.where(columns["has_alternates"] & columns["indexable"]):
            codes = tuple(sorted({one.code for one in page.signals.alternates if one.url == page.url} - {X_DEFAULT}))
            of_url[page.url] = shared.setdefault(codes, codes)
        return cls(of_url)
