"""Finds the whole URLs that a sitemap's markup has put anywhere but in a sound <loc>."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

_ENTITY = re.compile(r"&(#\d{1,7}|#x[0-9a-fA-F]{1,6}|\w+);")
_URL = re.compile(r"https?://\S+", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_DAMAGE = re.compile(r"</\w|/loc>|<loc|<!\[CDATA\[|\]\]>|\shttps?://", re.IGNORECASE)
# `re` skips ahead quickly only if each branch begins with a plain character, and not with a set or a lookahead.
_MARKUP = re.compile(r"<!\[CDATA\[|\]\]>|/loc>|<loc|<|>", re.IGNORECASE)
_URL_ATTRIBUTE = re.compile(r"""\s(?:loc|url|href)\s*=\s*["'](https?://[^"'<>\s]+)["']""", re.IGNORECASE)
_CONTENT = r"(?:[^<]++|<!\[CDATA\[[^<]*+)*+"
_ELEMENT = re.compile(rf"<\w[^<>]*+(?<!/)>{_CONTENT}|<\w[^<>]*+>")


def loose_urls(text: str, prefix: str) -> Iterator[str]:
    """`text` begins at the root, and `prefix` is the root's, with its colon. Images and alternates are no pages."""
    own = re.escape(prefix)
    sound_loc = re.compile(rf"<{own}loc\s*>(?:\s|<!\[CDATA\[)*+[^<\]]", re.IGNORECASE)
    extension = re.compile(rf"<(?!{own}(?:url|sitemap|loc)\b)[\w.-]+:\w[^<>]*+(?:(?<=/)>|>{_CONTENT})|<link\s[^<>]*+>")
    edge = re.compile(rf"<(?:{own}(?:url|sitemap)[\s>]|(?P<closes>/){own}(?:url|sitemap)>)", re.IGNORECASE)
    for part in _records_and_gaps(_within_root(_COMMENT.sub("", text)), edge):
        if sound_loc.search(part):
            if part.count("://") > 1:
                yield from _whole_urls(unescaped(_ELEMENT.sub("<>", part.partition(">")[2])))
        elif "://" in part:
            part = unescaped(extension.sub("<>", part))
            found = _whole_urls(part)
            if not found and edge.match(part):
                found = _URL_ATTRIBUTE.findall(part)
            yield from found


def mended(loc: str) -> list[str]:
    """The URLs in the text of a <loc>, which may have run into a tag or into the next URL."""
    if _DAMAGE.search(loc):
        return _whole_urls(loc) or [loc]
    return [loc]


def unescaped(text: str) -> str:
    """Only entities with a semicolon: `&copy=1` in a query is not a copyright sign."""
    return _ENTITY.sub(_character, text)


def _records_and_gaps(text: str, edge: re.Pattern[str]) -> Iterator[str]:
    """A record keeps its opening tag, and loses its closing one."""
    start = 0
    for tag in edge.finditer(text):
        yield text[start : tag.start()]
        start = tag.end() if tag["closes"] else tag.start()
    yield text[start:]


def _within_root(text: str) -> str:
    """A file that is cut may end in half a URL, and what follows the root is no entry."""
    end = max(text.rfind("urlset>"), text.rfind("sitemapindex>"))
    if end < text.find(">"):
        end = len(text)
    return text[: max(text.rfind("<", 0, end), 0)]


def _whole_urls(markup: str) -> list[str]:
    """Not those in prose, such as a generator's error message."""
    runs = (piece.split() for piece in _MARKUP.split(markup))
    return [url for run in runs if all(map(_URL.fullmatch, run)) for url in run]


def _character(entity: re.Match[str]) -> str:
    if entity[1].startswith("#"):
        return html.unescape(entity[0])
    return html5.get(f"{entity[1]};", entity[0])
