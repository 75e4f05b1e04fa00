"""Pairs PDFs and other files by their bytes or their names."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.messages import migration as say
from dupcrawl.migration.launch import Relaunch
from dupcrawl.migration.sides import Side, is_file

_OPENING = 1024
"""An audit keeps no more than this of a file that it does not read."""


class FileMatch(NamedTuple):
    url: str
    doubt: str | None
    others: list[str]


class _File(NamedTuple):
    url: str
    sample: tuple[int, bytes] | None = None
    """Its size, and a hash of its opening."""
    text: str | None = None

    @property
    def name(self) -> str:
        return unquote(urls.split(self.url).path.rpartition("/")[2]).casefold()


class Files:
    def __init__(self, launch: Relaunch) -> None:
        self._old = {file.url: file for file in _files_of(launch.old)}
        self._with_bytes: defaultdict[tuple[int, bytes] | None, list[_File]] = defaultdict(list)
        self._with_name: defaultdict[str, list[_File]] = defaultdict(list)
        for found in _files_of(launch.new) if self._old else ():
            file = found._replace(url=launch.public(found.url))
            if launch.may_hold(file.url):
                self._with_bytes[file.sample].append(file)
                self._with_name[file.name].append(file)
        self._with_both: defaultdict[tuple[object, str], list[_File]] = defaultdict(list)
        for sample, files in self._with_bytes.items():
            for file in files:
                self._with_both[sample, file.name].append(file)

    def successor_of(self, url: str) -> FileMatch | None:
        """A name alone is never sure: next year's report.pdf has this year's name."""
        file = self._old.get(url, _File(url))
        if file.sample:
            same = self._with_both.get((file.sample, file.name)) or self._with_bytes.get(file.sample, [])
            same = [one for one in same[:4] if not (file.text and one.text and file.text != one.text)]
            if same:
                return _match(same, say.SEVERAL_SAME_FILES if len(same) > 1 else None)
        namesakes = self._with_name.get(file.name, []) if "." in file.name else []
        return _match(namesakes[:4], say.ONLY_THE_NAME) if namesakes else None


def _match(files: Iterable[_File], doubt: str | None) -> FileMatch:
    first, *others = (file.url for file in files)
    return FileMatch(first, doubt, others)


def _files_of(side: Side) -> Iterator[_File]:
    pages = side.site.pages
    for page in filter(is_file, pages.where(~pages.is_html)):
        response = side.site.store.pages.response(page.id)
        opening = response.body[:_OPENING] if response else b""
        sample = (page.size, hashlib.sha256(opening).digest()) if opening else None
        yield _File(page.url, sample, page.content_hash if page.is_real else None)
    yield from (_File(url) for url in sorted(side.linked_files) if url not in pages)
