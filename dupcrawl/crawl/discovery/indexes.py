"""Which index names which sitemap."""

from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.extract.sitemap.reader import Sitemap


class Indexes:
    def __init__(self) -> None:
        self._entries: dict[str, frozenset[str]] = {}
        """Of each index, as they are written."""
        self._children: dict[str, list[str]] = {}
        self._named_by: dict[str, str | None] = {}
        self._leading_to_an_index: set[str] = set()

    def add(self, url: str, landing: str, named_by: str | None, sitemap: Sitemap, children: list[str]) -> None:
        """`landing` is where the redirects of `url` end."""
        if not sitemap.children:
            return
        self._leading_to_an_index.update((url, landing))
        if landing not in self._entries:
            self._named_by[landing] = named_by if named_by in self._entries else None
            self._entries[landing], self._children[landing] = _entries_of(sitemap), children

    def led_back_to(self, url: str, named_by: str | None, sitemap: Sitemap) -> str | None:
        """The index above this sitemap that was served in its place, by a redirect or by a rewrite."""
        if sitemap.pages:
            return None
        entries, above = _entries_of(sitemap), named_by
        while above in self._entries:
            # An index that names itself under another scheme or host hides nothing.
            if self._entries[above] == entries and urls.split(above)[2:] != urls.split(url)[2:]:
                return above
            above = self._named_by[above]
        return None

    def nested(self) -> Iterator[tuple[str, str]]:
        """Each index that another names, with that one."""
        for outer, children in self._children.items():
            yield from ((child, outer) for child in children if child in self._leading_to_an_index)


def _entries_of(sitemap: Sitemap) -> frozenset[str]:
    return frozenset(entry.loc for entry in sitemap.children)
