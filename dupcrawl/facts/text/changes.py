"""How much of each page's text has changed since the last run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource, pack_keys, unpack_keys, without_blocks
from dupcrawl.model.work import batches, tracked
from dupcrawl.similarity.scoring import Text, similarity
from dupcrawl.store.past_texts import PastText

_PAGES_PER_TASK = 100


@dataclass(frozen=True)
class TextChanges(Fact):
    of_page: Mapping[PageId, float]
    """1 less the similarity of its two texts. A page that the last run did not read has none."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        previous, past = site.record.previous, site.store.past_texts
        if previous is None:
            return cls({})
        calls = ((site.tools.texts, task) for task in batches(past.changed(previous), _PAGES_PER_TASK))
        changes = chain.from_iterable(site.tools.executor.map(_changes, calls))
        changed = dict(
            tracked(site.tools.progress, "Comparing with the last run", changes, past.count_changed(previous))
        )
        return cls(changed | dict.fromkeys(past.unchanged(previous), 0.0))


def _changes(source: TextSource, pages: Sequence[tuple[PageId, PastText, bytes]]) -> list[tuple[PageId, float]]:
    """What was template in either run is left out of both texts."""
    changes = []
    with source:
        for page, past, left_out in pages:
            blocks = source.blocks(page)
            either = pack_keys({*unpack_keys(past.left_out), *unpack_keys(left_out)})
            before, now = past.words(left_out), without_blocks(blocks.words, blocks.keys, either)
            changes.append((page, 0.0 if before == now else 1 - similarity(Text(before), Text(now))))
    return changes
