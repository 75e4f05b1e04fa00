"""Recognises a teaser: a page whose text breaks off at a paywall, or at a box that asks visitors to become members.

Many pages that are marked as paywalled send all of their text, and those stay pages.
"""

import re
from typing import Any

from cssselect import SelectorError
from lxml import etree
from parsel import Selector

from dupcrawl.extract.html.notices import notices_in
from dupcrawl.extract.html.page_kind import as_list
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.short_page import ShortPage, Sign, name_of, quoted, text_of, words_in
from dupcrawl.messages import stand_ins as say
from dupcrawl.model.stand_ins import StandIn

LONGEST_PREVIEW = 400
"""With more words than this, what visitors see is worth comparing even if more follows."""
SHORT = 150
"""Up to this many words, one sign is enough."""
_ONLY_A_LEAD = 100
_LONGEST_PITCH = 120
_A_PART_WITH_TEXT = 40
_LONGEST_SELECTOR = 100
_MOST_PARTS = 5

_PROPERTY = "isAccessibleForFree"
_IN_MICRODATA = etree.XPath(f"//meta[@itemprop='{_PROPERTY}']/@content")
_WRITTEN = re.compile(r"Article|Posting|Report|Review|WebPage|CreativeWork|Recipe|Course|Episode")
"""An event or a museum that is not accessible for free charges at the door."""
# Ghost, Paid Memberships Pro, MemberPress, WooCommerce Memberships and WordPress print these only in place of text.
_MARKERS = (
    b"gh-post-upgrade-cta",
    b"pmpro_content_message",
    b"mepr-unauthorized-message",
    b"wc-memberships-restriction-message",
    b"post-password-form",
)
_CUT_OFF_HERE = re.compile(rf"(?:{b'|'.join(_MARKERS).decode()})(?!\S)")
_WALL = re.compile(
    r"(?:pay|reg|registration|login|subscription)[-_]?wall|(?:members?|subscribers?)[-_]?only|upgrade-cta"
    r"|content[-_]?(?:gate|locked|restricted)|(?:gated|locked|restricted)[-_]?content"
)
_AN_OFFER = re.compile(r"bar|banner|promo|deal|discount|perk|badge|price")
_ASKS_TO_ACT = ("a", "button", "form")


def teaser(page: ShortPage, is_a_list: bool) -> Sign | None:
    """A list shows the walls of the posts that it lists."""
    if is_a_list:
        return None
    is_marked = _PROPERTY.encode() in page.response.body and _is_marked(page)
    if is_marked:
        is_whole = _is_whole(page)
        if is_whole is not None:
            return None if is_whole else Sign(StandIn.TEASER, say.text_is_missing(page.words))
    walls = list(page.named(_CUT_OFF_HERE)) if any(marker in page.response.body for marker in _MARKERS) else []
    if len(walls) == 1:
        return Sign(StandIn.TEASER, _evidence_of(walls[0]))
    if walls or not (is_marked or page.words <= SHORT):
        return None
    if StandIn.TEASER in page.notices:
        return Sign(StandIn.TEASER, say.breaks_off(quoted(page.notices[StandIn.TEASER])))
    wall = next((one for one in page.named(_WALL) if _is_a_pitch(one, page, is_marked)), None)
    if wall is not None:
        return Sign(StandIn.TEASER, _evidence_of(wall))
    if is_marked:
        return Sign(StandIn.TEASER, say.marked_as_paywalled(page.words) if page.words <= _ONLY_A_LEAD else "")
    return None


def _is_marked(page: ShortPage) -> bool:
    return bool(_locked(page)) or any(map(_is_false, _IN_MICRODATA(page.root)))


def _locked(page: ShortPage) -> list[dict[str, Any]]:
    written = (thing for thing in page.things if _WRITTEN.search(str(thing.get("@type"))))
    return [thing for thing in written if any(_is_false(one.get(_PROPERTY)) for one in (thing, *_parts(thing)))]


def _parts(thing: dict[str, Any]) -> list[dict[str, Any]]:
    return [part for part in as_list(thing.get("hasPart"))[:_MOST_PARTS] if isinstance(part, dict)]


def _is_false(value: object) -> bool:
    return str(value).strip().lower().rpartition("/")[2] == "false"


def _is_whole(page: ShortPage) -> bool | None:
    """By what its structured data says of the text. None if that says nothing."""
    for thing in _locked(page):
        count = str(thing.get("wordCount"))[:9]
        if count.isdecimal() and int(count):
            return page.words * 2 > int(count)
        for part in _parts(thing):
            texts = _selected(page.root, part.get("cssSelector")) if _is_false(part.get(_PROPERTY)) else None
            if texts is None:
                continue
            if not any(texts) and page.words <= SHORT:
                return False
            shown = page.words_beside("") - page.words_beside(" ".join(texts))
            if shown >= _A_PART_WITH_TEXT and StandIn.TEASER not in notices_in((*texts, *page.lines)):
                return True
    return None


def _selected(root: Element, css: object) -> list[str] | None:
    if not isinstance(css, str) or len(css) > _LONGEST_SELECTOR or not re.fullmatch(r"[\w.#, -]+", css):
        return None
    try:
        return [text_of(found.root) for found in Selector(root=root, type="html").css(css)[:_LONGEST_PITCH]]
    except (SelectorError, ValueError):
        return None


def _is_a_pitch(element: Element, page: ShortPage, is_marked: bool) -> bool:
    """Sites give the same names to the text behind the wall, and to a bar that offers a subscription on every page."""
    text = text_of(element)
    if element.tag in ("p", "a", "span", "article") or element.find(".//h1") is not None:
        return False
    if words_in(text) > _LONGEST_PITCH or any(_AN_OFFER.search(name_of(one)) for one in page.up_from(element)):
        return False
    if StandIn.TEASER in notices_in(map(text_of, element.iter("h2", "h3", "h4", "p", "div"))):
        return True
    is_in_the_text = page.main.container is not page.root or is_marked
    controls = (one for one in element.iter(*_ASKS_TO_ACT) if not _is_in_a_sentence(one))
    return is_in_the_text and next(controls, None) is not None


def _is_in_a_sentence(control: Element) -> bool:
    parent = control.getparent()
    return control.tag == "a" and parent is not None and parent.tag == "p" and words_in(text_of(parent)) > 25


def _evidence_of(wall: Element) -> str:
    return say.breaks_off(quoted(text_of(wall)))
