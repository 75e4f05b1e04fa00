"""Finds a page's main text from its own markup. The site's template is learned later, from all pages.

Losing real text makes false duplicates, so every rule leans towards keeping. Lengths are in characters.
"""

import re
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from operator import attrgetter, not_
from typing import NamedTuple

from parsel import Selector

from dupcrawl.extract.html.categories import description_after, may_have_description_after
from dupcrawl.extract.html.misnamed import NOTICE, holding_the_prose, is_misnamed
from dupcrawl.extract.html.outline import Outline, Zone, only_main_element
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.products import drop_other_products
from dupcrawl.extract.html.roles import Role
from dupcrawl.extract.html.trimming import TRIMMED, Reasons, drop_preamble, drop_repeats, drop_teasers

_OUTSIDE = "outside the main content"

_NEVER_DROPPED = (Role.CHOSEN, Role.MAIN, Role.ARTICLE, Role.HEADING, Role.PANEL)
_OVERLAYS = (Role.UNWANTED, Role.DIALOG, Role.CONSENT)
_CARDS = (Role.BOX, Role.COMMENTS, Role.FORM)
_MOST_OF_THE_PAGE = 0.6
_LONGEST_ENTRY = 160
_WRAPPERS_OPENED = 3
_ENTRIES_OF_AN_INDEX = 8


class MainText(NamedTuple):
    blocks: list[str]
    reasons: Reasons
    """Why each block is dropped; None for one that is kept."""
    layout: int
    css_missed: bool
    kept_a_box: bool
    """Whether a footer, an aside or the like was kept only because it holds most of the text."""
    link_share: float
    """How much of the kept text stands in links."""
    is_index: bool
    container: Element
    outline: Outline

    def dropped_as_boxes(self) -> Iterator[str]:
        pairs = zip(self.blocks, self.reasons, strict=True)
        return (block for block, reason in pairs if reason and reason not in TRIMMED)

    def kept(self) -> Iterator[str]:
        return compress(self.blocks, map(not_, self.reasons))


def find_main_text(
    document: Selector, content_css: str | None = None, drop_css: str | None = None, *, with_outside: bool = False
) -> MainText:
    """Without `with_outside`, the blocks outside the main content may be missing. The kept ones are the same."""
    chosen = {}
    for css, role in ((content_css, Role.CHOSEN), (drop_css, Role.UNWANTED)):
        if css:
            for found in document.css(css):
                chosen[found.root] = role
    # Menus and footers are often most of the elements, and walking those is most of the work.
    if not chosen and not with_outside:
        text = _from_main_element(document.root, css_missed=bool(content_css))
        if text is not None:
            return text
    outline = Outline(document.root, chosen)
    selected = [zone for zone in outline.zones if zone.role is Role.CHOSEN]
    if selected:
        container = selected[0]
        reasons: Reasons = [_OUTSIDE] * len(outline.blocks)
        for zone in selected:
            reasons[zone.start : zone.end] = _drop_zones(outline, zone)
    else:
        page = Zone(Role.MAIN, document.root, -1, 0, len(outline.blocks))
        container, within = _main_container(outline, page)
        reasons = _trimmed(outline, container, within)
        if container is not page and container.role is Role.MAIN and may_have_description_after(outline, container):
            for place in description_after(outline, container, _drop_zones(outline, page)):
                reasons[place] = None
    for zone in outline.zones:
        if zone.role is Role.UNWANTED:
            reasons[zone.start : zone.end] = [zone.role.value] * (zone.end - zone.start)
    return _main_text(outline, container, reasons, bool(content_css and not selected))


def _from_main_element(root: Element, css_missed: bool) -> MainText | None:
    """None when the main element alone does not settle it, and the whole page has to be walked."""
    element = only_main_element(root)
    if element is None:
        return None
    outline = Outline(element, {})
    if not outline.zones:
        return None
    main = outline.zones[0]
    if main.element is not element or main.role is not Role.MAIN:
        return None
    within = _drop_zones(outline, main)
    if not _is_plainly_the_page(outline, main, within) or may_have_description_after(outline, main):
        return None
    return _main_text(outline, main, _trimmed(outline, main, within), css_missed)


def _trimmed(outline: Outline, container: Zone, within: Reasons) -> Reasons:
    reasons: Reasons = [_OUTSIDE] * len(outline.blocks)
    reasons[container.start : container.end] = within
    heading = next((zone.start for zone in _headings(outline, container) if not reasons[zone.start]), None)
    if heading is not None:
        drop_other_products(outline, heading, reasons)
    drop_repeats(outline, reasons)
    drop_preamble(outline, heading or 0, reasons)
    drop_teasers(outline, container, reasons)
    return reasons


def _main_text(outline: Outline, container: Zone, reasons: Reasons, css_missed: bool) -> MainText:
    kept_a_box = any(zone.is_spared for zone in outline.zones if container.start <= zone.start < container.end)
    is_kept = list(map(not_, reasons))
    lengths, in_links = list(map(len, compress(outline.blocks, is_kept))), list(compress(outline.link_lengths, is_kept))
    total = max(1, sum(lengths))
    link_share = sum(in_links) / total
    entries = [length for length in compress(lengths, in_links) if length <= _LONGEST_ENTRY]
    is_index = len(entries) >= _ENTRIES_OF_AN_INDEX and sum(entries) > _MOST_OF_THE_PAGE * total
    return MainText(
        outline.blocks,
        reasons,
        _layout(container),
        css_missed,
        kept_a_box,
        link_share,
        is_index,
        container.element,
        outline,
    )


def _main_container(outline: Outline, page: Zone) -> tuple[Zone, Reasons]:
    """The main element, else an article that holds most of the page's text, else the page."""
    main = max((zone for zone in outline.zones if zone.role is Role.MAIN), key=outline.length, default=None)
    if main:
        within = _drop_zones(outline, main)
        if _is_plainly_the_page(outline, main, within):
            return main, within
    reasons = _drop_zones(outline, page)
    if main:
        # A main element may be only a skip link's target, or wait for text that is streamed in after it.
        is_stub = main.start == main.end and main.element.find(".//img") is None
        if not is_stub and all(reasons[zone.start] or outline.link_share(zone) for zone in _headings(outline, page)):
            return main, within

    def kept(zone: Zone) -> int:
        return sum(map(len, compress(outline.blocks[zone.start : zone.end], map(not_, reasons[zone.start : zone.end]))))

    enough = _MOST_OF_THE_PAGE * kept(page)
    for zone in outline.zones:
        if zone.role is Role.ARTICLE and outline.length(zone) > enough and kept(zone) > enough:
            return zone, _drop_zones(outline, zone)
    return page, reasons


def _is_plainly_the_page(outline: Outline, main: Zone, within: Reasons) -> bool:
    blocks = outline.blocks[main.start : main.end]
    kept = sum(len(block) for block, reason in zip(blocks, within, strict=True) if not reason)
    return kept > NOTICE or bool(_headings(outline, main))


def _headings(outline: Outline, container: Zone) -> list[Zone]:
    return [zone for zone in _zones_in(outline, container) if zone.role is Role.HEADING]


def _zones_in(outline: Outline, container: Zone) -> list[Zone]:
    """Those that have text. A zone around the container may span the same blocks, so it goes by position."""
    end = bisect_left(outline.zones, container.end, key=attrgetter("start"))
    return [zone for zone in outline.zones[container.place + 1 : end] if zone.start < zone.end]


def _drop_zones(outline: Outline, container: Zone) -> Reasons:
    heading = _own_heading(outline, container)
    zones = [
        zone
        for zone in _zones_in(outline, container)
        if not is_misnamed(outline, zone) and not (heading and _is_the_pages_box(zone, heading))
    ]
    reasons, dropped = _without(outline, container, zones)
    # Wrappers with misleading names may stand one inside another.
    for _ in range(_WRAPPERS_OPENED):
        kept = (place for place, reason in enumerate(reasons, container.start) if reason is None)
        rescued = {zone.place: zone for zone in holding_the_prose(outline, dropped, kept)}
        if not rescued:
            break
        for zone in rescued.values():
            zone.is_spared = zone.is_rescued = True
        zones = [zone for zone in zones if zone.place not in rescued]
        reasons, dropped = _without(outline, container, zones)
    return reasons


def _without(outline: Outline, container: Zone, zones: list[Zone]) -> tuple[Reasons, list[Zone]]:
    """The reasons for the container's blocks, and the outermost zones that were dropped."""
    reasons: Reasons = [None] * (container.end - container.start)
    dropped = []
    total, dropped_end = outline.length(container), 0
    for zone in zones:
        if zone.role in _OVERLAYS and zone.start >= dropped_end:
            total -= outline.length(zone)
            dropped_end = zone.end
    bulk = _bulk(outline, zones)
    is_page = container.element.getparent() is None
    spared_until: dict[Role, int] = {}
    dropped_end = 0
    for zone in zones:
        role = zone.role
        if role is Role.ARTICLE:
            spared_until[Role.HEADER] = max(zone.end, spared_until.get(Role.HEADER, 0))
        if role in _NEVER_DROPPED or zone.start < dropped_end or zone.end <= spared_until.get(role, 0):
            continue
        if role is Role.HEADER and not is_page:
            continue
        if role not in _OVERLAYS and bulk[_kind(zone)] * 2 > total and _may_be_the_page(outline, zone, is_page):
            # A thread of comments is the page, replies included; but a wrapper named "nav" still holds real menus.
            spared_until[role] = zone.end if role is Role.COMMENTS else 0
            zone.is_spared = True
            continue
        reasons[zone.start - container.start : zone.end - container.start] = [role.value] * (zone.end - zone.start)
        dropped_end = zone.end
        dropped.append(zone)
    return reasons, dropped


def _own_heading(outline: Outline, container: Zone) -> Zone | None:
    """One with a link in it is the site's name."""
    headings = _headings(outline, container)
    if len(headings) != 1 or outline.link_share(headings[0]) > 0:
        return None
    return headings[0]


def _is_the_pages_box(zone: Zone, heading: Zone) -> bool:
    """A shop may put a product's name and price in its order form, or in a column that it calls a sidebar."""
    may_be = zone.role is Role.FORM or (zone.role in (Role.ASIDE, Role.BOX) and zone.is_guess)
    return may_be and zone.place < heading.place and heading.end <= zone.end


def _kind(zone: Zone) -> object:
    """Cards of one class count together: on a list of authors, the author boxes are the page."""
    if zone.role in _CARDS:
        return zone.role, zone.element.get("class")
    return zone.element


def _bulk(outline: Outline, zones: list[Zone]) -> Counter[object]:
    bulk: Counter[object] = Counter()
    counted_until: dict[object, int] = {}
    for zone in zones:
        kind = _kind(zone)
        if zone.start >= counted_until.get(kind, 0):
            bulk[kind] += outline.length(zone)
            counted_until[kind] = zone.end
    return bulk


def _may_be_the_page(outline: Outline, zone: Zone, is_page: bool) -> bool:
    if is_page and zone.role not in _CARDS and outline.link_share(zone) > 0.8:
        return False
    if zone.role is Role.FORM or outline.length(zone) > NOTICE:
        return True
    if is_page:
        return zone.role in _CARDS
    return zone.role not in (Role.NOSCRIPT, Role.CONTROL, Role.HIDDEN)


def _layout(container: Zone) -> int:
    return _checksum(
        frozenset(
            {(part.tag, part.get("class", "")) for child in container.element[:50] for part in (child, *child[:5])}
        )
    )


@lru_cache(200)
def _checksum(parts: frozenset[tuple[object, str]]) -> int:
    return zlib.crc32(" ".join(sorted({re.sub(r"\d+", "", f"{tag}.{names}") for tag, names in parts})).encode())
