"""The site's distinct passages, the one that repeats the most words first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.text.passages import Passages
from dupcrawl.model.ids import PageId
from dupcrawl.model.tables import PassageRow
from dupcrawl.model.work import batches, tracked
from dupcrawl.similarity.passages.quoting import Span, quotes
from dupcrawl.similarity.passages.runs import distinct_runs

_PAGES_PER_TASK = 100


@dataclass(frozen=True)
class PassageTable(Fact):
    rows: Sequence[PassageRow]

    @classmethod
    def compute(cls, site: Site) -> Self:
        passages = site.get(Passages)
        corpus = passages.stretches.corpus
        site.tools.progress.stage("Listing passages", len(corpus.pages))
        rows, last_text = [], 0
        spans: defaultdict[PageId, list[Span]] = defaultdict(list)
        for run in distinct_runs(passages.stretches, passages.containment.is_repeated):
            site.tools.progress.advance(run.text - last_text)
            last_text = run.text
            spans[passages.page_of(run.text)].append((run.start, run.end))
            ordinary = run.holders[~corpus.is_list[run.holders]]
            # The shortest is the likeliest to be where the passage belongs.
            example = site.pages.url(passages.page_of(ordinary[-1]))
            pages = len(set(corpus.group[run.holders].tolist()))
            rows.append(PassageRow(passage="", words=run.end - run.start, pages=pages, example_url=example, excerpt=""))
        calls = ((site.tools.texts, task) for task in batches(spans.items(), _PAGES_PER_TASK))
        quoted = chain.from_iterable(site.tools.executor.map(quotes, calls))
        for row, quote in zip(rows, tracked(site.tools.progress, "Quoting passages", quoted, len(rows)), strict=True):
            row.passage, row.excerpt = quote
        rows.sort(key=lambda row: (-row.words * row.pages, row.passage))
        # A page may hold one passage twice.
        return cls(list({row.passage: row for row in rows}.values()))
