"""How much of each indexable page's text also stands on other pages, and where."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from dupcrawl.facts.duplicates.copies import Copies
from dupcrawl.facts.duplicates.groups import Groups
from dupcrawl.facts.page_table import PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.messages import store as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import LISTS
from dupcrawl.model.page import Page
from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.passages.containment import Containment, find_containment
from dupcrawl.similarity.passages.corpus import PASSAGE_WORDS, Corpus, Flags
from dupcrawl.similarity.passages.quoting import character_spans
from dupcrawl.similarity.passages.runs import Passage, runs_in
from dupcrawl.similarity.passages.search import find_stretches
from dupcrawl.similarity.passages.stretches import NO_TEXT, Stretches

_PAGES_NAMED = 3


class Contained(NamedTuple):
    holder: PageId
    share: float


class Mark(NamedTuple):
    """A passage in one page's main text."""

    start: int
    end: int
    other_pages: int
    """How many hold it, with those that count as one page counted once."""
    examples: list[PageId]


@dataclass(frozen=True)
class EarlierPassages(Fact):
    """Those of the site before some pages were changed. They spare the search the texts that share nothing."""

    passages: "Passages | None" = None

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls()

    def texts_to_search(self, corpus: Corpus) -> Flags:
        if self.passages:
            same_text = np.fromiter(map(self.passages.text_of, corpus.pages.tolist()), np.intp, len(corpus.pages))
            # A text that was not searched before may share words with any other.
            if NO_TEXT not in same_text:
                return self.passages.stretches.may_repeat_in(corpus, same_text)
        return np.ones(len(corpus.pages), bool)


@dataclass(frozen=True)
class Passages(Fact):
    site: Site
    stretches: Stretches
    containment: Containment
    text_at: Indices
    """By place: the number of the page's text, or NO_TEXT if it is not indexable or too short for a passage."""
    repeated_words: Indices
    """For each text."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        corpus, text_at = _corpus(site)
        among = site.get(EarlierPassages).texts_to_search(corpus)
        try:
            stretches = Stretches(corpus, find_stretches(corpus, among, site.tools, site.store.scratch_folder))
        except OSError as error:
            raise AuditError(say.cannot_write_passages(site.store.scratch_folder, error.strerror)) from error
        containment = find_containment(stretches, site.tools.progress)
        return cls(site, stretches, containment, text_at, stretches.words_covered(containment.is_repeated))

    def covers(self, page: Page | None) -> bool:
        """The other holders of its passages may be among the pages that were left out."""
        return self.site.crawl_is_whole

    def repeated_share(self, page: PageId) -> float | None:
        text, columns, place = self.text_of(page), self.site.pages.columns, self.site.pages.place(page)
        if text != NO_TEXT:
            return self._share_of(text, self.repeated_words)
        return 0.0 if columns["is_real"][place] and columns["indexable"][place] else None

    def contained(self, page: PageId) -> Contained | None:
        text = self.text_of(page)
        if text == NO_TEXT or self.containment.holder[text] == NO_TEXT:
            return None
        return Contained(self.page_of(self.containment.holder[text]), self._share_of(text, self.containment.words_held))

    def _share_of(self, text: int, words: Indices) -> float:
        return int(words[text]) / int(self.stretches.corpus.words[text])

    def runs_of(self, page: PageId) -> list[Passage]:
        """Gives its repeated words in order, and without overlaps."""
        text = self.text_of(page)
        return [] if text == NO_TEXT else runs_in(self.stretches, self.containment.is_repeated, text)

    def mark(self, run: Passage) -> Mark:
        """Its `start` and `end` are in words."""
        group = self.stretches.corpus.group
        others = run.holders[group[run.holders] != group[run.text]]
        _, firsts = np.unique(group[others], return_index=True)
        return Mark(run.start, run.end, len(firsts), list(map(self.page_of, others[firsts[:_PAGES_NAMED]])))

    def marks(self, page: PageId) -> list[Mark]:
        """Their `start` and `end` are in characters of `TextSource.text`."""
        marks, source = list(map(self.mark, self.runs_of(page))), self.site.tools.texts
        with source:
            spans = character_spans(source.text(page), source.words(page), [mark[:2] for mark in marks])
        return [mark._replace(start=start, end=end) for mark, (start, end) in zip(marks, spans, strict=True)]

    @property
    def words_of_site(self) -> int:
        columns = self.site.pages.columns
        return int(columns["words"][columns["is_real"] & columns["indexable"]].sum())

    @property
    def repeated_words_of_site(self) -> int:
        return int(self.repeated_words[self.text_at[self.text_at != NO_TEXT]].sum())

    @property
    def repeated_share_of_site(self) -> float:
        return self.repeated_words_of_site / max(1, self.words_of_site)

    def text_of(self, page: PageId) -> int:
        return int(self.text_at[self.site.pages.place(page)])

    def page_of(self, text: int) -> PageId:
        """Of several with that text, the one to keep."""
        return PageId(int(self.stretches.corpus.pages[text]))


def _corpus(site: Site) -> tuple[Corpus, Indices]:
    pages, groups, kinds = site.pages, site.get(Groups), site.get(Kinds)
    columns = pages.columns
    copies = Copies.among(pages, columns["is_real"] & columns["indexable"] & (columns["words"] >= PASSAGE_WORDS))
    number = np.repeat(np.arange(len(copies)), copies.sizes)
    best_first = copies.places[np.lexsort((groups.is_secondary[copies.places], number))]
    places = best_first[copies.starts[:-1]]
    order = _longest_first(pages, places, groups)
    places, ids = places[order], columns["id"][places[order]].astype(np.intp)
    text_at = np.full(len(pages), NO_TEXT)
    text_at[copies.places] = np.argsort(order)[number]
    is_list = np.fromiter((kinds[page] in LISTS for page in ids.tolist()), bool, len(ids))
    return Corpus(ids, columns["words"][places].astype(np.intp), groups.number[places], is_list), text_at


def _longest_first(pages: PageTable, places: Indices, groups: Groups) -> Indices:
    return np.lexsort((places, groups.is_secondary[places], -pages.columns["words"][places]))
