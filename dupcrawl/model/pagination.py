"""Recognises the pages of one list: URLs that are equal apart from a page number or an offset."""

import re
from collections.abc import Callable, Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from dupcrawl.model import urls
from dupcrawl.model.work import Progress, tracked

_PAGE_WORD = r"(?:page|pagina|seite|strona|sayfa|sida|stranica)"
_PAGE_PARAMETER = re.compile(
    rf"(?:[\w-]*[_-]|current|cur)?{_PAGE_WORD}(?:d|[_-]?(?:no|nr|num|number|index)|\[number\])?|pg|pagen_\d+",
    re.IGNORECASE,
)
_OFFSET_PARAMETER = re.compile(r"offset|start(?:[_-]?(?:index|at|row))?|skip|limitstart|page\[offset\]", re.IGNORECASE)
_PAGE_FOLDER = re.compile(rf"/{_PAGE_WORD}/(\d{{1,6}})(?:/|\.html?)?$", re.IGNORECASE)
_PAGE_NAME = re.compile(rf"[/_-]{_PAGE_WORD}[_-]?(\d{{1,6}})(?:/|\.html?)?$", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"/(\d{1,4})/?$")
# Shown with the page number, and left off page 1.
_PAGE_SIZE = frozenset({"limit", "per_page", "perpage", "pagesize", "page_size", "sz"})


class _Proof(Enum):
    """What it takes to believe that a number in a URL counts pages."""

    NONE = auto()
    NEIGHBOUR = auto()
    """rel=prev or rel=next between consecutive numbers; or a number 2 beside a page without a number."""
    NEIGHBOUR_OR_LIST = auto()
    """That, or a page at the same URL without the number."""
    FIRST_STEP = auto()
    """rel=prev or rel=next between number 2 and the URL without a number. Posts with ids have no such link."""


_NUMBER_IN_PATH = (
    (_PAGE_FOLDER, _Proof.NONE),
    (_PAGE_NAME, _Proof.NEIGHBOUR_OR_LIST),
    (_BARE_NUMBER, _Proof.FIRST_STEP),
)


class Position(NamedTuple):
    list_key: str
    number: int
    """Counted from 1; 0 for the URL without a number."""

    @property
    def is_first(self) -> bool:
        return self.number <= 1


def in_one_list(one: Position | None, other: Position | None) -> bool:
    """Two spellings of page 2 are not two pages of the list, and page 1 is the list itself."""
    if one is None or other is None or one.list_key != other.list_key:
        return False
    return max(1, one.number) != max(1, other.number)


def counts_pages(parameter: str) -> bool:
    return parameter == "p" or bool(_PAGE_PARAMETER.fullmatch(parameter) or _OFFSET_PARAMETER.fullmatch(parameter))


class _Numbered(NamedTuple):
    list_key: str
    number: int
    proof: _Proof


def list_positions(
    pages: Iterable[str],
    targets: Iterable[str],
    neighbours_of: Callable[[str], Iterable[str] | None],
    progress: Progress,
) -> dict[str, Position]:
    """The place of every page, and of every canonical target, that is part of a paginated list.

    `neighbours_of` gives a page's rel=prev and rel=next, and None for a URL that is only a target.
    """
    candidates = _in_numbered_lists([*pages, *targets], progress)
    unnumbered, linked, linked_from_first = set(), set(), set()
    for url, here in candidates.items():
        neighbours = neighbours_of(url)
        if neighbours is None:
            continue
        if not here.number:
            unnumbered.add(here.list_key)
        for there in map(_read, neighbours):
            low, high = sorted((here.number, there.number))
            if there.list_key == here.list_key and high - max(low, 1) == 1:
                linked.add(here.list_key)
                if low == 0:
                    linked_from_first.add(here.list_key)
    # Post ids do not start with the second.
    counted_up = {found.list_key for found in candidates.values() if found.number == 2} & unnumbered
    proven = {
        _Proof.NONE: {found.list_key for found in candidates.values()},
        _Proof.NEIGHBOUR: linked | counted_up,
        _Proof.NEIGHBOUR_OR_LIST: linked | {key for key in unnumbered if "/" in key},
        _Proof.FIRST_STEP: linked_from_first,
    }
    numbered = {url for url, found in candidates.items() if found.number and found.list_key in proven[found.proof]}
    real_lists = {candidates[url].list_key for url in numbered}
    return {
        url: Position(found.list_key, found.number)
        for url, found in candidates.items()
        if url in numbered or (not found.number and found.list_key in real_lists)
    }


def _in_numbered_lists(addresses: Collection[str], progress: Progress) -> dict[str, _Numbered]:
    """Read twice, so that nothing is held for the many URLs that belong to no list."""
    first_reading = tracked(progress, "Looking for lists", map(_read, addresses), len(addresses))
    lists = {found.list_key for found in first_reading if found.number}
    if not lists:
        return {}
    second_reading = tracked(progress, "Finding the pages of lists", map(_read, addresses), len(addresses))
    return {url: found for url, found in zip(addresses, second_reading, strict=True) if found.list_key in lists}


def _read(url: str) -> _Numbered:
    _, host, path, _ = urls.split(url)
    number, proof, others = 0, _Proof.NONE, []
    for name, value in urls.parameters(url):
        digits = value.isascii() and value.isdigit() and len(value) < 10
        if name.lower() in _PAGE_SIZE or urls.is_tracking(name):
            continue
        if digits and _PAGE_PARAMETER.fullmatch(name):
            number = max(1, int(value))
        elif digits and _OFFSET_PARAMETER.fullmatch(name):
            number = int(value) + 1
        elif digits and name == "p":
            number = max(1, int(value))
            proof = _Proof.FIRST_STEP if urls.without_index_file(path) == "/" else _Proof.NEIGHBOUR
        else:
            others.append(f"{name}={value}")
    if not number:
        for pattern, needed in _NUMBER_IN_PATH:
            if found := pattern.search(path):
                path, number, proof = path[: found.start()], max(1, int(found[1])), needed
                break
    key = host + urls.without_index_file(path).rstrip("/").removesuffix(".html")
    if others:
        key += f"?{'&'.join(sorted(others))}"
    return _Numbered(key, number, proof)
