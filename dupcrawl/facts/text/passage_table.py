"""The site's distinct passages, the one that repeats the most words first."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from dupcrawl.facts.duplicates.groups import Groups
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.text.passages import Passages
from dupcrawl.model.ids import PageId
from dupcrawl.model.tables import PassageRow
from dupcrawl.model.work import batches, tracked
from dupcrawl.similarity.components import Indices, ranges
from dupcrawl.similarity.passages.quoting import Span, quotes
from dupcrawl.similarity.passages.runs import Passage, distinct_runs
from dupcrawl.similarity.passages.stretches import NO_TEXT

_PAGES_PER_TASK = 100


class Holders(NamedTuple):
    """The indexable pages that have a passage, by place and in the order of their URLs."""

    places: Indices
    counted_as: Indices
    """For each, the page that stands for all that count as one with it. That may be the page itself."""


class _Runs:
    """A large site has millions of passages, so they are packed into two arrays."""

    def __init__(self) -> None:
        self._heads, self._holders = array("q"), array("i")

    def add(self, run: Passage) -> None:
        self._heads.extend((run.text, run.start, run.end, len(self._holders), len(run.holders)))
        self._holders.frombytes(run.holders.astype(np.intc).tobytes())

    def __getitem__(self, number: int) -> Passage:
        text, start, end, first, count = self._heads[5 * number : 5 * number + 5]
        return Passage(text, start, end, np.array(self._holders[first : first + count], np.intp))


@dataclass(frozen=True)
class PassageTable(Fact):
    site: Site
    rows: Sequence[PassageRow]
    _runs: _Runs
    _run_of_row: Sequence[int]
    _characters: Sequence[int]
    """Where each run starts and ends in its page's text."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        passages = site.get(Passages)
        corpus = passages.stretches.corpus
        site.tools.progress.stage("Listing passages", len(corpus.pages))
        rows, runs, last_text = [], _Runs(), 0
        spans: defaultdict[PageId, list[Span]] = defaultdict(list)
        for run in distinct_runs(passages.stretches, passages.containment.is_repeated):
            site.tools.progress.advance(run.text - last_text)
            last_text = run.text
            runs.add(run)
            spans[passages.page_of(run.text)].append((run.start, run.end))
            ordinary = run.holders[~corpus.is_list[run.holders]]
            # The shortest is the likeliest to be where the passage belongs.
            example = site.pages.url(passages.page_of(ordinary[-1]))
            pages = len(set(corpus.group[run.holders].tolist()))
            rows.append(PassageRow(passage="", words=run.end - run.start, pages=pages, example_url=example, excerpt=""))
        calls = ((site.tools.texts, task) for task in batches(spans.items(), _PAGES_PER_TASK))
        quoted = chain.from_iterable(site.tools.executor.map(quotes, calls))
        characters = array("i")
        for row, quote in zip(rows, tracked(site.tools.progress, "Quoting passages", quoted, len(rows)), strict=True):
            row.passage, row.excerpt = quote.id, quote.excerpt
            characters.extend(quote.characters)
        order = sorted(range(len(rows)), key=lambda one: (-rows[one].words * rows[one].pages, rows[one].passage))
        # A page may hold one passage twice.
        kept = array("q", {rows[one].passage: one for one in order}.values())
        return cls(site, [rows[one] for one in kept], runs, kept, characters)

    def place_of(self, row: int) -> tuple[PageId, Span]:
        """A page that has the passage, and where that stands in its `TextSource.text`."""
        run = self._run_of_row[row]
        start, end = self._characters[2 * run : 2 * run + 2]
        return self.site.get(Passages).page_of(self._runs[run].text), (start, end)

    def numbers_of_holders(self) -> Iterator[int]:
        """Gives the length of each of `holders_of_each`, and is far quicker."""
        text_at = self.site.get(Passages).text_at
        pages_with_text = np.bincount(text_at[text_at != NO_TEXT])
        return (int(pages_with_text[self._runs[run].holders].sum()) for run in self._run_of_row)

    def holders_of_each(self) -> Iterator[Holders]:
        """Gives them in the order of the rows."""
        passages, is_secondary = self.site.get(Passages), self.site.get(Groups).is_secondary
        group = passages.stretches.corpus.group
        by_text = np.argsort(passages.text_at, kind="stable")
        starts = np.searchsorted(passages.text_at[by_text], np.arange(len(group) + 1))
        for row, run in zip(self.rows, self._run_of_row, strict=True):
            texts = self._runs[run].holders
            places = np.sort(by_text[ranges(starts[texts], starts[texts + 1] - starts[texts])])
            if len(places) == row.pages:
                yield Holders(places, places)
                continue
            best_first = places[np.argsort(is_secondary[places], kind="stable")]
            groups, firsts = np.unique(group[passages.text_at[best_first]], return_index=True)
            yield Holders(places, best_first[firsts][np.searchsorted(groups, group[passages.text_at[places]])])
