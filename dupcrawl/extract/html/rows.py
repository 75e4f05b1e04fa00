"""Finds the rows of teasers and the insets in a page, by their build and never by a name or a word.

Lengths are in characters.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from dupcrawl.extract.html.main_text import MainText
from dupcrawl.extract.html.outline import SUBHEADINGS, Outline
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.roles import Role
from dupcrawl.extract.html.trimming import TRIMMED
from dupcrawl.model.parts import PartKind

_NOT_A_PAGE = re.compile(r"^(?:$|javascript:|mailto:|tel:)|\.(?!s?html?$|php$|aspx?$|jsp$)[a-z][a-z0-9]{1,3}$", re.I)
_WRAPPERS = frozenset({"div", "section", "blockquote", "figure", "article"})
_FACTS = ("address", "form", "table", "dl", "pre")
"""Pages may share an address or a table of sizes, and it is still a fact about each of them."""
_LONGEST_CARD = 700
_BLOCKS_OF_A_CARD = 10
_LINKS_OF_A_CARD = 8
_LONGEST_HEADING = 80
_LONGEST_TITLE = 150
_SHORTEST_INSET, _LONGEST_INSET = 30, 1500
_BLOCKS_OF_AN_INSET = 12
_MOST_ALIKE = 4
"""More insets of one shape on a page are its paragraphs."""


class FoundPart(NamedTuple):
    kind: PartKind
    shape: int
    span: range
    """Among the outline's blocks."""
    elements: Sequence[Element]
    links: Sequence[str] = ()
    """One for each card."""
    has_heading: bool = False


def rows_and_insets(main: MainText) -> list[FoundPart]:
    # Which blocks were trimmed depends on what a box happens to show, and its shape must not.
    places = [place for place, reason in enumerate(main.reasons) if reason is None or reason in TRIMMED]
    found = _Finder(main.outline, places).all()
    if len(found) <= _MOST_ALIKE:
        return found
    insets = Counter(one.shape for one in found if one.kind is PartKind.INSET)
    return [one for one in found if insets[one.shape] <= _MOST_ALIKE]


def rows_beside(main: MainText) -> list[FoundPart]:
    """The rows of teasers outside the main text."""
    places = [place for place, reason in enumerate(main.reasons) if reason and reason not in TRIMMED]
    return [one for one in _Finder(main.outline, places).all() if one.kind is PartKind.TEASERS]


class _Finder:
    """Goes down from the root, and stops at the widest element that is a card or an inset."""

    def __init__(self, outline: Outline, places: Sequence[int]) -> None:
        self._outline, self._places = outline, places
        self._ends = [0, *accumulate(map(len, map(outline.blocks.__getitem__, places)))]
        headings = (zone for zone in outline.zones if zone.role is Role.HEADING and zone.start < zone.end)
        self._heading = next((zone.start for zone in headings), -1)
        # For each element with text: its first block and the one after its last, and its children with text.
        self._starts: dict[Element, int] = {}
        self._stops: dict[Element, int] = {}
        self._children: defaultdict[Element | None, list[Element]] = defaultdict(list)
        starts, stops, children = self._starts, self._stops, self._children
        path: list[Element] = []
        for number, place in enumerate(places):
            element: Element | None = outline.holders[place]
            opened = []
            while element is not None and element not in starts:
                starts[element] = number
                opened.append(element)
                element = element.getparent()
                children[element].append(opened[-1])
            while path and path[-1] is not element:
                stops[path.pop()] = number
            path += opened[::-1]
        stops.update(dict.fromkeys(path, len(places)))
        self._with_links: set[Element] = set()
        # Most links are in the menus, outside the element that holds all of these blocks.
        widest = children.get(None, [])
        while len(widest) == 1 and len(children.get(widest[0], ())) == 1:
            widest = children[widest[0]]
        for around in widest:
            for link in around.iter("a"):
                element = link if link.get("href", "#")[:1] != "#" else None
                while element is not None and element not in self._with_links:
                    self._with_links.add(element)
                    element = element.getparent()

    def all(self) -> list[FoundPart]:
        found: list[FoundPart] = []
        waiting = list(self._children.get(None, ()))
        starts, stops, ends = self._starts, self._stops, self._ends
        paragraphs: defaultdict[tuple[object, str | None], list[Element]] = defaultdict(list)
        while waiting:
            children = self._children[waiting.pop()]
            if len(children) > 1:
                if rows := self._rows(children):
                    found += rows
                    taken = {element for row in rows for element in row.elements}
                    children = [child for child in children if child not in taken]
                if len(children) > 2 and (closing := self._closing_section(children)):
                    found.append(closing)
            for child in children:
                if child not in self._children:
                    if ends[stops[child]] - ends[starts[child]] >= _SHORTEST_INSET:
                        paragraphs[child.tag, child.get("class")].append(child)
                elif child not in self._with_links and ends[stops[child]] - ends[starts[child]] < _SHORTEST_INSET:
                    continue
                elif inset := self._inset(child):
                    found.append(inset)
                elif child.tag != "pre":
                    waiting.append(child)
        # Most of these are the text's own paragraphs, which their number tells without a look at any of them.
        for (_, classes), alike in paragraphs.items():
            if len(alike) <= _MOST_ALIKE or (not classes and alike[0].tag in _WRAPPERS):
                found += filter(None, map(self._inset, alike))
        return sorted(found, key=lambda one: (one.span.start, one.span.stop))

    def _span(self, start: int, stop: int) -> range:
        return range(self._places[start], self._places[stop - 1] + 1)

    def _is_small(self, start: int, stop: int, blocks: int, length: int) -> bool:
        fits = stop - start <= blocks and self._ends[stop] - self._ends[start] <= length
        return fits and not self._places[start] <= self._heading <= self._places[stop - 1]

    def _rows(self, children: Sequence[Element]) -> list[FoundPart]:
        return list(self._runs_of_cards(children)) if len(self._with_links.intersection(children)) > 1 else []

    def _runs_of_cards(self, children: Sequence[Element]) -> Iterator[FoundPart]:
        row: list[Element] = []
        links: list[str] = []
        lacks_its_text = False
        for child in children:
            if not row and child not in self._with_links:
                continue
            # A card may have no element of its own: a linked heading, and then a paragraph.
            if lacks_its_text and child.tag in ("p", "dd", "div") and self._is_card_sized(child):
                row.append(child)
                lacks_its_text = False
                continue
            link = self._link_of_card(child)
            if row and (link is None or child.tag != row[0].tag):
                yield from self._row(row, links)
                row, links = [], []
            if link is not None:
                row.append(child)
                links.append(link)
            lacks_its_text = link is not None and child.tag in (*SUBHEADINGS, "dt")
        yield from self._row(row, links)

    def _is_card_sized(self, element: Element) -> bool:
        return self._is_small(self._starts[element], self._stops[element], _BLOCKS_OF_A_CARD, _LONGEST_CARD)

    def _link_of_card(self, element: Element) -> str | None:
        """A link in the middle of a sentence makes no card."""
        if element not in self._with_links:
            return None
        is_one_block = element not in self._children
        if is_one_block and (len(element) == 0 or _has_text(element.text)) and element.tag != "a":
            return None
        if element.tag == "tr" or not self._is_card_sized(element) or (not is_one_block and self._holds_a_row(element)):
            return None
        first = self._places[self._starts[element]]
        if len(self._outline.blocks[first]) > _LONGEST_TITLE and not self._outline.link_lengths[first]:
            return None
        for link in islice(element.iter("a"), _LINKS_OF_A_CARD):
            parent, target = link.getparent(), link.get("href", "").partition("#")[0]
            if parent is None or _NOT_A_PAGE.search(target.partition("?")[0].rpartition("/")[2] or target):
                continue
            opens = link is element or (link.getprevious() is None and not _has_text(parent.text))
            closes = not is_one_block and link.getnext() is None and not _has_text(link.tail)
            if opens or (closes and len(self._outline.blocks[first]) <= _LONGEST_TITLE):
                return target
        return None

    def _holds_a_row(self, element: Element) -> bool:
        """Two small boxes side by side are not two cards."""
        return sum(1 for _ in islice(element.iter(*SUBHEADINGS), 3)) > 2

    def _row(self, cards: Sequence[Element], links: Sequence[str]) -> Iterator[FoundPart]:
        if len(set(links)) < 2:
            return
        start, stop = self._starts[cards[0]], self._stops[cards[-1]]
        around, wrappers = cards[0].getparent(), []
        # Only the elements that hold nothing else count, so a print view has the same shape.
        while around is not None and self._starts[around] >= start - 1 and self._stops[around] == stop:
            if self._starts[around] < start and not self._is_a_heading(start - 1):
                break
            wrappers.append(around)
            around = around.getparent()
        has_heading = self._is_a_heading(start - 1) and (
            self._outline.holders[self._places[start - 1]].tag in SUBHEADINGS
            or any(self._starts[wrapper] < start for wrapper in wrappers)
        )
        shape = shape_of(f"{has_heading} {cards[0].tag!s} {' '.join(map(name_of_build, wrappers[:3]))}")
        yield FoundPart(PartKind.TEASERS, shape, self._span(start - has_heading, stop), cards, links, has_heading)

    def _is_a_heading(self, number: int) -> bool:
        """With a figure in it, a short line is rather a price or a count of results."""
        if number <= 0 or self._places[number] == self._heading:
            return False
        place = self._places[number]
        text, is_marked = self._outline.blocks[place], self._outline.holders[place].tag in SUBHEADINGS
        return len(text) <= _LONGEST_HEADING and (is_marked or not any(map(str.isdigit, text)))

    def _inset(self, element: Element) -> FoundPart | None:
        start, stop = self._starts[element], self._stops[element]
        if stop - start > _BLOCKS_OF_AN_INSET or (element.tag not in _WRAPPERS and not element.get("class")):
            return None
        if not self._may_be_an_inset(start, stop, [element]):
            return None
        link = self._link_of_card(element)
        shape = shape_of(f"{name_of_build(element)} {self._outline.holders[self._places[start]].tag!s}")
        return FoundPart(PartKind.INSET, shape, self._span(start, stop), [element], [link] if link else ())

    def _closing_section(self, children: Sequence[Element]) -> FoundPart | None:
        """A last subheading with one paragraph has no element to be known by, so it is known by its words."""
        if children[-2].tag not in SUBHEADINGS or children[-1].tag != "p":
            return None
        start, stop = self._starts[children[-2]], self._stops[children[-1]]
        if not self._may_be_an_inset(start, stop, children[-2:]):
            return None
        shape = shape_of(self._outline.blocks[self._places[start]])
        return FoundPart(PartKind.INSET, shape, self._span(start, stop), children[-2:])

    def _may_be_an_inset(self, start: int, stop: int, elements: Sequence[Element]) -> bool:
        length = self._ends[stop] - self._ends[start]
        if not _SHORTEST_INSET <= length <= self._ends[-1] / 2:
            return False
        if not self._is_small(start, stop, _BLOCKS_OF_AN_INSET, _LONGEST_INSET):
            return False
        for element in elements:
            if element.tag in _FACTS or (len(element) and next(element.iter(*_FACTS), None) is not None):
                return False
        return stop - start == 1 or not any(map(self._has_a_row_inside, self._with_links.intersection(elements)))

    def _has_a_row_inside(self, element: Element) -> bool:
        waiting = [element]
        while waiting:
            children = self._children.get(waiting.pop(), ())
            if self._rows(children):
                return True
            waiting += self._with_links.intersection(children)
        return False


def _has_text(text: str | None) -> bool:
    return bool(text and not text.isspace())


def name_of_build(element: Element) -> str:
    return _plain_name(str(element.tag), element.get("class") or element.get("id") or "")


@lru_cache(5000)
def _plain_name(tag: str, names: str) -> str:
    """Later classes and figures often tell of the item that is shown: "card post-12 tag-tea"."""
    return f"{tag}.{re.sub(r'[0-9]+', '', next(iter(names.split()), ''))}"


def shape_of(description: str) -> int:
    return zlib.crc32(description.encode())
