"""The other spellings of a URL that a server may answer too. Each change undoes itself when it is made again."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from functools import partial

from dupcrawl import urls

UNKNOWN_PARAMETER = "dupcrawl_probe=1"

_LAST_WORD = re.compile(r"(?<![%\w])[A-Za-z](?=[^/]*/?$)")


class Spelling(StrEnum):
    """The ways in which two URLs of one page can differ. Each value is also a kind of cause."""

    SCHEME = auto()
    WWW = auto()
    TRAILING_SLASH = auto()
    LETTER_CASE = auto()
    INDEX_FILE = auto()
    PARAMETERS = auto()


def respellings(url: str) -> Iterator[tuple[Spelling, str]]:
    for kind, change in _CHANGES:
        other = change(urls.split(url))
        if other:
            yield kind, f"{other.scheme}://{other.host}{other.path}" + (f"?{other.query}" if other.query else "")


def _has_a_plain_name(host: str) -> bool:
    """An address or a port stands for one server, which has no second scheme and no `www`."""
    return ":" not in host and not host[-1].isdigit() and "." in host


def _scheme(url: urls.Parts) -> urls.Parts | None:
    if not _has_a_plain_name(url.host):
        return None
    return url._replace(scheme="http" if url.scheme == "https" else "https")


def _www(url: urls.Parts) -> urls.Parts | None:
    if not _has_a_plain_name(url.host):
        return None
    return url._replace(host=url.host[4:] if url.host.startswith("www.") else f"www.{url.host}")


def _slash(url: urls.Parts) -> urls.Parts | None:
    if url.path == "/" or url.path.endswith("//"):
        return None
    return url._replace(path=url.path[:-1] if url.path.endswith("/") else f"{url.path}/")


def _case(url: urls.Parts) -> urls.Parts | None:
    path, changed = _LAST_WORD.subn(lambda letter: letter[0].swapcase(), url.path, count=1)
    return url._replace(path=path) if changed else None


def _index_file(name: str, url: urls.Parts) -> urls.Parts | None:
    if url.path.endswith(f"/{name}"):
        return url._replace(path=url.path.removesuffix(name))
    return url._replace(path=url.path + name) if url.path.endswith("/") else None


def _parameter(url: urls.Parts) -> urls.Parts:
    if url.query.endswith(UNKNOWN_PARAMETER):
        return url._replace(query=url.query.removesuffix(UNKNOWN_PARAMETER).removesuffix("&"))
    return url._replace(query=f"{url.query}&{UNKNOWN_PARAMETER}" if url.query else UNKNOWN_PARAMETER)


_CHANGES: tuple[tuple[Spelling, Callable[[urls.Parts], urls.Parts | None]], ...] = (
    (Spelling.SCHEME, _scheme),
    (Spelling.WWW, _www),
    (Spelling.TRAILING_SLASH, _slash),
    (Spelling.LETTER_CASE, _case),
    (Spelling.INDEX_FILE, partial(_index_file, "index.html")),
    (Spelling.INDEX_FILE, partial(_index_file, "index.php")),
    (Spelling.PARAMETERS, _parameter),
)
