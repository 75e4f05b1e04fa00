"""The template of a set of pages. It comes before their `Site`, whose words and hashes depend on it."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from xxhash import xxh3_64_intdigest

from dupcrawl.extract.page import Recipe, keys_of_boxes, names_dropped
from dupcrawl.facts.text.boxes import Census, Slot, boxes_of
from dupcrawl.model.ids import PageId
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import pack_keys, unpack_keys
from dupcrawl.model.work import Tools
from dupcrawl.similarity.boxes import Verdict
from dupcrawl.similarity.languages import language_of, translation_key
from dupcrawl.similarity.sections import learn_template, sections_of
from dupcrawl.similarity.template import KEPT_A_BOX, DistinctText, Spans, Template, keys_outside
from dupcrawl.store.pages import BlockKeys

_BOX_SAMPLE = 30

_Pages = Iterable[tuple[str, Signals, BlockKeys]]


class _Boxes(NamedTuple):
    shapes: tuple[int, ...] = ()
    spans: Spans = ()


_NONE = _Boxes()


@dataclass(frozen=True)
class SiteTemplate:
    _template: Template
    _texts: Mapping[int, DistinctText]
    _boxes: Mapping[int, _Boxes]
    """By a hash of all of a page's blocks, so that pages with the same text lose the same."""

    @classmethod
    def learn(
        cls,
        pages: Callable[[], _Pages],
        tools: Tools,
        response_of: Callable[[PageId], Response | None],
        recipe: Recipe,
    ) -> Self:
        """`pages` gives them sorted by URL. It is called a second time on a site that has boxes."""

        def calls(sample: Sequence[PageId]) -> Iterator[tuple[Response | None, Recipe]]:
            # Dropped blocks are not stored, so a sample of the pages is read again.
            return ((response_of(page), recipe) for page in sample)

        census = Census()
        texts, boxes = _distinct_texts(census.taken_of(_html(pages())), {})
        if verdicts := census.verdicts(tools, lambda sample: tools.executor.map(names_dropped, calls(sample))):
            texts.clear()
            texts, boxes = _distinct_texts(_html(pages()), verdicts)
        template = learn_template(list(texts.values()), tools)
        usual = [text for text in texts.values() if KEPT_A_BOX not in text.sections]
        if len(usual) < len(texts):
            dropped = tools.executor.map(
                keys_of_boxes, calls([one.page for one in heapq.nsmallest(_BOX_SAMPLE, usual)])
            )
            holders = Counter(key for keys in dropped for key in set(unpack_keys(keys)))
            template.boxes = frozenset(key for key, count in holders.items() if count > 1)
        return cls(template, texts, boxes)

    @property
    def everywhere(self) -> frozenset[int]:
        return self._template.everywhere

    def left_out(self, blocks: BlockKeys) -> bytes:
        """The blocks that the page loses to it, and with them the shapes of its boxes."""
        shapes, spans = self._boxes.get(xxh3_64_intdigest(blocks.keys), _NONE)
        keys = keys_outside(blocks.keys, spans)
        text = self._texts.get(xxh3_64_intdigest(keys))
        left_out = self._template.left_out(
            keys, text.sections if text else (), text.words if text else blocks.all_words
        )
        if not spans:
            return left_out
        in_boxes = set(unpack_keys(blocks.keys)).difference(unpack_keys(keys))
        return pack_keys(in_boxes.union(unpack_keys(left_out), shapes))


def _html(pages: _Pages) -> _Pages:
    return (page for page in pages if page[1].outcome is Outcome.PAGE and not page[1].pdf)


def _distinct_texts(
    pages: _Pages, verdicts: Mapping[Slot, Verdict]
) -> tuple[dict[int, DistinctText], dict[int, _Boxes]]:
    """A text is in the sections of all its pages, so that copies lose the same blocks and stay copies."""
    texts: dict[int, DistinctText] = {}
    boxes: dict[int, _Boxes] = {}
    # Most pages have their boxes in the same places, and so can share one object.
    shared = {_NONE: _NONE}
    for url, signals, blocks in pages:
        keys, words, found = blocks.keys, blocks.all_words, _NONE
        if verdicts and (parts := list(boxes_of(signals, keys, verdicts))):
            found = _Boxes(tuple(part.shape for part in parts), tuple(part.places for part in parts))
            found = boxes[xxh3_64_intdigest(keys)] = shared.setdefault(found, found)
            keys, words = keys_outside(keys, found.spans), words - sum(part.words for part in parts)
        if not keys:
            continue
        text = DistinctText(
            xxh3_64_intdigest(keys),
            blocks.page,
            words,
            sections_of(url, signals),
            language_of(url, signals),
            translation_key(url, signals),
            found.spans,
        )
        twin = texts.setdefault(text.digest, text)
        if twin is not text:
            sections = twin.sections if isinstance(twin.sections, set) else set(twin.sections)
            sections.update(text.sections)
            texts[text.digest] = twin._replace(sections=sections)
    return texts, boxes
