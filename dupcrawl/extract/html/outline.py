"""Cuts a document into text blocks, and notes which elements of interest span which blocks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from lxml import etree

from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.roles import ROLE_OF_TAG, Role, role_of_attributes

SUBHEADINGS = ("h2", "h3", "h4", "h5", "h6")

_NO_TEXT = frozenset(
    {"script", "style", "template", "svg", "iframe", "title", "noembed", "noframes", "datalist", "annotation"}
    | {"video", "audio", "canvas", "object", "defs", "desc", "metadata", "symbol"}
)
_BLOCK_TAGS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog", "div"}
    | {"dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "head"}
    | {"header", "hgroup", "hr", "html", "legend", "li", "main", "menu", "nav", "ol", "option", "p", "pre"}
    | {"section", "summary", "table", "tr", "ul"}
)
# A table row is one block, so that a cell such as "yes" is never taken for the site's template. So is a diagram.
_SPACED_TAGS = frozenset({"br", "td", "th", "svg", "text", "tspan"})
_MOST_WORDS_OF_A_LOGO = 3
_ROLES = etree.XPath("descendant-or-self::*/@role")


@dataclass(slots=True)
class Zone:
    role: Role
    element: Element
    place: int
    """Among the outline's zones."""
    start: int
    end: int = 0
    is_spared: bool = False
    is_rescued: bool = False
    """Spared because the page would lose nearly all of its prose to names."""

    @property
    def is_guess(self) -> bool:
        """Whether the role comes from a class or an id, and not from the tag or from ARIA."""
        return ROLE_OF_TAG.get(str(self.element.tag)) is not self.role and self.element.get("role") is None


def only_main_element(root: Element) -> Element | None:
    """The page's main element, if there is just one and its outline does not depend on what is around it."""
    found = {*root.iter("main"), *(role.getparent() for role in _ROLES(root) if "main" in role.lower())}
    if len(found) != 1:
        return None
    main: Element = found.pop()
    if next(main.iterancestors("a", *_NO_TEXT), None) is not None:
        return None
    return main


def _is_a_diagram(svg: Element) -> bool:
    """As opposed to an icon or a logo."""
    words = sum(len("".join(label.itertext()).split()) for label in svg.iter("text", "foreignobject"))
    if words == 0:
        return False
    return words > _MOST_WORDS_OF_A_LOGO or next(svg.iterancestors("main", "article", "figure"), None) is not None


@lru_cache(20_000)
def _role_of_class(tag: str, attribute: tuple[str, str]) -> Role | None:
    return role_of_attributes(tag, [attribute]) or ROLE_OF_TAG.get(tag)


class Outline:
    def __init__(self, root: Element, chosen: Mapping[Element, Role]) -> None:
        """`chosen` holds the elements that the user's selectors gave a role."""
        self.blocks: list[str] = []
        self.zones: list[Zone] = []
        """In document order, so a zone comes before those inside it."""
        self.link_lengths: list[int] = []
        self.holders: list[Element] = []
        """The innermost element around the end of each block."""
        self._walk(root, chosen)
        self._ends = [0, *accumulate(map(len, self.blocks))]

    def length(self, zone: Zone) -> int:
        return self._ends[zone.end] - self._ends[zone.start]

    def link_share(self, zone: Zone) -> float:
        return sum(self.link_lengths[zone.start : zone.end]) / max(1, self.length(zone))

    def _walk(self, root: Element, chosen: Mapping[Element, Role]) -> None:
        # This loop sees every element of every page, which is why it is one function with local names.
        blocks, zones, link_lengths, holders = self.blocks, self.zones, self.link_lengths, self.holders
        pieces: list[str] = []
        open_zones: list[Zone] = []
        innermost = None
        open_links = link_length = 0

        def cut(holder: Element | None) -> None:
            nonlocal link_length
            text = "".join(pieces).strip()
            if text:
                # A single space is the only white space that counts as printable.
                if "  " in text or not text.isprintable():
                    text = " ".join(text.split())
                blocks.append(text)
                link_lengths.append(link_length)
                holders.append(root if holder is None else holder)
            pieces.clear()
            link_length = 0

        children: Iterator[Element] = iter((root,))
        around: list[tuple[Element, bool, bool, Iterator[Element]]] = []
        while True:
            element = next(children, None)
            if element is not None:
                tag: str = element.tag  # type: ignore[assignment]
                is_block, is_link = tag in _BLOCK_TAGS, False
                if tag not in _NO_TEXT or (tag == "svg" and _is_a_diagram(element)):
                    attributes = element.items()
                    if not attributes:
                        role = ROLE_OF_TAG.get(tag)
                    elif len(attributes) == 1 and attributes[0][0] == "class":
                        # Most elements have a class and nothing else, and most classes come again and again.
                        role = _role_of_class(tag, attributes[0])
                    else:
                        role = role_of_attributes(tag, attributes) or ROLE_OF_TAG.get(tag)
                    if chosen:
                        role = chosen.get(element, role)
                    if pieces and (role or is_block):
                        cut(around[-1][0])
                    if role:
                        innermost = element
                        open_zones.append(Zone(role, element, len(zones), len(blocks)))
                        zones.append(open_zones[-1])
                    if tag == "a":
                        is_link = element.get("href") is not None
                        open_links += is_link
                    elif tag in _SPACED_TAGS:
                        pieces.append(" ")
                    text = element.text
                    if text and (pieces or not text.isspace()):
                        # A brand and a name, in elements that only the style sheet sets apart.
                        if pieces and text[0].isupper() and pieces[-1][-1].islower():
                            pieces.append(" ")
                        pieces.append(text)
                        if open_links:
                            link_length += len(text.strip())
                    if len(element):
                        around.append((element, is_block, is_link, children))
                        children = iter(element)
                        continue
            elif around:
                element, is_block, is_link, children = around.pop()
            else:
                break
            if element is innermost:
                cut(element)
                open_zones.pop().end = len(blocks)
                innermost = open_zones[-1].element if open_zones else None
            elif is_block and pieces:
                cut(element)
            open_links -= is_link
            text = element.tail
            if text and (pieces or not text.isspace()):
                pieces.append(text)
                if open_links:
                    link_length += len(text.strip())
        cut(root.getparent())
