"""The difference between the paths of two duplicates."""

from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.model.causes import WILDCARD, Cause, CauseKind, Remedy
from dupcrawl.urls.locales import is_locale

_MOST_EXTRA_FOLDERS = 2


def by_path(url: str, other: str, is_copy: bool) -> Cause | None:
    if urls.host_key(url) != urls.host_key(other):
        return Cause(CauseKind.HOSTS, Remedy.JOIN_HOSTS, tuple(sorted(map(urls.host_key, (url, other)))))
    before, ours, theirs, after = _compare_paths(url, other)
    if not ours and not theirs:
        return None
    if not ours or not theirs:
        return _extra_folders(before, ours, theirs, after)
    if after:
        parent = "/".join(["", *before, ""])
        if all(map(is_locale, ours + theirs)):
            return Cause(CauseKind.LOCALE_FOLDERS, Remedy.LINK_LANGUAGES, (parent,))
        return Cause(CauseKind.PARALLEL_FOLDERS, Remedy.CANONICAL_TO_ONE_FOLDER, (parent,))
    if is_copy and len(ours) == len(theirs) == 1:
        short, long = sorted(ours + theirs, key=len)
        ending = long.removeprefix(short)
        if long.startswith(short) and ending[:1] in ".-_":
            return Cause(CauseKind.URL_ENDING, Remedy.REDIRECT_FORM, (ending,))
    return None


def with_wildcard(cause: Cause) -> Cause | None:
    """The same cause for when a folder's name, or an ending, differs from page to page."""
    if cause.kind in (CauseKind.PATH_PREFIX, CauseKind.PATH_PART, CauseKind.PATH_ENDING):
        return cause._replace(pattern=(*cause.pattern[:-1], WILDCARD))
    if cause.kind is CauseKind.URL_ENDING:
        return cause._replace(pattern=(cause.pattern[0][:1] + WILDCARD,))
    return None


class _Paths(NamedTuple):
    """The segments of two paths: those that both begin with, those of each alone, and those that both end with."""

    before: list[str]
    ours: list[str]
    theirs: list[str]
    after: list[str]


def _compare_paths(url: str, other: str) -> _Paths:
    ours, theirs = (urls.without_index_file(urls.split(one).path).strip("/").split("/") for one in (url, other))
    start = _common_length(ours, theirs)
    shared_end = _common_length(ours[start:][::-1], theirs[start:][::-1])
    our_end, their_end = len(ours) - shared_end, len(theirs) - shared_end
    return _Paths(ours[:start], ours[start:our_end], theirs[start:their_end], ours[our_end:])


def _extra_folders(before: list[str], ours: list[str], theirs: list[str], after: list[str]) -> Cause | None:
    if len(ours + theirs) > _MOST_EXTRA_FOLDERS:
        return None
    if not before:
        kind = CauseKind.PATH_PREFIX
    elif after:
        kind = CauseKind.PATH_PART
    else:
        kind = CauseKind.PATH_ENDING
    if ours:
        return Cause(kind, Remedy.CANONICAL_TO_SHORTER_PATH, tuple(ours))
    return Cause(kind, Remedy.REDIRECT_TO_LONGER_PATH, tuple(theirs))


def _common_length(ours: list[str], theirs: list[str]) -> int:
    for place, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one != other:
            return place
    return min(len(ours), len(theirs))
