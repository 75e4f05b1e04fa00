"""Recognises the pages of one list: URLs that are equal apart from a page number or an offset."""

import re
from enum import Enum, auto
from typing import NamedTuple

from dupcrawl import urls

_PAGE_WORD = r"(?:page|pagina|seite|strona|sayfa|sida|stranica)"
_PAGE_PARAMETER = re.compile(
    rf"(?:[\w-]*[_-]|current|cur)?{_PAGE_WORD}(?:d|[_-]?(?:no|nr|num|number|index)|\[number\])?|pg|pagen_\d+"
    r"|.+\[(?:current)?page\]|e-page-\w+",
    re.IGNORECASE,
)
_OFFSET_PARAMETER = re.compile(r"offset|start(?:[_-]?(?:index|at|row))?|skip|limitstart|page\[offset\]", re.IGNORECASE)
_PAGE_FOLDER = re.compile(rf"/{_PAGE_WORD}/(\d{{1,6}})(?:/|\.html?)?$", re.IGNORECASE)
_PAGE_NAME = re.compile(rf"[/_-]{_PAGE_WORD}[_-]?(\d{{1,6}})(?:/|\.html?)?$", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"/(\d{1,4})/?$")
# Shown with the page number, and left off page 1.
_PAGE_SIZE = frozenset({"limit", "per_page", "perpage", "pagesize", "page_size", "sz"})


class Proof(Enum):
    """What it takes to believe that a number in a URL counts pages."""

    NONE = auto()
    NEIGHBOUR = auto()
    """rel=prev or rel=next between consecutive numbers; or a number 2 beside a page without a number."""
    NEIGHBOUR_OR_LIST = auto()
    """That, or a page at the same URL without the number."""
    FIRST_STEP = auto()
    """rel=prev or rel=next between number 2 and the URL without a number. Posts with ids have no such link."""


_NUMBER_IN_PATH = (
    (_PAGE_FOLDER, Proof.NONE),
    (_PAGE_NAME, Proof.NEIGHBOUR_OR_LIST),
    (_BARE_NUMBER, Proof.FIRST_STEP),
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


def split_page_folder(address: str) -> tuple[str, str]:
    """/shop/page/2 is /shop and 2. The number is empty if there is none."""
    found = _PAGE_FOLDER.search(address)
    return (address[: found.start()], found[1]) if found else (address, "")


class Numbered(NamedTuple):
    list_key: str
    number: int
    proof: Proof


def read_number(url: str) -> Numbered:
    _, host, path, _ = urls.split(url)
    number, proof, others = 0, Proof.NONE, []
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
            proof = Proof.FIRST_STEP if urls.without_index_file(path) == "/" else Proof.NEIGHBOUR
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
    return Numbered(key, number, proof)
