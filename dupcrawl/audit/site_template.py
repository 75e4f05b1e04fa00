"""Learns the template of a set of pages, and says which blocks each page loses to it."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from xxhash import xxh3_64_intdigest

from dupcrawl.extract.page import Recipe, keys_of_boxes
from dupcrawl.model.page import Page
from dupcrawl.model.response import Response
from dupcrawl.model.text import unpack_keys
from dupcrawl.similarity.matching import Tools
from dupcrawl.similarity.sections import DistinctText, learn_template, sections_of
from dupcrawl.similarity.template import KEPT_A_BOX
from dupcrawl.store.pages import Outline

_BOX_SAMPLE = 30


class SiteTemplate:
    def __init__(
        self,
        outlines: Iterable[Outline],
        pages: Mapping[str, Page],
        tools: Tools,
        response_of: Callable[[str], Response | None],
        recipe: Recipe,
    ) -> None:
        self._texts = _distinct_texts(outlines, pages)
        self._template = learn_template(list(self._texts.values()), tools.source, tools.executor)
        self.everywhere = self._template.everywhere
        usual = [text for text in self._texts.values() if KEPT_A_BOX not in text.sections]
        if len(usual) < len(self._texts):
            # Dropped blocks are not stored, so a sample of the pages that dropped their boxes is read again.
            calls = ((response_of(text.url), recipe) for text in heapq.nsmallest(_BOX_SAMPLE, usual))
            holders = Counter(
                key for keys in tools.executor.map(keys_of_boxes, calls) for key in set(unpack_keys(keys))
            )
            self._template.boxes = frozenset(key for key, count in holders.items() if count > 1)

    def left_out(self, outline: Outline) -> bytes:
        text = self._texts.get(xxh3_64_intdigest(outline.keys))
        return self._template.left_out(outline.keys, text.sections if text else (), outline.all_words)


def _distinct_texts(outlines: Iterable[Outline], pages: Mapping[str, Page]) -> dict[int, DistinctText]:
    """A text is in the sections of all its pages, so that copies lose the same blocks and stay copies."""
    texts: dict[int, DistinctText] = {}
    for url, keys, all_words, _ in outlines:
        page = pages[url]
        if page.is_real:
            text = DistinctText(xxh3_64_intdigest(keys), page.url, all_words, sections_of(url, page.signals))
            twin = texts.setdefault(text.digest, text)
            if twin is not text:
                sections = twin.sections if isinstance(twin.sections, set) else set(twin.sections)
                sections.update(text.sections)
                texts[text.digest] = twin._replace(url=min(page.url, twin.url), sections=sections)
    return texts
