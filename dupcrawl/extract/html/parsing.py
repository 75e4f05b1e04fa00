"""Bytes to a tree, without losing text to a wrong charset, an unclosed element or deep nesting."""

import re
from typing import Any

from lxml import etree
from parsel import Selector
from w3lib.encoding import html_body_declared_encoding, html_to_unicode, http_content_type_encoding

from dupcrawl.extract.html.characters import settable
from dupcrawl.extract.html.shadow_roots import show_shadow_roots
from dupcrawl.extract.html.streaming import PENDING, move_streamed_parts
from dupcrawl.extract.html.unclosed import is_misnested, runs_past_noscript, with_end_tags, with_noscripts_ended

Element = etree._Element

# libxml2 stops at 2,048 levels and drops the rest of the document.
_DEEPEST = 1000
_TAG_NAME = re.compile(r"[a-z][a-z0-9-]*")
_DECLARED_CHARSET = re.compile(rb"charset|encoding", re.IGNORECASE)
_LOOKS_LIKE_HTML = re.compile(
    rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype\s+html|(?:html|head|body|title|meta|script|div|p|h1)\b)",
    re.IGNORECASE | re.DOTALL,
)
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_BINARY_STARTS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b")


def may_be_html(content_type: str) -> bool:
    media_type = content_type.partition(";")[0].strip().lower()
    return not media_type or media_type.startswith(_HTML_TYPES)


def starts_like_html(body: bytes) -> bool:
    return _LOOKS_LIKE_HTML.match(body[:1024].removeprefix(b"\xef\xbb\xbf")) is not None


def is_html(content_type: str, body: bytes) -> bool:
    if not content_type.strip():
        return starts_like_html(body)
    return may_be_html(content_type) and not body.startswith(_BINARY_STARTS)


def parse(body: bytes, content_type: str = "") -> Selector:
    markup = as_utf8(body, content_type).replace(b"\0", b"")
    is_streamed = PENDING in markup
    # In XHTML, <script/> is a whole element. The HTML standard would read the rest of the page as its code.
    may_repair = "xhtml" not in content_type.lower()
    root = _tree(markup, keep_comments=is_streamed, may_repair=may_repair)
    if runs_past_noscript(root):
        root = _tree(with_noscripts_ended(markup), keep_comments=is_streamed, may_repair=may_repair)
    templates = list(root.iter("template"))
    move_streamed_parts(root, templates)
    if is_streamed:
        etree.strip_tags(root, etree.Comment)
    show_shadow_roots(root, templates)
    return Selector(root=root, type="html")


def charset_of_queries(body: bytes, content_type: str) -> str:
    """Browsers send the query of a link in the charset of its page, and in UTF-8 for any form of Unicode."""
    charset = http_content_type_encoding(content_type) or html_body_declared_encoding(body) or ""
    if charset.startswith("utf") or _is_utf8_beyond_ascii(body):
        return "utf-8"
    if not body.isascii():
        charset, _ = html_to_unicode(content_type, body)
    return charset if charset and not charset.startswith("utf") else "utf-8"


def _is_utf8_beyond_ascii(body: bytes) -> bool:
    """Text in another charset is practically never valid UTF-8, whatever the page declares."""
    if body.isascii():
        return False
    try:
        body.decode()
    except UnicodeDecodeError:
        return False
    return True


def _tree(markup: bytes, *, keep_comments: bool, may_repair: bool) -> Element:
    # Not parsel's own parser: this one tells when it gave up, and its plain elements are faster to walk.
    # Collecting ids takes time, and complaints about repeated ones would fill the error log.
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=not keep_comments, remove_pis=True, collect_ids=False
    )
    root = etree.fromstring(markup, parser) if markup.strip() else None
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        flattener: Any = _Flattener()
        flat: Element = etree.fromstring(markup, etree.HTMLParser(encoding="utf-8", huge_tree=True, target=flattener))
        return flat
    if root is None:
        return etree.Element("html")
    # What follows </html> is part of the page in a browser; libxml2 puts it in further roots.
    root.extend(list(root.itersiblings()))
    if may_repair and is_misnested(root, parser):
        return _tree(with_end_tags(markup), keep_comments=keep_comments, may_repair=False)
    return root


def as_utf8(body: bytes, content_type: str) -> bytes:
    if _is_utf8_beyond_ascii(body):
        return body.removeprefix(b"\xef\xbb\xbf")
    if body.isascii() and b"\x1b" not in body and b"\0" not in body[:100]:
        return body
    _, text = html_to_unicode(content_type, body)
    if text.count("\ufffd") > _non_ascii(text) // 2:
        # The declared charset is wrong. Hide it, so that it is detected from the bytes.
        encoding, _ = html_to_unicode(None, _DECLARED_CHARSET.sub(b"x", body))
        text = body.decode(encoding, "replace")
    return text.encode(errors="replace")


def _non_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


class _Flattener:
    """Builds the tree as browsers do: past a depth, elements become siblings instead of children."""

    def __init__(self) -> None:
        self._builder = etree.TreeBuilder()
        self._builder.start("html", {})
        self._open: list[str] = []
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if len(self._open) == _DEEPEST:
            self._builder.end(self._open.pop())
        self._open.append(tag if _TAG_NAME.fullmatch(tag) else "span")
        usable = {name: settable(text) for name, text in attributes.items() if _TAG_NAME.fullmatch(name)}
        self._builder.start(self._open[-1], usable)

    def end(self, _tag: str) -> None:
        if len(self._open) == min(self._depth, _DEEPEST):
            self._builder.end(self._open.pop())
        else:
            self._builder.data(" ")
        self._depth -= 1

    def data(self, text: str) -> None:
        self._builder.data(settable(text))

    def close(self) -> Element:
        for tag in (*reversed(self._open), "html"):
            self._builder.end(tag)
        return self._builder.close()
