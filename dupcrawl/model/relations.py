"""How two pages are related by what they declare, whatever their text."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from dupcrawl.model import urls
from dupcrawl.model.page import Page
from dupcrawl.model.pagination import Position, in_one_list, list_positions

_NONE: frozenset[str] = frozenset()


class Expected(StrEnum):
    CANONICALISED = "canonicalised"
    TRACKING_PARAMETERS = "tracking_parameters"
    PAGINATION = "pagination"
    ALTERNATES = "alternates"


class Ties(NamedTuple):
    """What can keep a page from joining a near match."""

    url: str
    position: Position | None
    alternates: frozenset[str]
    canonical: "Ties | None" = None
    """A canonicalised variant stands for its original. Else it would join the pages that the original keeps apart."""

    def shared_with(self, other: "Ties") -> Expected | None:
        if in_one_list(self.position, other.position):
            return Expected.PAGINATION
        if other.url in self.alternates and self.url in other.alternates:
            return Expected.ALTERNATES
        ours, theirs = self.canonical or self, other.canonical or other
        is_other_pair = (self.canonical or other.canonical) and ours.url != theirs.url
        return ours.shared_with(theirs) if is_other_pair else None

    def keeps_apart_from(self, other: "Ties") -> bool:
        return self.shared_with(other) is not None


def joining_pair(ours: Sequence[Ties], theirs: Sequence[Ties]) -> tuple[str, str] | None:
    """Two pages, one from each side, whose near match joins a cluster."""
    return next(((one.url, other.url) for one in ours for other in theirs if not one.keeps_apart_from(other)), None)


class Relations:
    def __init__(self, pages: Mapping[str, Page]) -> None:
        self._pages = pages
        self.positions = list_positions(pages)
        self._languages: dict[str, set[str]] = {}
        self._alternates: dict[str, frozenset[str]] = {}
        # The pages of one hreflang set all name the same URLs, so they share one object.
        shared: dict[frozenset[str], frozenset[str]] = {}
        for url, page in pages.items():
            if page.signals.alternates:
                named = frozenset(alternate.url for alternate in page.signals.alternates)
                self._alternates[url] = shared.setdefault(named, named)
        for hreflang, url in {alternate for page in pages.values() for alternate in page.signals.alternates}:
            languages = self._languages.setdefault(url, set())
            if hreflang != "x-default":
                languages.add(hreflang.partition("-")[0])

    def alternates_of(self, url: str) -> frozenset[str]:
        """The URLs that this page names with hreflang."""
        return self._alternates.get(url, _NONE)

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

    def in_one_list(self, one: str, other: str) -> bool:
        return in_one_list(self.positions.get(one), self.positions.get(other))

    def expected(self, one: str, other: str) -> Expected | None:
        """Why it is no surprise that these two pages are alike."""
        if (self.positions or self._alternates) and (tie := self.ties(one).shared_with(self.ties(other))):
            return tie
        ours, theirs = self._pages[one].canonicalised_to, self._pages[other].canonicalised_to
        if ours == other or theirs == one or (ours is not None and ours == theirs):
            return Expected.CANONICALISED
        return Expected.TRACKING_PARAMETERS if _differ_by_tracking(one, other) else None

    def ties(self, url: str) -> Ties:
        target = self._pages[url].canonicalised_to
        original = Ties(target, self.positions.get(target), self.alternates_of(target)) if target else None
        return Ties(url, self.positions.get(url), self.alternates_of(url), original)


def _differ_by_tracking(one: str, other: str) -> bool:
    return ("?" in one or "?" in other) and urls.without_tracking(one) == urls.without_tracking(other)
