"""A shop may put a category's description below the main element that lists its products."""

from lxml import etree

from dupcrawl.extract.html.outline import Outline, Zone
from dupcrawl.extract.html.prices import prices_among
from dupcrawl.extract.html.trimming import Reasons

_LEAST_PRICES = 6
_LEAST_LINK_SHARE = 0.15
_PARAGRAPH = 120
_DESCRIPTION = 600
_SUBHEADINGS = ("h2", "h3", "h4")
_PARAGRAPHS_AFTER = etree.XPath("following::p[not(ancestor::footer or ancestor::nav or ancestor::dialog)]")


def may_have_description_after(outline: Outline, main: Zone) -> bool:
    """Far cheaper than the outline of the whole page, which it takes to be sure."""
    if not _lists_products(outline, main):
        return False
    lengths = (len("".join(paragraph.itertext()).strip()) for paragraph in _PARAGRAPHS_AFTER(main.element))
    return sum(length for length in lengths if length >= _PARAGRAPH) >= _DESCRIPTION


def _lists_products(outline: Outline, main: Zone) -> bool:
    if outline.link_share(main) < _LEAST_LINK_SHARE:
        return False
    return len(prices_among(outline.blocks[main.start : main.end])) >= _LEAST_PRICES


def description_after(outline: Outline, main: Zone, reasons: Reasons) -> list[int]:
    """Its paragraphs and their headings. `reasons` tell which blocks of the whole page stand in a footer or a box."""
    blocks = outline.blocks
    unmarked = {place for place in range(main.end, len(blocks)) if not reasons[place]}
    prose = [place for place in unmarked if len(blocks[place]) >= max(_PARAGRAPH, 2 * outline.link_lengths[place])]
    headings = [
        place - 1 for place in prose if place - 1 in unmarked and outline.holders[place - 1].tag in _SUBHEADINGS
    ]
    if not headings or sum(len(blocks[place]) for place in prose) < _DESCRIPTION:
        return []
    return prose + headings
