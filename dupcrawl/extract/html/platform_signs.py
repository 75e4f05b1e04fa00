"""Finds a platform's signs in a page. What a page says, quotes or takes from another site is no sign."""

import re
from collections.abc import Container, Iterable, Iterator

from lxml import etree
from parsel import css2xpath

from dupcrawl import urls
from dupcrawl.extract.html.parsing import Element, parse
from dupcrawl.messages import platforms as say
from dupcrawl.model.platforms import Signs
from dupcrawl.model.response import Response

_BYTES_READ = 2**20
_QUOTING = ("pre", "code", "samp", "template", "noscript", "iframe", "svg")
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript")
_END_OF_HEAD = re.compile(rb"</head\s*>|<body[\s>]", re.IGNORECASE)
_COMMENT = re.compile(rb"<!--([^<>]{1,200})")


class PageMarks:
    """The parts of one page that signs are looked for in."""

    def __init__(self, response: Response, own_hosts: Container[str]) -> None:
        self._response, self._own_hosts = response, own_hosts
        body = response.body[:_BYTES_READ]
        self._root: Element = parse(body, response.header("content-type")).root
        etree.strip_elements(self._root, *_QUOTING)
        # A tag that is deeper in the page came with pasted text or a widget.
        tags = (*self._root.iterfind("*/meta"), *self._root.iterfind("meta"))
        self._generators = [tag.get("content", "") for tag in tags if tag.get("name", "").lower() == "generator"]
        scripts = list(self._root.iter("script"))
        sheets = (link for link in self._root.iter("link") if "stylesheet" in link.get("rel", "").lower())
        self._assets = list(filter(None, map(self._own_path, (*scripts, *sheets))))
        code = (script.text for script in scripts if script.get("type", "").lower() in _SCRIPT_TYPES)
        self._script_lines = [line.lstrip() for text in code if text for line in text.split("\n")]
        end = _END_OF_HEAD.search(body)
        comments = _COMMENT.findall(body, 0, end.start()) if end else []
        self._comments = [comment.decode(errors="replace").strip() for comment in comments]

    def shown(self, signs: Signs) -> Iterator[str]:
        """Yields the evidence for each of these signs that the page has."""
        if found := _first_start(signs.generator, self._generators):
            yield say.generator(found)
        for name, pattern in signs.headers.items():
            values = (part.strip() for value in self._response.headers.get(name, ()) for part in value.split(","))
            if found := _first_start(pattern, values):
                yield say.header(name, found)
        if signs.assets and (asset := next(filter(None, map(signs.assets.search, self._assets)), None)):
            yield say.asset(asset[0])
        for selector in signs.elements:
            if any(map(self._is_own, self._root.xpath(css2xpath(selector)))):
                yield say.element(selector)
        if found := _first_start(signs.script, self._script_lines):
            yield say.script(found)
        if found := _first_start(signs.comment, self._comments):
            yield say.comment(found)

    def _is_own(self, element: Element) -> bool:
        return not _address_in(element) or self._own_path(element) is not None

    def _own_path(self, element: Element) -> str | None:
        address = _address_in(element)
        url = address and urls.normalise(address, self._response.url)
        return urls.split(url).path if url and urls.host_key(url) in self._own_hosts else None


def _address_in(element: Element) -> str:
    return element.get("src") or element.get("href") or ""


def _first_start(pattern: re.Pattern[str] | None, texts: Iterable[str]) -> str | None:
    return next((found[0] for found in map(pattern.match, texts) if found), None) if pattern else None
