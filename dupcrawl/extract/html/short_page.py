"""What the rules for gates, expired listings and empty lists know of a page with little text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, NamedTuple

from lxml import etree

from dupcrawl.extract.html.head import Head
from dupcrawl.extract.html.main_text import MainText
from dupcrawl.extract.html.notices import notices_in
from dupcrawl.extract.html.page_kind import structured_data
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.roles import Role
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.response import Response
from dupcrawl.model.stand_ins import StandIn
from dupcrawl.model.text import Blocks
from dupcrawl.model.words import count_words, normalised_words

_CLASSES = etree.XPath("descendant-or-self::*/@class", smart_strings=False)
_IDS = etree.XPath("descendant-or-self::*/@id", smart_strings=False)
_TEXTS = etree.XPath(".//text()[not(parent::script or parent::style or parent::option)]", smart_strings=False)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_HIDDEN_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden"})
_AROUND_THE_CONTENT = ("nav", "footer", "template", "noscript")
_MOST_NAMED = 20
_LONGEST_QUOTE = 120


class Sign(NamedTuple):
    kind: StandIn
    evidence: str = ""
    """Without any it is only a suspicion, which the rest of the site may confirm."""


@dataclass
class ShortPage:
    response: Response
    root: Element
    head: Head
    main: MainText
    blocks: Blocks
    words: int

    @cached_property
    def lines(self) -> list[str]:
        return self.blocks.text.split("\n")

    @cached_property
    def notices(self) -> dict[StandIn, str]:
        return notices_in(self.lines)

    @cached_property
    def things(self) -> list[dict[str, Any]]:
        return list(structured_data(self.root))

    @cached_property
    def _names(self) -> str:
        return "\n".join({*_CLASSES(self.main.container), *_IDS(self.main.container)}).lower()

    def named(self, pattern: re.Pattern[str]) -> Iterator[Element]:
        """The shown elements of the main content whose class or id matches, the outer ones first."""
        if pattern.search(self._names):
            elements = (one for one in self.main.container.iter("*") if one.tag not in ("html", "body"))
            matching = (one for one in elements if pattern.search(name_of(one)))
            yield from filter(self.shows, islice(matching, _MOST_NAMED))

    def shows(self, element: Element) -> bool:
        return not any(one.tag in _AROUND_THE_CONTENT or _is_hidden(one) for one in self.up_from(element))

    def is_in_the_content(self, element: Element) -> bool:
        """As opposed to a header, a side column or a box, on a page that has no main element."""
        zones = (zone for zone in self.main.outline.zones if zone.role not in (Role.MAIN, Role.ARTICLE, Role.PANEL))
        return {zone.element for zone in zones}.isdisjoint(self.up_from(element))

    def up_from(self, element: Element) -> Iterator[Element]:
        """The element, and those around it within the main content."""
        around = (element, *element.iterancestors())
        return takewhile(lambda one: one is not self.main.container and one.tag != "body", around)

    def words_beside(self, text: str) -> int:
        """The words of the main text that are neither in `text` nor in the heading."""
        known = normalised_words(f"{text} {self.head.heading}")
        return sum(count_words(line) for line in self.blocks.words.split("\n") if line not in known)


def name_of(element: Element) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}".lower()


def text_of(element: Element) -> str:
    return " ".join(" ".join(_TEXTS(element)).split())


def words_in(text: str) -> int:
    return count_words(normalised_words(text))


def quoted(text: str) -> str:
    return shortened(text, _LONGEST_QUOTE)


def _is_hidden(element: Element) -> bool:
    if element.get("hidden") is not None or _NOT_DISPLAYED.search(element.get("style", "")):
        return True
    return not _HIDDEN_CLASSES.isdisjoint(element.get("class", "").split())
