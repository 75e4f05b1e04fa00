"""Drops what a page's markup does not mark: by where a block stands, and by what it repeats.

Lengths are in characters.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

from dupcrawl.extract.html.outline import Outline, Zone
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.prices import has_a_price

Reasons = list[str | None]

_REPEAT = "repeats an earlier block"
_PREAMBLE = "links above the heading"
_TEASERS = "links after the article"
OTHER_PRODUCTS = "other products"
LEAD_AWAY = (_TEASERS, OTHER_PRODUCTS)
TRIMMED = (_REPEAT, _PREAMBLE, *LEAD_AWAY)

_SENTENCE = 40
_PARAGRAPH = 120
_ARTICLE = 1500
_SHARE_OF_PROSE = 0.8
_SHARE_OF_TEXT = 0.75
_LINKS_IN_TEASERS = 0.1
_PAGE_NUMBERS = re.compile(r"(?:^|\D)1\D{0,12}2(?:\D|$)|^\W*\d{1,3}\W*$")


def drop_repeats(outline: Outline, reasons: Reasons) -> None:
    """Carousels and responsive layouts hold the same text twice. Siblings that repeat were written that way."""
    first_seen: dict[str, int] = {}
    holders = outline.holders
    for place, block in enumerate(outline.blocks):
        if reasons[place] is None and (len(block) >= _SENTENCE or outline.link_lengths[place]):
            first = first_seen.setdefault(block, place)
            if first != place and holders[first].getparent() is not holders[place].getparent():
                reasons[place] = _REPEAT


def drop_preamble(outline: Outline, heading: int, reasons: Reasons) -> None:
    """Links above the page's heading are breadcrumbs and menus, whatever they are called."""
    kept = [len(block) if reason is None else 0 for block, reason in zip(outline.blocks, reasons, strict=True)]
    if sum(kept[:heading]) < sum(kept[heading:]):
        for place in range(heading):
            if kept[place] and outline.link_lengths[place] * 2 > kept[place]:
                reasons[place] = _PREAMBLE


def drop_teasers(outline: Outline, container: Zone, reasons: Reasons) -> None:
    """A little linked text after the element that holds a long article leads to other pages."""
    kept = [place for place, reason in enumerate(reasons) if reason is None]
    if not _may_end_in_links(outline, kept):
        return
    end = _end_of_article(outline, kept)
    tail = [place for place in kept if place >= end]
    if not tail or sum(outline.link_lengths[place] for place in tail) < _LINKS_IN_TEASERS * _length(outline, tail):
        return
    # Under a category's long introduction, the items are all that tells its pages apart.
    has_prices = any(has_a_price(outline.blocks[place]) for place in tail)
    if not has_prices and not has_page_numbers(outline, range(end, container.end)):
        for place in tail:
            reasons[place] = _TEASERS


def _may_end_in_links(outline: Outline, kept: list[int]) -> bool:
    """Whether any ending that is short enough to follow an article has enough links. That is quick to rule out."""
    longest, length, linked = (1 - _SHARE_OF_TEXT) * _length(outline, kept), 0, 0
    for place in reversed(kept):
        length += len(outline.blocks[place])
        linked += outline.link_lengths[place]
        if length > longest or linked >= _LINKS_IN_TEASERS * length:
            break
    return 0 < length <= longest and linked >= _LINKS_IN_TEASERS * length


def has_page_numbers(outline: Outline, places: range) -> bool:
    links = (outline.blocks[place] for place in places if outline.link_lengths[place])
    return any(len(link) < _SENTENCE and _PAGE_NUMBERS.search(link) for link in links)


def _end_of_article(outline: Outline, kept: list[int]) -> int:
    """Where the smallest element ends that holds nearly all of the prose and most of the text."""
    blocks = outline.blocks
    paragraphs = [place for place in kept if len(blocks[place]) >= _PARAGRAPH]
    prose = [place for place in paragraphs if len(blocks[place]) > 2 * outline.link_lengths[place]]
    all_prose, all_text = _length(outline, prose), _length(outline, kept)
    if all_prose >= _ARTICLE:
        middle = prose[len(prose) // 2]
        for element in (outline.holders[middle], *outline.holders[middle].iterancestors()):
            span = _span(outline, element, middle)
            if (
                _length(outline, _among(prose, span)) >= _SHARE_OF_PROSE * all_prose
                and _length(outline, _among(kept, span)) >= _SHARE_OF_TEXT * all_text
            ):
                return span.stop
    return len(blocks)


def _span(outline: Outline, element: Element, inside: int) -> range:
    """The blocks of an element, given one of them."""

    def is_inside(holder: Element) -> bool:
        return holder is element or element in holder.iterancestors(str(element.tag))

    start = bisect_left(outline.holders, True, hi=inside, key=is_inside)
    return range(start, bisect_left(outline.holders, True, lo=inside, key=lambda holder: not is_inside(holder)))


def _among(places: list[int], span: range) -> list[int]:
    return places[bisect_left(places, span.start) : bisect_left(places, span.stop)]


def _length(outline: Outline, places: Sequence[int]) -> int:
    return sum(map(len, map(outline.blocks.__getitem__, places)))
