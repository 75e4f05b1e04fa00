"""Which parts of its pages a site's layout fills, so that they are no page's own text."""

import heapq
from array import array
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from xxhash import xxh3_64_intdigest

from dupcrawl.model.ids import PageId
from dupcrawl.model.parts import Part, PartKind, may_rotate, unpack_parts
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import unpack_keys
from dupcrawl.model.work import Tools, batches
from dupcrawl.similarity.boxes import Case, Holder, Verdict, judge_cases
from dupcrawl.similarity.languages import translation_key
from dupcrawl.similarity.template import keys_outside
from dupcrawl.store.pages import BlockKeys

_TEXTS_SAMPLED = 60
_COPIES_SAMPLED = 3
_MOST_CASES = 200
"""The commonest shapes. A site may make up a class for every element."""
_SHAPES_COUNTED = 20_000
_CASES_PER_TASK = 25
_PAGES_READ_AGAIN = 30
_LEAST_TEXTS_OF_A_POOL = 5
_SOME_OF_THE_PAGES = 0.2

Slot = tuple[PartKind, int]
NameVerdicts = Callable[[Sequence[PageId]], Iterable[Mapping[int, bool]]]


@dataclass
class _Holders:
    headings: "array[int]" = field(default_factory=lambda: array("I"))
    rests: list[int] = field(default_factory=list)
    """The lowest, sorted."""
    copies: dict[int, list[Holder]] = field(default_factory=dict)

    def admits(self, rest: int) -> bool:
        if rest in self.copies:
            return len(self.copies[rest]) < _COPIES_SAMPLED
        return len(self.rests) < _TEXTS_SAMPLED or rest < self.rests[-1]

    def add(self, holder: Holder) -> None:
        if holder.rest not in self.copies:
            insort(self.rests, holder.rest)
        self.copies.setdefault(holder.rest, []).append(holder)
        if len(self.rests) > _TEXTS_SAMPLED:
            del self.copies[self.rests.pop()]

    def sample(self) -> list[Holder]:
        return [holder for rest in self.rests for holder in self.copies[rest]]


class Census:
    """Samples the pages that have each shape of part, in one pass and by the text that does not rotate."""

    def __init__(self) -> None:
        self._holders: dict[Slot, _Holders] = {}
        self._any: list[tuple[int, PageId]] = []

    def taken_of(self, pages: Iterable[tuple[str, Signals, BlockKeys]]) -> Iterator[tuple[str, Signals, BlockKeys]]:
        for page in pages:
            self._add(*page)
            yield page

    def _add(self, url: str, signals: Signals, blocks: BlockKeys) -> None:
        heapq.heappush(self._any, (-xxh3_64_intdigest(url.encode()), blocks.page))
        if len(self._any) > _PAGES_READ_AGAIN:
            heapq.heappop(self._any)
        parts = unpack_parts(signals.parts) if signals.parts else []
        # Any block may be the bare paragraph that rotates, so there the title has to tell the copies.
        slots = {(PartKind.PARAGRAPH, signals.frame): xxh3_64_intdigest(f"{signals.title} {signals.heading}".encode())}
        if parts:
            rest = xxh3_64_intdigest(keys_outside(blocks.keys, tuple(may_rotate(parts))))
            slots |= dict.fromkeys((part[:2] for part in parts), rest)
        for slot, rest in slots.items():
            if slot not in self._holders and len(self._holders) < _SHAPES_COUNTED:
                self._holders[slot] = _Holders()
            if holders := self._holders.get(slot):
                holders.headings.append(signals.heading_key)
                if holders.admits(rest):
                    key = translation_key(url, signals)
                    holders.add(Holder(rest, blocks.page, url, key, signals.heading_key, parts))

    def _can_be_judged(self, slot: Slot) -> bool:
        if slot[0] in (PartKind.INSET, PartKind.PARAGRAPH):
            return len(self._holders[slot].rests) >= _LEAST_TEXTS_OF_A_POOL
        return slot[0] != PartKind.DOUBTED

    def verdicts(self, tools: Tools, name_verdicts: NameVerdicts) -> dict[Slot, Verdict]:
        """Only those that cost a page something."""
        slots = sorted(self._holders, key=lambda slot: (-len(self._holders[slot].headings), slot))
        judged = list(filter(self._can_be_judged, slots))[:_MOST_CASES]
        cases = (Case(*slot, self._holders[slot].sample(), self._holders[slot].headings) for slot in judged)
        calls = ((tools.texts, task) for task in batches(cases, _CASES_PER_TASK))
        verdicts = dict(zip(judged, chain.from_iterable(tools.executor.map(judge_cases, calls)), strict=True))
        if any(kind == PartKind.DOUBTED for kind, _ in slots):
            dropped = _dropped_elsewhere(name_verdicts([page for _, page in sorted(self._any)]))
            verdicts |= {
                slot: Verdict(True) for shape in dropped if (slot := (PartKind.DOUBTED, shape)) in self._holders
            }
        return {slot: verdict for slot, verdict in verdicts.items() if verdict.is_a_box or verdict.shared}


def _dropped_elsewhere(pages: Iterable[Mapping[int, bool]]) -> Iterator[int]:
    """What some pages dropped cannot be given back to them, so the others lose it too."""
    counts: defaultdict[int, Counter[bool]] = defaultdict(Counter)
    for verdicts in pages:
        for shape, is_dropped in verdicts.items():
            counts[shape][is_dropped] += 1
    return (shape for shape, count in counts.items() if count[True] >= max(2, _SOME_OF_THE_PAGES * count.total()))


def boxes_of(signals: Signals, keys: bytes, verdicts: Mapping[Slot, Verdict]) -> Iterator[Part]:
    """The parts that the page loses. Of a rescued one, it loses only the blocks that other pages have."""
    ordered = unpack_keys(keys)
    if pool := verdicts.get((PartKind.PARAGRAPH, signals.frame)):
        places = (place for place, key in enumerate(ordered) if key in pool.shared)
        yield from (Part(PartKind.PARAGRAPH, signals.frame, place, 1, 0) for place in places)
    for part in unpack_parts(signals.parts):
        verdict = verdicts.get(part[:2])
        if verdict and verdict.is_a_box and not _is_a_list(part, verdict, len(ordered)):
            yield part
        elif verdict:
            shared = (place for place in part.places if ordered[place] in verdict.shared)
            yield from (part._replace(start=place, blocks=1, words=0) for place in shared)


def _is_a_list(part: Part, verdict: Verdict, blocks: int) -> bool:
    """A list may be built like the box on other pages."""
    is_all = part.kind == PartKind.TEASERS and not part.has_heading and blocks - part.blocks <= 1
    return is_all or part.cards > verdict.most_cards
