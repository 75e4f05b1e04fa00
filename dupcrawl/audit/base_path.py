"""Works out which folder of the public site a build or a preview stands for."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from dupcrawl import urls
from dupcrawl.config.options import Options
from dupcrawl.extract.static_host import StaticHost
from dupcrawl.messages import runs as say
from dupcrawl.model.history import RunRecord

_NAMED = re.compile(r"""https?://[^\s<>"'\]]+|(?:href|src)=["']?(/[^\s<>"']*)""")
_NAME_OTHER_FILES = ("index.html", "robots.txt", "sitemap.txt", "*.xml")
_NAMED_LIKE_A_LISTING = re.compile(r"\.(?:xml|gz|txt|rss|atom)$", re.IGNORECASE)
_FILES_SAMPLED = 20
_BYTES_SAMPLED = 100_000
_PATHS_FROM_EACH = 50


def settle_base_path(options: Options, record: RunRecord) -> None:
    if not options.fetch_from or not options.url:
        return
    starts = [urls.split(url).path for url in options.url]
    if options.preview_origin:
        record.base_path = _of_preview(options.preview_path, starts)
    else:
        record.base_path = _of_build(options.fetch_from, starts, record.hosts)
    if record.base_path != "/":
        place = urls.origin_of(record.start_url) + record.base_path
        record.note(say.taken_as_base(options.fetch_from, place))


def _of_preview(preview_path: str, starts: Sequence[str]) -> str:
    if preview_path == "/":
        return "/"
    # A preview of /repo/ may be at /repo/, at /pr-12/repo/ or at /repo/pr-12/.
    named = [folder for folder in _shared_folders(starts)[1:] if folder in preview_path]
    return (named or _folders_above(starts))[-1]


def _of_build(folder: str, starts: Sequence[str], hosts: Sequence[str]) -> str:
    """url=/blog/ may be a part of the build or all of it. The URLs that the build itself names tell which."""
    candidates = [StaticHost(folder, "github", base) for base in _shared_folders(starts)]
    if len(candidates) == 1:
        return "/"
    named = set(_paths_named_in(Path(folder), hosts))

    def fit(host: StaticHost) -> tuple[int, ...]:
        found = [path for path in starts if host.locate(path)]
        listings = [path for path in found if _NAMED_LIKE_A_LISTING.search(path)]
        # The home page is there under every base.
        pages = [path for path in named if path not in ("/", host.base_path) and host.locate(path)]
        folders = [path for path in starts if path in found or _is_folder_of(host, path)]
        return len(listings), len(pages), len(folders)

    return max(candidates, key=fit).base_path


def _is_folder_of(host: StaticHost, path: str) -> bool:
    return os.path.isdir(host.root / path[len(host.base_path) :].lstrip("/"))


def _shared_folders(paths: Sequence[str]) -> list[str]:
    """Here /repo counts as /repo/."""
    return _folders_above([path if _NAMED_LIKE_A_LISTING.search(path) else f"{path.rstrip('/')}/" for path in paths])


def _folders_above(paths: Sequence[str]) -> list[str]:
    """Returns the folders that hold all of the paths, from the root down."""
    folders = (paths[0][: slash.end()] for slash in re.finditer("/", paths[0]))
    return [folder for folder in folders if all(path.startswith(folder) for path in paths)]


def _paths_named_in(folder: Path, hosts: Sequence[str]) -> Iterator[str]:
    files = (file for pattern in _NAME_OTHER_FILES for file in sorted(folder.glob(pattern)) if file.is_file())
    for file in itertools.islice(files, _FILES_SAMPLED):
        with contextlib.suppress(OSError), file.open(encoding="utf-8", errors="replace") as text:
            references = (found[1] or found[0] for found in _NAMED.finditer(text.read(_BYTES_SAMPLED)))
            named = (urls.normalise(reference, f"https://{hosts[0]}/") for reference in references)
            own = (urls.split(url).path for url in named if url and urls.host_key(url) in hosts)
            yield from itertools.islice(own, _PATHS_FROM_EACH)
