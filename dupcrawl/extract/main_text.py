"""Finds a page's main text from its own markup. The site's template is learned later, from all pages.

Losing real text makes false duplicates, so every rule leans towards keeping.
"""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from parsel import Selector

from dupcrawl.extract.outline import Outline, Zone
from dupcrawl.extract.roles import Role

OUTSIDE = "outside the main content"
_CONTAINERS = (Role.CHOSEN, Role.MAIN, Role.ARTICLE)
_NEVER_CONTENT = (Role.UNWANTED, Role.DIALOG, Role.CONSENT)
_SHORT_NOTICE = 250
"""Characters. A noscript element with less is a notice, not the page."""


class MainText(NamedTuple):
    blocks: list[str]
    reasons: list[str | None]
    """Why each block is dropped; None for one that is kept."""
    layout: int
    css_missed: bool

    def kept(self) -> Iterator[str]:
        return (block for block, reason in zip(self.blocks, self.reasons, strict=True) if reason is None)


def find_main_text(document: Selector, content_css: str | None = None, drop_css: str | None = None) -> MainText:
    chosen = {
        found.root: role
        for css, role in ((content_css, Role.CHOSEN), (drop_css, Role.UNWANTED))
        if css
        for found in document.css(css)
    }
    outline = Outline(document.root, chosen)
    page = Zone(Role.MAIN, document.root, 0, len(outline.blocks))
    selected = [zone for zone in outline.zones if zone.role is Role.CHOSEN]
    containers = selected or [_main_container(outline, page)]
    reasons: list[str | None] = [OUTSIDE] * len(outline.blocks)
    for container in containers:
        reasons[container.start : container.end] = _reasons_within(outline, container, container is page)
    for zone in outline.zones:
        if zone.role is Role.UNWANTED:
            reasons[zone.start : zone.end] = [zone.role.value] * (zone.end - zone.start)
    return MainText(outline.blocks, reasons, _layout(containers[0]), bool(content_css and not selected))


def _main_container(outline: Outline, page: Zone) -> Zone:
    def length(zone: Zone) -> int:
        return outline.length(zone.start, zone.end)

    mains = [zone for zone in outline.zones if zone.role is Role.MAIN]
    if len(mains) == 1 and length(mains[0]) > 2000:
        return mains[0]
    reasons = _reasons_within(outline, page, True)

    def kept(zone: Zone) -> int:
        return sum(len(outline.blocks[i]) for i in range(zone.start, zone.end) if reasons[i] is None)

    if mains:
        main = max(mains, key=length)
        if length(main) * 20 >= kept(page) or kept(page) < 500:
            return main
    articles = [zone for zone in outline.zones if zone.role is Role.ARTICLE]
    if articles:
        article = max(articles, key=kept)
        if kept(article) > 0.6 * kept(page):
            return article
    return page


def _reasons_within(outline: Outline, container: Zone, is_page: bool) -> list[str | None]:
    start, end = container.start, container.end
    reasons: list[str | None] = [None] * (end - start)
    inner = [zone for zone in outline.zones if start <= zone.start < zone.end <= end and zone is not container]
    overlays = 0
    article_end = dropped_end = 0
    for zone in inner:
        if zone.role in _NEVER_CONTENT and zone.start >= dropped_end:
            overlays += outline.length(zone.start, zone.end)
            dropped_end = zone.end
    total = outline.length(start, end) - overlays
    dropped_end = 0
    for zone in inner:
        if zone.role is Role.ARTICLE:
            article_end = max(article_end, zone.end)
        if zone.role in _CONTAINERS or zone.start < dropped_end:
            continue
        if zone.role is Role.HEADER and (not is_page or zone.end <= article_end):
            continue
        length = outline.length(zone.start, zone.end)
        holds_most = zone.role not in _NEVER_CONTENT and length * 2 > total
        if holds_most and length > _SHORT_NOTICE and sum(outline.link_lengths[zone.start : zone.end]) < 0.8 * length:
            continue
        reasons[zone.start - start : zone.end - start] = [zone.role.value] * (zone.end - zone.start)
        dropped_end = zone.end
    return reasons


def _layout(container: Zone) -> int:
    element = container.element
    parts = {f"{part.tag!s}.{part.get('class', '')}" for child in element for part in (child, *child[:20])}
    return zlib.crc32(" ".join(sorted({re.sub(r"\d+", "", part) for part in parts})).encode())
