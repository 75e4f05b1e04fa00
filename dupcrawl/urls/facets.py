"""Splits a URL into a list's address and what is chosen on that list, by its query or by folders."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.urls.calendars import names_a_date
from dupcrawl.urls.kinds import NAMES_A_ROUTE
from dupcrawl.urls.pagination import counts_pages, split_page_folder
from dupcrawl.urls.queries import picks_a_page
from dupcrawl.urls.views import split_filter_folders

PAGE_FOLDER = "/page"
_ANY_FOLDER = "/*"
_NAMED_FOLDER = re.compile(r"([a-z]+)(?:[_=:-](.+))?", re.IGNORECASE)
_NAMES_IN_A_PATH = re.compile(r"(?:sort|order|colou?r|size|brand|price|view|material)(?:by|s)?", re.IGNORECASE)
_SORTS = re.compile(
    r"/?(?:\w+[_-])?(?:sort(?:ing|[_-]?(?:by|order|dir|field))?|order(?:[_-]?by|way|ing)?|dir|direction|asc|desc|srule)",
    re.IGNORECASE,
)
_BETWEEN_VALUES = re.compile(r"[,+~;]|%2C|%7C|%2B")

Facet = tuple[str, str]
"""A name and its value. The name of one in the path begins with a slash."""


class Faceted(NamedTuple):
    base: str
    """The list's address, without a slash or .html at its end."""
    facets: frozenset[Facet]

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.facets}

    @property
    def addresses(self) -> tuple[str, ...]:
        """Where the whole list may stand."""
        return self.base, f"{self.base}/", f"{self.base}.html"


def faceted(url: str) -> Faceted:
    address, number = split_page_folder(url.partition("?")[0])
    address, folders = split_filter_folders(address)
    facets = [*urls.parameters(url), *_of_folders(folders)]
    if number:
        facets.append((PAGE_FOLDER, number))
    return Faceted(address.rstrip("/").removesuffix(".html"), frozenset(facets))


def turns_the_page(facet: Facet) -> bool:
    name, value = facet
    return name == PAGE_FOLDER or (value.isdigit() and counts_pages(name))


def may_be_a_view(facet: Facet) -> bool:
    """What pages a list, names a record or a route, or holds a date is never taken for a view, whatever it shows."""
    name, _ = facet
    is_a_route = name != "view" and NAMES_A_ROUTE.fullmatch(name) is not None
    return not (turns_the_page(facet) or picks_a_page(name) or is_a_route or names_a_date(*facet))


def names_an_order(name: str) -> bool:
    return _SORTS.fullmatch(name) is not None


def parts_of(value: str) -> list[str]:
    """As in colour=red,blue, which may choose two values at once."""
    return _BETWEEN_VALUES.split(value)


def _of_folders(folders: list[str]) -> Iterator[Facet]:
    """Both /colour/red and /colour-red name their filter. Any other folder is a value of its own."""
    remaining = iter(folders)
    for folder in remaining:
        found = _NAMED_FOLDER.fullmatch(folder)
        if found and _NAMES_IN_A_PATH.fullmatch(found[1]):
            yield f"/{found[1]}", found[2] or next(remaining, "")
        elif folder not in ("f", "filter", "filters"):
            yield _ANY_FOLDER, folder
