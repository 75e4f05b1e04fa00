"""How the paths of two pages differ, where they are more than spellings of one address."""

import re
from functools import lru_cache
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.urls.queries import picks_a_page

_MOST_EXTRA_FOLDERS = 4
_EXTENSION = re.compile(r"\.(?:html?|php|aspx?|jsp)$")
_COPY_ENDING = re.compile(r"[-_](?:\d|(?:copy|kopie|copie|copia|duplicate|clone)(?:[-_]?\d+)?)$|(?<=/)copy[-_]of[-_]")
_STALE = r"(?:old|alt|test|te?mp|bak|backup|draft)"
_SET_ASIDE = re.compile(rf"[-_]{_STALE}\d?(?=(?:\.\w+)?$)|(?<=/){_STALE}[-_/]")
_ID_FOLDER = re.compile(r"/(?:\d+|[0-9a-f]{8}-?[0-9a-f-]{24,28})(?=/|$)")
_YEAR_FOLDER = re.compile(r"/(?:19|20)\d\d/")
_ROUTE_PARAMETERS = ("route", "r", "option", "controller", "main_page")


class PathDifference(NamedTuple):
    """The folders that both paths begin with, those of each alone, and those that both end with."""

    before: list[str]
    ours: list[str]
    theirs: list[str]
    after: list[str]

    @property
    def ending(self) -> str | None:
        """What one path's last part adds to the other's, such as `.html` or `-2`."""
        if self.after or len(self.ours) != 1 or len(self.theirs) != 1:
            return None
        short, long = sorted(self.ours + self.theirs, key=len)
        added = long.removeprefix(short)
        return added if added != long and added[:1] in ".-_" else None

    @property
    def adds_folders(self) -> bool:
        """Whether one path is the other with a few more folders."""
        return bool(self.ours) != bool(self.theirs) and len(self.ours + self.theirs) <= _MOST_EXTRA_FOLDERS


def compare_paths(url: str, other: str) -> PathDifference:
    ours, theirs = (urls.without_index_file(urls.split(one).path).strip("/").split("/") for one in (url, other))
    ours, theirs = ([] if parts == [""] else parts for parts in (ours, theirs))
    start = _common_length(ours, theirs)
    shared_end = _common_length(ours[start:][::-1], theirs[start:][::-1])
    our_end, their_end = len(ours) - shared_end, len(theirs) - shared_end
    return PathDifference(ours[:start], ours[start:our_end], theirs[start:their_end], ours[our_end:])


def slug_of(url: str) -> str:
    """The last part of the path, without a page's file extension."""
    return _EXTENSION.sub("", urls.address_of(url).partition("/")[2].rpartition("/")[2])


def adds_to(url: str, other: str) -> bool:
    """Whether `url` is `other` with folders or an ending added, which makes `other` the plain one of the two."""
    paths = compare_paths(url, other)
    if (
        urls.host_key(url) != urls.host_key(other)
        or urls.parameters(other)
        or not (paths.before + paths.theirs + paths.after)
    ):
        return False
    # In /t/knots/12 beside /t/12, what is added is the page's name.
    if len(paths.after) == 1 and paths.after[0].isdigit() and paths.before:
        return False
    if paths.ending:
        return len(paths.ours[0]) > len(paths.theirs[0])
    return (paths.adds_folders and bool(paths.ours)) or original_of(url) == urls.address_of(other)


@lru_cache(4096)
def original_of(url: str) -> str | None:
    """The `address_of` of /walks for /walks-2 and /walks-copy, the slugs that a CMS gives a second record."""
    address = urls.address_of(url)
    extension = _EXTENSION.search(address)
    original, found = _COPY_ENDING.subn("", _EXTENSION.sub("", address))
    return original + (extension[0] if extension else "") if found else None


def current_of(url: str) -> str | None:
    """The `address_of` of /about for /about-old and /test/about, which someone set aside."""
    current, found = _SET_ASIDE.subn("", urls.address_of(url))
    return current if found else None


def internal_route(url: str) -> str | None:
    """The pattern of a URL that finds its page by an id, such as `/node/*` or `/index.php?product_id=*`."""
    _, _, path, _ = urls.split(url)
    parameters = urls.parameters(url)
    routes = [f"{name}={value}" for name, value in parameters if name in _ROUTE_PARAMETERS]
    picks = [f"{name}=*" for name, _ in parameters if picks_a_page(name)]
    picks += [f"{name}=node/*" for name, value in parameters if name == "q" and value.startswith("node")]
    if routes or picks:
        return f"{path}?{(routes or picks)[0]}"
    found = _ID_FOLDER.search(path)
    return f"{path[: found.start()]}/*" if found and not _YEAR_FOLDER.match(path, found.start()) else None


def _common_length(ours: list[str], theirs: list[str]) -> int:
    for place, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one != other:
            return place
    return min(len(ours), len(theirs))
