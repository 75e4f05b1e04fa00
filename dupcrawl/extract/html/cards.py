"""Finds the row of like items that makes a page a list, and the one price that makes it a product.

Both go by how the blocks repeat, so they hold in any language. Lengths are in characters.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, islice, pairwise
from statistics import median_low
from typing import NamedTuple

from dupcrawl.extract.html.main_text import MainText
from dupcrawl.extract.html.outline import SUBHEADINGS
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.prices import prices_among
from dupcrawl.extract.html.roles import Role
from dupcrawl.extract.html.trimming import TRIMMED

_DIGITS = re.compile(r"\d+")
_DATE_OR_COUNT = re.compile(r"(?=.*\d)[\W\d]*(?:[^\W\d]++[\W\d]*+){0,1}|(?=.*(?:\d:\d\d|\b\d\d?\b.*\b20\d\d\b)).{0,40}")
_NOT_A_PAGE = re.compile(r"#|javascript:|mailto:|tel:|$")
_BESIDE_THE_PRODUCT = {Role.NAVIGATION, Role.FOOTER, Role.FILTERS, Role.DIALOG, Role.COMMENTS, Role.CONSENT}
_SHORTEST_TITLE = 6
_LONGEST_TITLE = 250
_LONGEST_CARD = 600
_LEAST_CARDS = 4
_LEAST_PRICED_CARDS = 3
_A_FULL_GRID = 8
_MOST_OF_THE_TEXT = 0.5
_LEAST_DENSITY = _MOST_OF_THE_TEXT * (_LEAST_CARDS - 1) / _LEAST_CARDS
_IRREGULAR = 3
_LEVELS_COMPARED = 4
_PRICE_BEFORE, _PRICE_AFTER = 3, 25
"""How many blocks from its heading a product's price may stand."""
_MOST_TITLES_TRIED = 12

IsOfTheSite = Callable[[str], bool]


class Cards(NamedTuple):
    are_the_page: bool = False
    """Whether cards that lead to other pages hold most of the text."""
    are_a_grid: bool = False
    """Whether many cards have a price, however long the text around them is."""
    has_own_price: bool = False
    """Whether a price stands near the page's heading, and belongs to no card."""
    follow_a_text: bool = False
    """Whether a long text, and most of the page, comes before the first subheading that is a link."""


def read_cards(main: MainText, is_of_the_site: IsOfTheSite) -> Cards:
    blocks, link_lengths = main.outline.blocks, main.outline.link_lengths
    lengths = [
        len(block) if reason is None or reason in TRIMMED else 0
        for block, reason in zip(blocks, main.reasons, strict=True)
    ]
    ends = [0, *accumulate(lengths)]
    priced = prices_among(blocks)
    in_text = [place for place in priced if lengths[place]]
    grids = [row for row in _rows(main, in_text, _LEAST_PRICED_CARDS) if _leads_to_pages(main, row, is_of_the_site)]
    linked = [
        place
        for place, in_links in enumerate(link_lengths)
        if in_links and _SHORTEST_TITLE <= lengths[place] <= min(_LONGEST_TITLE, 2 * in_links)
    ]
    # On most pages all links together are too sparse for a list, and then no row of them has to be looked for.
    stretches = (ends[after] - ends[place] for place, after in pairwise(linked))
    are_dense = sum(one for one in stretches if one <= _LONGEST_CARD) >= _LEAST_DENSITY * ends[-1]
    are_the_page = any(_share(row, ends) >= _MOST_OF_THE_TEXT for row in grids) or any(
        _share(row, ends) >= _MOST_OF_THE_TEXT
        and _are_titles([blocks[place] for place in row])
        and _leads_to_pages(main, row, is_of_the_site)
        for row in _rows(main, linked if are_dense else (), _LEAST_CARDS)
    )
    lead = next((ends[place] for place in linked if main.outline.holders[place].tag in SUBHEADINGS), 0)
    follow_a_text = lead > max(_LONGEST_CARD, _MOST_OF_THE_TEXT * ends[-1])
    is_a_grid = any(len(row) >= _A_FULL_GRID for row in grids)
    return Cards(are_the_page, is_a_grid, _has_own_price(main, priced, grids), follow_a_text)


def _rows(main: MainText, places: Sequence[int], least: int) -> list[list[int]]:
    """The blocks that one piece of a template has written."""
    if len(places) < least:
        return []
    alike = defaultdict(list)
    for place in places:
        holder = main.outline.holders[place]
        around = [one.tag for one in islice(holder.iterancestors(), _LEVELS_COMPARED)]
        alike[look_of(holder), *around].append(place)
    return [row for row in alike.values() if len(row) >= least]


def look_of(element: Element) -> tuple[object, str]:
    """Its tag and its first class. Numbers and later classes often name the item or its state."""
    classes = element.get("class")
    return element.tag, _DIGITS.sub("", classes.lstrip().partition(" ")[0]) if classes else ""


def _share(row: list[int], ends: list[int]) -> float:
    """How much of the text the row's cards hold. A long or irregular stretch between two of them is prose."""
    usual = median_low(after - place for place, after in pairwise(row))
    cards = (ends[after] - ends[place] for place, after in pairwise(row) if after - place <= _IRREGULAR * usual)
    return sum(card for card in cards if card <= _LONGEST_CARD) * len(row) / (len(row) - 1) / ends[-1]


def _are_titles(texts: list[str]) -> bool:
    """The links that recur in a thread are dates, members' names and buttons."""
    titles = {text for text in texts if (" " in text or not text.isascii()) and not _DATE_OR_COUNT.fullmatch(text)}
    return len(titles) >= max(_LEAST_CARDS, len(texts) / 2)


def _leads_to_pages(main: MainText, row: list[int], is_of_the_site: IsOfTheSite) -> bool:
    """Whether each card links to another page of the site. The sources of an article and a table of fees do not."""
    holders = [main.outline.holders[place] for place in row[:_MOST_TITLES_TRIED]]
    targets = {next(filter(is_of_the_site, _links_of(card)), None) for card in _cards_around(holders)}
    return len(targets - {None}) >= max(_LEAST_PRICED_CARDS, len(holders) / 2)


def _cards_around(holders: Sequence[Element]) -> Iterable[Element]:
    """For each holder, the widest element that holds none of the others."""
    chains = [[holder, *holder.iterancestors()] for holder in holders]
    for chain, neighbour in zip(chains, (chains[1], *chains), strict=False):
        shared = set(neighbour)
        yield next((inner for inner, outer in pairwise(chain) if outer in shared), chain[0])


def _links_of(card: Element) -> Iterable[str]:
    hrefs = (link.get("href", "") for link in islice(card.iter("a"), _MOST_TITLES_TRIED))
    return (href.partition("#")[0] for href in hrefs if not _NOT_A_PAGE.match(href))


def _has_own_price(main: MainText, priced: list[int], grids: list[list[int]]) -> bool:
    outline = main.outline
    headings = (zone for zone in outline.zones if zone.role is Role.HEADING and zone.start < zone.end)
    heading = next((zone.start for zone in headings if main.reasons[zone.start] is None), None)
    alone = set(priced).difference(*grids)
    if heading is None or not alone:
        return False
    first_card = min((row[0] for row in grids if row[0] > heading), default=len(outline.blocks))
    for place in range(max(0, heading - _PRICE_BEFORE), min(first_card, heading + _PRICE_AFTER)):
        is_linked, reason = outline.link_lengths[place] > 0, main.reasons[place]
        # What follows the linked name of another item is that item's price.
        if place > heading and is_linked and not reason and outline.holders[place].tag in SUBHEADINGS:
            return False
        is_beside = reason in _BESIDE_THE_PRODUCT or (place < heading and reason)
        if place in alone and place != heading and not (is_linked or is_beside):
            return True
    return False
