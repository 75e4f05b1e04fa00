"""URL identity. Every URL in the product has been through `normalise`, so equal URLs are equal strings."""

import ipaddress
import re
import string
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote, unquote_plus

import idna

# urllib's urljoin drops empty segments and an empty query, and both make a different URL.
_REFERENCE = re.compile(r"(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?://([^/?#]*))?([^?#]*)(\?[^#]*)?")
_AUTHORITY = re.compile(r"(?:.*@)?(\[[0-9a-fA-F:.]+\]|[^:@\[\]]+)(?::([0-9]{0,5}))?")
_HOST_NAME = re.compile(r"[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*\.?")
_NEEDS_RESPELLING = re.compile(r"%[0-9a-fA-F]{2}|[^A-Za-z0-9\-._~:/?\[\]@!$&'()*+,;=]")
_LINE_BREAKS = re.compile(r"[\t\r\n]")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_PADDING = "".join(map(chr, range(0x21))) + "\xa0\ufeff\u200b"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:html?|php|aspx?|jsp)$", re.IGNORECASE)
TRACKING_NAME = re.compile(
    r"(?:utm|mtm|pk|hsa|matomo|vero|oly)_\w+|mc_[ce]id|_g[al]|_hs(?:enc|mi)|gad_\w+|gclsrc|[gw]braid|srsltid"
    r"|(?:g|d|fb|y|tt|tw)clid|msclkid|igshid|mkt_tok|li_fat_id|s_kwcid|ef_id|irclickid|hsctatracking|_kx|epik",
    re.IGNORECASE,
)


class Parts(NamedTuple):
    scheme: str
    host: str
    """With the port, unless it is the default one."""
    path: str
    query: str


def normalise(reference: str, base: str | None = None) -> str | None:
    """The one spelling of an http(s) URL, or None when `reference` is none. `base` is normalised already."""
    scheme, authority, path, query = _split_reference(reference)
    if base is not None and (scheme is None or (authority is None and base.startswith(f"{scheme.lower()}:"))):
        scheme, base_host, base_path, base_query = split(base)
        if authority is None:
            authority = base_host
            if not path:
                path = base_path
                if not query and "?" in base:
                    query = f"?{base_query}"
            elif not path.startswith("/"):
                path = base_path[: base_path.rfind("/") + 1] + path
    if not scheme or not authority:
        return None
    origin = _origin(scheme.lower(), authority)
    if origin is None:
        return None
    path = _NEEDS_RESPELLING.sub(_respell, path) or "/"
    if "/." in path:
        path = _without_dot_segments(path)
    if query:
        return origin + path + _NEEDS_RESPELLING.sub(_respell, query).replace("'", "%27")
    return origin + path


def respelled(text: str) -> str:
    """A piece of a path or a query, escaped as it is in a normalised URL."""
    return _NEEDS_RESPELLING.sub(_respell, text)


def with_query_in(charset: str, reference: str) -> str:
    """The reference, with its query escaped as a browser does on a page in this charset."""
    if charset == "utf-8" or reference.isascii():
        return reference
    address, hash_mark, fragment = reference.strip(_PADDING).partition("#")
    path, mark, query = address.partition("?")
    return path + mark + _NOT_ASCII.sub(lambda found: _escaped(found[0], charset), query) + hash_mark + fragment


def is_absolute(reference: str) -> bool:
    scheme, authority, _, _ = _split_reference(reference)
    return scheme is not None and authority is not None


def with_scheme(address: str) -> str:
    """What people mean when they type a bare `example.com`."""
    if "://" in address:
        return address
    return f"https://{address.removeprefix('//')}"


def split(url: str) -> Parts:
    scheme, _, rest = url.partition("://")
    host, _, rest = rest.partition("/")
    path, _, query = rest.partition("?")
    return Parts(scheme, host, f"/{path}", query)


def origin_of(url: str) -> str:
    return url[: url.index("/", 8)]


def without_origin(url: str) -> str:
    return url.removeprefix(origin_of(url))


def host_key(url: str) -> str:
    """The host as the scope rules see it: `www.` makes no difference, a port does."""
    return url.split("/", 3)[2].removeprefix("www.")


def host_name(url: str) -> str:
    """What a resolver is asked for: no port and no brackets."""
    host = split(url).host
    if host.startswith("["):
        return host[1 : host.index("]")]
    return host.partition(":")[0]


def parameters(url: str) -> list[tuple[str, str]]:
    pairs = (pair.partition("=") for pair in url.partition("?")[2].split("&") if pair)
    return [(unquote_plus(name), value) for name, _, value in pairs]


def without_parameters(url: str, unwanted: Callable[[str], bool]) -> str:
    """The URL less some parameters; the others keep their order and spelling."""
    address, _, query = url.partition("?")
    if not query:
        return url
    kept = [pair for pair in query.split("&") if not unwanted(unquote_plus(pair.partition("=")[0]))]
    return f"{address}?{'&'.join(kept)}" if kept else address


def is_tracking(name: str) -> bool:
    return TRACKING_NAME.fullmatch(name) is not None


def without_tracking(url: str) -> str:
    return without_parameters(url, is_tracking)


def without_index_file(path: str) -> str:
    return _INDEX_FILE.sub("/", path)


def on_origin(address: str, origin: str) -> str:
    """Makes a URL of a path, and leaves a URL as it is."""
    return origin + address if address.startswith("/") else address


def as_typed(url: str) -> set[str]:
    """As it is requested, and as a person would type it in a pattern."""
    return {url, unquote(url)}


def _split_reference(reference: str) -> tuple[str | None, str | None, str, str | None]:
    if "\\" in reference:
        address, mark, query = reference.partition("?")
        reference = address.replace("\\", "/") + mark + query
    found = _REFERENCE.match(_LINE_BREAKS.sub("", reference.strip(_PADDING)))
    assert found, "every part of the pattern is optional"
    return found[1], found[2], found[3], found[4]


@lru_cache(maxsize=4096)
def _origin(scheme: str, authority: str) -> str | None:
    found = _AUTHORITY.fullmatch(authority)
    if scheme not in _DEFAULT_PORTS or not found:
        return None
    host, port = unquote(found[1]).lower(), int(found[2] or _DEFAULT_PORTS[scheme])
    try:
        if host.startswith("["):
            host = f"[{ipaddress.IPv6Address(host[1:-1])}]"
        else:
            if not host.isascii():
                host = idna.encode(host, uts46=True).decode()
            # A host named "https" comes from a doubled scheme: https://https://example.com/.
            if not _HOST_NAME.fullmatch(host) or host in _DEFAULT_PORTS:
                return None
    except ValueError:
        return None
    if not 0 < port < 65536:
        return None
    if port == _DEFAULT_PORTS[scheme]:
        return f"{scheme}://{host}"
    return f"{scheme}://{host}:{port}"


def _respell(found: re.Match[str]) -> str:
    text = found[0]
    if len(text) == 1:
        return quote(text, safe="", errors="replace")
    character = chr(int(text[1:], 16))
    return character if character in _UNRESERVED else text.upper()


def _escaped(text: str, charset: str) -> str:
    """A character that the charset lacks goes as its number. The second byte of another may be a plain sign."""
    return quote(text.encode(charset, "xmlcharrefreplace"), safe="@[]")


def _without_dot_segments(path: str) -> str:
    segments = path.split("/")[1:]
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")
    return "/" + "/".join(kept)
