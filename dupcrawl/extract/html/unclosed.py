"""Closes the elements that a page leaves open, where a browser closes them.

libxml2 ignores `</nav>` while a `<div>` is open inside it, so the rest of the page lands in the menu. Lexbor follows
the HTML standard. A second parse doubles the cost, so only a page that shows such damage gets one.
"""

import re

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

# An element left open inside these makes libxml2 ignore their end tag.
_IGNORED_END_TAG = re.compile(r"Opening and ending tag mismatch: \S+ and (?:div|table|tbody|thead|tfoot|tr|td|th)\b")
_ENDED_BY = {"svg": ("p", "div"), "button": ("button",), "select": ("input",), "p": ("p",)}
_FORMATTING_TAG = re.compile(rb"<(/?)(?:b|big|code|em|font|i|s|small|strike|strong|tt|u)[\s>]", re.IGNORECASE)
_RAW_TEXT = ("iframe", "style", "textarea", "noembed", "noframes")
_RAW_TEXT_OR_NOSCRIPT = re.compile(rf"<(/?)(noscript|{'|'.join(_RAW_TEXT)})(?=[\s/>])".encode(), re.IGNORECASE)
_MOST_LEFT_OPEN = 50
"""The standard opens each unclosed `<b>` or `<font>` again in every later block, which is quadratic."""


def is_misnested(root: etree._Element, parser: etree.HTMLParser) -> bool:
    if any(_IGNORED_END_TAG.match(error.message) for error in parser.error_log):
        return True
    return any(_holds_what_ends_it(element) for element in root.iter(*_ENDED_BY) if len(element))


def runs_past_noscript(root: etree._Element) -> bool:
    """Whether an element in `<noscript>` took what follows for its text. Browsers run scripts, and never open it."""
    inside = (element for noscript in root.iter("noscript") for element in noscript.iter(*_RAW_TEXT))
    return any("</noscript" in (element.text or "").lower() for element in inside)


def with_noscripts_ended(markup: bytes) -> bytes:
    is_inside, left_open = False, b""

    def ended(tag: re.Match[bytes]) -> bytes:
        nonlocal is_inside, left_open
        slash, name = tag[1], tag[2].lower()
        if name == b"noscript":
            missing, is_inside, left_open = left_open, not slash, b""
            return b"</%b>%b" % (missing, tag[0]) if missing and slash else tag[0]
        if is_inside and left_open in (b"", name):
            left_open = b"" if slash else name
        return tag[0]

    return _RAW_TEXT_OR_NOSCRIPT.sub(ended, markup)


def with_end_tags(markup: bytes) -> bytes:
    left_open = 0
    for slash in _FORMATTING_TAG.findall(markup):
        left_open = max(0, left_open - 1) if slash else left_open + 1
        if left_open > _MOST_LEFT_OPEN:
            return markup
    # Without scripting, a tracking pixel in <noscript> would end the head before the canonical.
    return (LexborHTMLParser(markup, scripting=True).html or "").encode()


def _holds_what_ends_it(element: etree._Element) -> bool:
    ending = next(element.iterdescendants(*_ENDED_BY[str(element.tag)]), None)
    return ending is not None and next(ending.iterancestors("foreignobject"), None) is None
