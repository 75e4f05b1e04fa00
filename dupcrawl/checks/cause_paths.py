"""Names the difference between the paths of two duplicates."""

import re
from typing import NamedTuple

from dupcrawl.model import urls
from dupcrawl.model.locales import is_locale

_MOST_EXTRA_FOLDERS = 2
_MAY_BE_LOCAL = re.compile(r"/\w\w(?:[-_]\w{2,4})?/")


class Cause(NamedTuple):
    text: str
    fix: str


class PathCause(NamedTuple):
    cause: Cause
    wider: Cause | None = None
    """The same with a wildcard, for when a folder's name differs from page to page."""
    folders: tuple[str, ...] = ()
    """For pages of one name in parallel folders: those folders."""


def by_path(url: str, other: str, is_copy: bool) -> PathCause | None:
    if urls.host_key(url) != urls.host_key(other):
        first, second = sorted(map(urls.host_key, (url, other)))
        fix = "redirect or canonicalise one host to the other"
        return PathCause(Cause(f"the same pages on {first} and {second}", fix))
    ours, theirs = (urls.without_index_file(urls.split(one).path).strip("/").split("/") for one in (url, other))
    before = _common_length(ours, theirs)
    after = _common_length(ours[before:][::-1], theirs[before:][::-1])
    only_ours, only_theirs = ours[before : len(ours) - after], theirs[before : len(theirs) - after]
    differing = only_ours + only_theirs
    if bool(only_ours) != bool(only_theirs) and len(differing) <= _MOST_EXTRA_FOLDERS:
        place = "prefix" if before == 0 else "part" if after else "ending"
        fix = "point their canonical at the URL without it" if only_ours else "redirect the URLs without it"
        exact, wild = ("/".join(folders) for folders in (differing, [*differing[:-1], "*"]))
        return PathCause(Cause(f"the path {place} `/{exact}/`", fix), Cause(f"the path {place} `/{wild}/`", fix))
    if after and only_ours and only_theirs:
        return PathCause(_in_parallel_folders("/".join(["", *ours[:before], ""]), differing), folders=tuple(differing))
    if is_copy and len(only_ours) == len(only_theirs) == 1:
        short, long = sorted(differing, key=len)
        if long.startswith(short) and (ending := long[len(short) :])[:1] in ".-_":
            fix = "redirect one form to the other"
            return PathCause(Cause(f"the URL ending `{ending}`", fix), Cause(f"the URL ending `{ending[:1]}*`", fix))
    return None


def are_local_versions(url: str, other: str) -> bool:
    """Whether two pages differ only by a country or language folder, with or without hreflang."""
    if not _MAY_BE_LOCAL.search(url) or not _MAY_BE_LOCAL.search(other):
        return False
    path = by_path(url, other, is_copy=False)
    return bool(path and path.folders and all(map(is_locale, path.folders)))


def _in_parallel_folders(parent: str, folders: list[str]) -> Cause:
    if all(map(is_locale, folders)):
        fix = "link the pages with hreflang, and translate those that are meant for another language"
        return Cause(f"the same text in several country or language folders of `{parent}`", fix)
    fix = "choose one folder for each page, and point the other canonicals at it"
    return Cause(f"the same page in several folders of `{parent}`", fix)


def _common_length(ours: list[str], theirs: list[str]) -> int:
    pairs = zip(ours, theirs, strict=False)
    return next((place for place, (one, other) in enumerate(pairs) if one != other), min(len(ours), len(theirs)))
