"""Drops what a product's page shows of other products. On a category's page the same cards are the content."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from dupcrawl.extract.html.outline import Outline
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.prices import has_a_price
from dupcrawl.extract.html.roles import Role
from dupcrawl.extract.html.trimming import OTHER_PRODUCTS, Reasons

Spans = dict[Element, range]

_PRODUCT = re.compile(r'"@type"\s*:\s*"Product(?:Group)?"')
_LIST = re.compile(r'"(?:CollectionPage|SearchResultsPage|OfferCatalog|ItemList)"')
_IDENTIFIER = re.compile(r'"(?:sku|mpn|gtin\d*|productID|productGroupID)"')
_NOT_A_PAGE = re.compile(r"^(?:#|javascript:|$)|\.(?:jpe?g|png|gif|webp|avif|pdf)(?:\?|$)", re.IGNORECASE)
_REVIEWS = re.compile(
    r"(?:(?:customer|user|product) |ratings? (?:and|&) )?(?:reviews|testimonials)\b.{0,60}|(?:kunden)?bewertungen"
    r"|avis (?:des )?clients?\b.{0,60}|opiniones|reseñas|recensioni|avaliações|отзывы",
    re.IGNORECASE,
)
_LEAST_CARDS = 3
_LONGEST_CARD = 400
_SHORTEST_NAME = 10


def drop_other_products(outline: Outline, heading: int, reasons: Reasons) -> None:
    """`heading` is the block that names the product."""
    root = outline.holders[heading].getroottree().getroot()
    if not _declares_a_product(root):
        return
    spans = _spans(outline)
    priced = {place for place, block in enumerate(outline.blocks) if not reasons[place] and has_a_price(block)}
    in_cards = {
        place for card in _cards(outline, root, spans, reasons, priced) if heading not in card for place in card
    }
    # Some themes declare every page a product. A category has no price but those of its cards.
    if priced and priced <= in_cards:
        return
    for place in in_cards:
        reasons[place] = reasons[place] or OTHER_PRODUCTS
    # Reviews may well be longer than the description, but here they are never the page.
    spared = (range(zone.start, zone.end) for zone in outline.zones if zone.is_spared and zone.role is Role.COMMENTS)
    for span in (*_reviews(outline, spans, heading), *(span for span in spared if span.start > heading)):
        for place in span:
            reasons[place] = reasons[place] or Role.COMMENTS.value


def _declares_a_product(root: Element) -> bool:
    data, open_graph_types = "", set()
    for element in root.iter("script", "meta"):
        if "ld+json" in element.get("type", ""):
            data += element.text or ""
        elif element.get("property") == "og:type":
            open_graph_types.add(element.get("content"))
    if _LIST.search(data):
        return False
    # To get stars in search results, a category may call itself a product. It has no article number.
    if len(_PRODUCT.findall(data)) == 1 and ("AggregateOffer" not in data or _IDENTIFIER.search(data)):
        return True
    return '"ProductGroup"' in data or not open_graph_types.isdisjoint(("product", "product.item"))


def _spans(outline: Outline) -> Spans:
    """The blocks of every element that has any."""
    places = list(enumerate(outline.holders))
    firsts, lasts = _first_inside(places), _first_inside(reversed(places))
    return {element: range(first, lasts[element] + 1) for element, first in firsts.items()}


def _first_inside(numbered: Iterable[tuple[int, Element]]) -> dict[Element, int]:
    """For these elements and all around them, the first number that is met inside."""
    found: dict[Element, int] = {}
    for number, innermost in numbered:
        element: Element | None = innermost
        while element is not None and element not in found:
            found[element] = number
            element = element.getparent()
    return found


def _cards(outline: Outline, root: Element, spans: Spans, reasons: Reasons, priced: set[int]) -> Iterator[range]:
    """Siblings that each link to a page by its name, with a price or with a picture and little else."""
    pictured = _first_inside(enumerate(root.iter("img")))
    linking = _first_inside(enumerate(link for link in root.iter("a") if not _NOT_A_PAGE.search(link.get("href", ""))))
    kept = (0 if reason else len(block) for block, reason in zip(outline.blocks, reasons, strict=True))
    ends, link_ends = [0, *accumulate(kept)], [0, *accumulate(outline.link_lengths)]
    rows = defaultdict(list)
    for element, span in spans.items():
        length, linked = ends[span.stop] - ends[span.start], link_ends[span.stop] - link_ends[span.start]
        if element not in linking or not 0 < length <= _LONGEST_CARD:
            continue
        if element in pictured:
            is_card = linked * 2 > length or not priced.isdisjoint(span)
        else:
            is_card = linked >= _SHORTEST_NAME and len(span) > 1 and not priced.isdisjoint(span)
        if is_card:
            rows[element.getparent(), element.tag].append(span)
    for row in rows.values():
        if len(row) >= _LEAST_CARDS:
            yield from row


def _reviews(outline: Outline, spans: Spans, heading: int) -> Iterator[range]:
    """The widest element that a heading such as "Customer reviews" opens."""
    for place in range(heading + 1, len(outline.blocks)):
        holder = outline.holders[place]
        if holder.tag in ("h2", "h3") and _REVIEWS.fullmatch(outline.blocks[place]):
            span = range(place, place + 1)
            for element in holder.iterancestors():
                if spans[element].start != place:
                    break
                span = spans[element]
            # Tabs and accordions may put "Reviews" first and the description after it, under an equal heading.
            yield range(place, next((one for one in span[1:] if outline.holders[one].tag == holder.tag), span.stop))
