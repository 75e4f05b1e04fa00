"""Reads `url_file`: a list of URLs, or a CSV or TSV export with a URL column."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.extract.tabular.tables import column_name, legible, table_text
from dupcrawl.extract.tabular.url_table import URL_HEADINGS, Written, find_table
from dupcrawl.extract.written_urls import is_address, mentions_url, separated, unwrapped
from dupcrawl.messages import inputs as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError

_PADDING = " \t\xa0\ufeff\u200b"
_END_OF_URL = re.compile(r'\t|\s#|[,;|](?:\s|"|[,;|]*+$)')
_LIKE_A_PATH = re.compile(r"(?!#|\d+\.$)[^\s./]*+[./]\S*")


class UrlList(NamedTuple):
    urls: list[str]
    invalid: list[tuple[int, str]]
    """Entries among the URLs that are none, or that do not show which part is the URL, with their line numbers."""


def read_url_list(data: bytes, name: str) -> UrlList:
    text = table_text(data, name)
    if re.match(r"\s*<(?:\?xml|urlset|sitemapindex|!doctype|html)", text, re.IGNORECASE):
        raise AuditError(say.not_a_url_list(name))
    table = find_table(text)
    found = UrlList([], [])
    entries = table.entries() if table else _plain_entries(text)
    for line, written, doubt in entries:
        if doubt:
            found.invalid.append((line, doubt.strip()))
        for piece in chain.from_iterable(map(separated, written.split("\n"))):
            entry = unwrapped(piece if table else _END_OF_URL.split(piece, 1)[0])
            url = urls.normalise(urls.with_scheme(legible(entry, name))) if is_address(entry) else None
            if url:
                found.urls.append(url)
            is_invalid = not url and _is_attempt(entry, is_among_urls=bool(found.urls))
            if is_invalid or _hides_url(piece, entry):
                found.invalid.append((line, piece.strip()))
    if not found.urls:
        message = say.no_full_url(name)
        if found.invalid:
            line, entry = found.invalid[0]
            message += say.line_has(line, shortened(entry))
        raise AuditError(message)
    return found


def _plain_entries(text: str) -> Iterator[Written]:
    lines = [line.strip(_PADDING) for line in re.split(r"\r\n?|\n", text)]
    start = _end_of_title(lines)
    for number, line in enumerate(lines[start:], start + 1):
        if not line.startswith("#"):
            # A JSON array is a list of quoted URLs in brackets.
            yield Written(number, re.sub(r'^\[\s*(?=")|(?<=")\s*\]$', "", line))


def _end_of_title(lines: list[str]) -> int:
    """A title may name the site. It ends at a heading or a blank line, before the first line that is a URL."""
    first = next((number for number, line in enumerate(lines) if is_address(unwrapped(line))), 0)
    ends = (number for number in range(first) if column_name(lines[number]) in ("", *URL_HEADINGS))
    end = max(ends, default=0)
    return 0 if any(line.startswith("/") for line in lines[:end]) else end


def _is_attempt(entry: str, *, is_among_urls: bool) -> bool:
    """Comments, numbering, totals and repeated headings are not attempts at a URL."""
    if entry.startswith("/") or "://" in entry or is_address(entry):
        return True
    return is_among_urls and _LIKE_A_PATH.fullmatch(entry) is not None


def _hides_url(piece: str, entry: str) -> bool:
    return mentions_url(piece.partition(entry)[2].partition("#")[0] if entry else piece)
