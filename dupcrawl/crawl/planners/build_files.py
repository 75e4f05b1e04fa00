"""Plans the pages of a build that nothing lists or links to.

A host serves one file under several URLs. Asking for one of those while the site uses another would make the file a
duplicate of itself, so a file that is known by any URL is left alone, and the others are spelled as the site does it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from urllib.parse import quote

from dupcrawl import urls
from dupcrawl.audit.build_pages import html_files, is_page
from dupcrawl.audit.run import Run
from dupcrawl.extract.page import read_page
from dupcrawl.extract.static_host import INDEX_FILES, StaticHost
from dupcrawl.messages import crawling as say
from dupcrawl.model.page import FoundBy, Purpose
from dupcrawl.model.response import Response
from dupcrawl.model.text import Reading
from dupcrawl.model.work import batches
from dupcrawl.store.frontier import Planned, State

_READ_AT_ONCE = 50
_LONGEST_READ = 5 * 2**20

_FileKey = tuple[int, str]


class _Form(Enum):
    """The ways to name a file in a URL. Where the site shows no habit, the earlier is taken."""

    FOLDER = auto()
    INDEX_FILE = auto()
    FILE = auto()
    FILE_WITHOUT_EXTENSION = auto()
    FOLDER_WITHOUT_SLASH = auto()


def unlinked_files(run: Run) -> Iterator[Planned]:
    """They wait until nothing else is left, as any page that is still to come may link to them."""
    options, frontier = run.options, run.store.frontier
    if not (options.follow_links and options.build_folder) or frontier.count(State.QUEUED):
        return
    build = _Build(run, StaticHost(options.build_folder, options.host_style, run.record.base_path))
    unknown = build.unknown_pages()
    room = len(unknown) if options.max_pages is None else max(0, options.max_pages - frontier.count(State.DONE))
    if len(unknown) > room:
        run.record.truncate(say.BUILD_FILES_LEFT_OUT)
    chosen = build.as_they_name_each_other(unknown[:room])
    frontier.add_found([(url, FoundBy.BUILD) for url in chosen], 0)
    yield from (Planned(url, Purpose.PAGE) for url in chosen)


class _Build:
    def __init__(self, run: Run, host: StaticHost) -> None:
        self._run, self._host = run, host
        listed = Counter(urls.origin_of(entry.url) for entry in run.store.frontier.listed(State.DONE))
        self._origin = max(sorted(listed), key=listed.__getitem__, default=urls.origin_of(run.record.start_url))
        self._origins = {*listed, urls.origin_of(run.record.start_url)}

    def unknown_pages(self) -> list[tuple[str, Path]]:
        """Each under the URL that the site's habit gives it, the shortest first."""
        root, scope = self._host.root, self._run.scope
        known, habits = self._known_files()
        pages = []
        for file in html_files(root, self._run.store.folder):
            if file.is_symlink() or not file.is_file() or _key(file) in known or not is_page(file, root):
                continue
            paths = {form: path for form, path in self._paths_of(file).items() if self._host.locate(path) == file}
            url = paths and urls.normalise(self._origin + paths[max(paths, key=habits.__getitem__)])
            if url and not scope.excludes(url):
                pages.append((url, file))
        return sorted(pages, key=lambda page: (len(page[0]), page[0]))

    def as_they_name_each_other(self, pages: Sequence[tuple[str, Path]]) -> list[str]:
        """The URLs of these pages. What their canonicals and links name is requested next, so it wins over habit."""
        named: dict[_FileKey, str] = {}
        seen = set()
        for url, reading in self._read(pages):
            for target in self._found_urls(url, reading):
                if target in seen:
                    continue
                seen.add(target)
                if other := self._host.file_behind(urls.split(target).path):
                    named.setdefault(_key(other), target)
        return [named.get(_key(file), url) for url, file in pages]

    def _known_files(self) -> tuple[set[_FileKey], Counter[_Form]]:
        known, habits = set(), Counter[_Form]()
        for url in (url for state in State for url in self._run.store.frontier.urls(state) if url in self._run.scope):
            path = urls.split(url).path
            file = self._host.file_behind(path)
            if file:
                known.add(_key(file))
                # Every site has its home page at the slash.
                if path != self._host.base_path:
                    habits[_form_of(path, file)] += file.suffix in (".html", ".htm")
        return known, habits

    def _paths_of(self, file: Path) -> dict[_Form, str]:
        path = self._host.base_path + quote(
            file.relative_to(self._host.root).as_posix(), "/@!$&'()*+,;=:", errors="replace"
        )
        if file.name not in INDEX_FILES:
            return {_Form.FILE: path, _Form.FILE_WITHOUT_EXTENSION: path.removesuffix(".html")}
        folder = path.removesuffix(file.name)
        if folder == self._host.base_path:
            return {_Form.FOLDER: folder}
        return {_Form.FOLDER: folder, _Form.INDEX_FILE: path, _Form.FOLDER_WITHOUT_SLASH: folder[:-1]}

    def _read(self, pages: Iterable[tuple[str, Path]]) -> Iterator[tuple[str, Reading]]:
        run = self._run
        for batch in batches(pages, _READ_AT_ONCE):
            responses = (_response(url, file) for url, file in batch)
            futures = [
                run.workers.submit(read_page, one, run.recipe, timeout=run.limits.read_timeout) for one in responses
            ]
            # The crawl comes to a page that cannot be read, and reports it.
            yield from (
                (url, read.result()) for (url, _), read in zip(batch, futures, strict=True) if not read.exception()
            )

    def _found_urls(self, url: str, reading: Reading) -> Iterator[str]:
        signals, scope = reading.signals, self._run.scope
        targets = (signals.canonical, signals.redirect, *(alternate.url for alternate in signals.alternates))
        yield from (target for target in targets if target and target in scope)
        for link in (*reading.links.followed, *reading.links.nofollow):
            target = scope.select(link) if link in scope and urls.origin_of(link) in self._origins else None
            # "#top" and "?print" only repeat the URL that the page was read under.
            if target and target.partition("?")[0] != url:
                yield target


def _key(file: Path) -> _FileKey:
    """Some file systems open one file under any letter case, and some builds hard-link equal files."""
    return file.stat().st_ino, str(file).casefold()


def _form_of(path: str, file: Path) -> _Form:
    has_extension = path.endswith(file.suffix)
    if file.name not in INDEX_FILES:
        return _Form.FILE if has_extension else _Form.FILE_WITHOUT_EXTENSION
    if has_extension:
        return _Form.INDEX_FILE
    return _Form.FOLDER if path.endswith("/") else _Form.FOLDER_WITHOUT_SLASH


def _response(url: str, file: Path) -> Response:
    try:
        with file.open("rb") as content:
            return Response(url, 200, {"content-type": ["text/html"]}, content.read(_LONGEST_READ))
    except OSError:
        return Response(url, 403)
