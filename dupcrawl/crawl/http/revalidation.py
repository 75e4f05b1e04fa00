"""Tells whether a stored page still holds, without downloading it.

A server may leave a new X-Robots-Tag off its 304, so a 304 is followed by a HEAD request, which has all headers. Once a
host's HEAD has agreed with its 304, the HEAD alone is sent, and an unchanged page costs one request again.
"""

from dupcrawl import urls
from dupcrawl.model.response import Headers

_SIGNAL_HEADERS = ("link", "x-robots-tag", "refresh")
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


class HeadSupport:
    """What each host has shown in this run."""

    def __init__(self) -> None:
        self._agrees: dict[str, bool] = {}
        self._refuses: set[str] = set()

    def is_enough(self, url: str) -> bool:
        return self._agrees.get(urls.origin_of(url), False)

    def may_work(self, url: str) -> bool:
        origin = urls.origin_of(url)
        return origin in self._agrees or origin not in self._refuses

    def note(self, url: str, stored: Headers, of_head: Headers | None) -> None:
        """For a page that a 304 has just confirmed. `of_head` is None unless the HEAD was answered with 200."""
        if of_head is None:
            self._refuses.add(urls.origin_of(url))
        else:
            self._agrees[urls.origin_of(url)] = same_version(stored, of_head)


def conditions(stored: Headers | None) -> dict[str, bytes]:
    known = stored or {}
    return {asked: known[name][0].encode("latin-1") for name, asked in _VALIDATORS.items() if name in known}


def same_signals(stored: Headers, fresh: Headers) -> bool:
    """A server's configuration can change these while the file, and so its ETag, stays the same."""
    return all(stored.get(name) == fresh.get(name) for name in _SIGNAL_HEADERS)


def same_version(stored: Headers, fresh: Headers) -> bool:
    """Compares as a server would: by the ETag if there is one. nginx marks that of a compressed body as weak."""
    name = next((name for name in _VALIDATORS if name in stored), None)
    if name is None or name not in fresh:
        return False
    return stored[name][0].removeprefix("W/") == fresh[name][0].removeprefix("W/")
