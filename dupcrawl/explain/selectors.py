"""Suggests values for content_css: the elements that hold much of a page's prose and have a name that lasts."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from parsel import Selector

from dupcrawl.extract.html import parsing
from dupcrawl.extract.html.main_text import find_main_text
from dupcrawl.extract.page import Recipe
from dupcrawl.model.response import Response
from dupcrawl.model.words import count_words, normalised_words

_MOST_SUGGESTED = 6
_MOST_TRIED = 40
_LEAST_SHARE = 0.15
_NOT_PROSE = frozenset({"head", "script", "style", "template", "svg", "noscript", "a", "select"})
_TELLING_TAGS = ("main", "article")
# A name with a long number in it belongs to one page: post-1234.
_LASTING_NAME = re.compile(r"(?!.*[0-9]{2})[A-Za-z_][A-Za-z0-9_-]*")


class Suggestion(NamedTuple):
    css: str
    words: int
    found_on: int
    """How many of the other pages have such an element."""
    opening: str


def suggest_selectors(response: Response, others: Iterable[Response], recipe: Recipe) -> list[Suggestion]:
    """From the widest to the narrowest. Of selectors that keep the same text, the one that most pages have."""
    document = _parse(response)
    names = (css for element in _holders(document.root) for css in _names(element))
    found_on = dict.fromkeys(islice((css for css in names if len(document.css(css)) == 1), _MOST_TRIED), 0)
    if not found_on:
        return []
    for other in map(_parse, others):
        for css in filter(other.css, found_on):
            found_on[css] += 1
    by_text: dict[str, Suggestion] = {}
    for css in sorted(found_on, key=found_on.__getitem__, reverse=True):
        text = " ".join(find_main_text(document, css, recipe.drop_css).kept())
        words = count_words(normalised_words(text))
        if words:
            by_text.setdefault(text, Suggestion(css, words, found_on[css], text))
    return sorted(islice(by_text.values(), _MOST_SUGGESTED), key=lambda one: -one.words)


def _parse(response: Response) -> Selector:
    if response.rendered:
        return parsing.parse(response.rendered, "text/html; charset=utf-8")
    return parsing.parse(response.body, response.header("content-type"))


def _holders(root: parsing.Element) -> list[parsing.Element]:
    """The innermost first: of two elements with the same text, it says more exactly where the text is."""
    lengths: dict[parsing.Element, int] = {}
    for element in reversed(list(root.iter())):
        own = len((element.text or "").strip())
        inner = sum(lengths[child] + len((child.tail or "").strip()) for child in element)
        lengths[element] = 0 if element.tag in _NOT_PROSE else own + inner
    least = max(1, lengths[root] * _LEAST_SHARE)
    return [element for element, length in lengths.items() if length >= least and element.tag not in ("html", "body")]


def _names(element: parsing.Element) -> Iterator[str]:
    if element.tag in _TELLING_TAGS:
        yield str(element.tag)
    if _LASTING_NAME.fullmatch(element.get("id", "")):
        yield f"#{element.get('id')}"
    if element.get("role") == "main":
        yield "[role=main]"
    yield from (f".{name}" for name in element.get("class", "").split()[:3] if _LASTING_NAME.fullmatch(name))
