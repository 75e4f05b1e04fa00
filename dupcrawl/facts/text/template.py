"""The template of a set of pages. It comes before their `Site`, whose words and hashes depend on it."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from xxhash import xxh3_64_intdigest

from dupcrawl.extract.page import Recipe, keys_of_boxes
from dupcrawl.model.ids import PageId
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import unpack_keys
from dupcrawl.model.work import Tools
from dupcrawl.similarity.languages import language_of, translation_key
from dupcrawl.similarity.sections import learn_template, sections_of
from dupcrawl.similarity.template import KEPT_A_BOX, DistinctText, Template
from dupcrawl.store.pages import BlockKeys

_BOX_SAMPLE = 30


@dataclass(frozen=True)
class SiteTemplate:
    _template: Template
    _texts: Mapping[int, DistinctText]

    @classmethod
    def learn(
        cls,
        pages: Iterable[tuple[str, Signals, BlockKeys]],
        tools: Tools,
        response_of: Callable[[PageId], Response | None],
        recipe: Recipe,
    ) -> Self:
        """`pages` are sorted by URL."""
        texts = _distinct_texts(pages)
        template = learn_template(list(texts.values()), tools)
        usual = [text for text in texts.values() if KEPT_A_BOX not in text.sections]
        if len(usual) < len(texts):
            # Dropped blocks are not stored, so a sample of the pages that dropped their boxes is read again.
            calls = ((response_of(text.page), recipe) for text in heapq.nsmallest(_BOX_SAMPLE, usual))
            holders = Counter(
                key for keys in tools.executor.map(keys_of_boxes, calls) for key in set(unpack_keys(keys))
            )
            template.boxes = frozenset(key for key, count in holders.items() if count > 1)
        return cls(template, texts)

    @property
    def everywhere(self) -> frozenset[int]:
        return self._template.everywhere

    def left_out(self, blocks: BlockKeys) -> bytes:
        """The blocks that the page loses to it."""
        text = self._texts.get(xxh3_64_intdigest(blocks.keys))
        return self._template.left_out(blocks.keys, text.sections if text else (), blocks.all_words)


def _distinct_texts(pages: Iterable[tuple[str, Signals, BlockKeys]]) -> dict[int, DistinctText]:
    """A text is in the sections of all its pages, so that copies lose the same blocks and stay copies."""
    texts: dict[int, DistinctText] = {}
    for url, signals, blocks in pages:
        if signals.outcome is not Outcome.PAGE or signals.pdf:
            continue
        text = DistinctText(
            xxh3_64_intdigest(blocks.keys),
            blocks.page,
            blocks.all_words,
            sections_of(url, signals),
            language_of(url, signals),
            translation_key(url, signals),
        )
        twin = texts.setdefault(text.digest, text)
        if twin is not text:
            sections = twin.sections if isinstance(twin.sections, set) else set(twin.sections)
            sections.update(text.sections)
            texts[text.digest] = twin._replace(sections=sections)
    return texts
