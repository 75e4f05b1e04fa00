"""The spellings of one URL: which URLs are the same address, how they differ, and which others a server may answer."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from functools import lru_cache, partial
from urllib.parse import unquote

from dupcrawl.urls import syntax
from dupcrawl.urls.queries import without_session_in_path

UNKNOWN_PARAMETER = "dupcrawl_probe=1"

_FRONT_CONTROLLER = re.compile(r"/(?:index|app)\.(?:php|cfm|cgi|aspx?|jsp)(?=/)", re.IGNORECASE)
_LAST_WORD = re.compile(r"(?<![%\w])[A-Za-z](?=[^/]*/?$)")


class Spelling(StrEnum):
    """The ways in which two URLs of one page can differ. Each value is also a kind of cause."""

    SCHEME = auto()
    WWW = auto()
    TRAILING_SLASH = auto()
    LETTER_CASE = auto()
    INDEX_FILE = auto()
    FRONT_CONTROLLER = auto()
    OTHER_SPELLING = auto()
    PARAMETERS = auto()


# The rules for keepers and relations ask many times about each page.
@lru_cache(4096)
def address_of(url: str) -> str:
    """Equal for URLs that differ only by one of the spellings, a session id or their query."""
    return syntax.host_key(url) + unquote(_bare_path(url)).lower().rstrip("/")


def has_front_controller(url: str) -> bool:
    """Whether the path runs through a script, as in /index.php/about."""
    return _FRONT_CONTROLLER.search(syntax.split(url).path) is not None


def is_respelling(url: str, other: str) -> bool:
    """Whether the two differ in nothing that an application could read, so the query must be the same too."""
    return address_of(url) == address_of(other) and syntax.split(url).query == syntax.split(other).query


def spelling_differences(url: str, other: str) -> list[Spelling]:
    """How two URLs with one `address_of` differ."""
    ours, theirs = syntax.split(url), syntax.split(other)
    our_path, their_path = (unquote(_bare_path(one)) for one in (url, other))
    our_file, their_file = (parts.path.rpartition("/")[2] for parts in (ours, theirs))
    differs = {
        Spelling.SCHEME: ours.scheme != theirs.scheme,
        Spelling.WWW: ours.host != theirs.host,
        Spelling.FRONT_CONTROLLER: has_front_controller(url) != has_front_controller(other),
        Spelling.LETTER_CASE: our_path.rstrip("/") != their_path.rstrip("/"),
        Spelling.INDEX_FILE: our_path == their_path and our_file != their_file,
        Spelling.TRAILING_SLASH: len(our_path) != len(their_path),
        Spelling.PARAMETERS: ours.query != theirs.query,
    }
    return [spelling for spelling, does in differs.items() if does] or [Spelling.OTHER_SPELLING]


def _bare_path(url: str) -> str:
    path = without_session_in_path(syntax.split(url).path)
    return syntax.without_index_file(_FRONT_CONTROLLER.sub("", path)) if "." in path else path


def respellings(url: str) -> Iterator[tuple[Spelling, str]]:
    """The spellings that a probe asks for. Each change undoes itself when it is made again."""
    for kind, change in _CHANGES:
        other = change(syntax.split(url))
        if other:
            yield kind, f"{other.scheme}://{other.host}{other.path}" + (f"?{other.query}" if other.query else "")


def _has_a_plain_name(host: str) -> bool:
    """An address or a port stands for one server, which has no second scheme and no `www`."""
    return ":" not in host and not host[-1].isdigit() and "." in host


def _scheme(url: syntax.Parts) -> syntax.Parts | None:
    if not _has_a_plain_name(url.host):
        return None
    return url._replace(scheme="http" if url.scheme == "https" else "https")


def _www(url: syntax.Parts) -> syntax.Parts | None:
    if not _has_a_plain_name(url.host):
        return None
    return url._replace(host=url.host[4:] if url.host.startswith("www.") else f"www.{url.host}")


def _slash(url: syntax.Parts) -> syntax.Parts | None:
    if url.path == "/" or url.path.endswith("//"):
        return None
    return url._replace(path=url.path[:-1] if url.path.endswith("/") else f"{url.path}/")


def _case(url: syntax.Parts) -> syntax.Parts | None:
    path, changed = _LAST_WORD.subn(lambda letter: letter[0].swapcase(), url.path, count=1)
    return url._replace(path=path) if changed else None


def _index_file(name: str, url: syntax.Parts) -> syntax.Parts | None:
    if url.path.endswith(f"/{name}"):
        return url._replace(path=url.path.removesuffix(name))
    return url._replace(path=url.path + name) if url.path.endswith("/") else None


def _parameter(url: syntax.Parts) -> syntax.Parts:
    if url.query.endswith(UNKNOWN_PARAMETER):
        return url._replace(query=url.query.removesuffix(UNKNOWN_PARAMETER).removesuffix("&"))
    return url._replace(query=f"{url.query}&{UNKNOWN_PARAMETER}" if url.query else UNKNOWN_PARAMETER)


_CHANGES: tuple[tuple[Spelling, Callable[[syntax.Parts], syntax.Parts | None]], ...] = (
    (Spelling.SCHEME, _scheme),
    (Spelling.WWW, _www),
    (Spelling.TRAILING_SLASH, _slash),
    (Spelling.LETTER_CASE, _case),
    (Spelling.INDEX_FILE, partial(_index_file, "index.html")),
    (Spelling.INDEX_FILE, partial(_index_file, "index.php")),
    (Spelling.PARAMETERS, _parameter),
)
