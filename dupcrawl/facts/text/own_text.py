"""The pages that hold others whole, and those that are left with little text of their own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.groups import Groups
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.text.passages import Passages
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.page import Page
from dupcrawl.similarity.components import Components, Indices
from dupcrawl.similarity.passages.stretches import NO_TEXT
from dupcrawl.similarity.tokens import starts_of_runs

_MOSTLY_REPEATED = 0.7
_TIMES_AS_LONG = 2
_NOT_MEANT_TO_HAVE_ANY = (*LISTS, PageKind.UTILITY, PageKind.ATTACHMENT)


@dataclass(frozen=True)
class Containers(Fact):
    held: Mapping[PageId, Sequence[PageId]]
    """For each container, the pages that it holds, by URL."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        passages = site.get(Passages)
        words = passages.stretches.corpus.words
        held = defaultdict(list)
        for text, holders in passages.containment.nearly_all_in.items():
            containers, page = holders[words[holders] >= _TIMES_AS_LONG * words[text]], passages.page_of(text)
            if len(containers) and _is_meant_to_say_something(site, site.pages[page]):
                for container in containers.tolist():
                    held[passages.page_of(container)].append(page)
        return cls({container: sorted(pages, key=site.pages.place) for container, pages in held.items()})


class Borrowed(NamedTuple):
    share: float
    """Of its words, in passages that stand on other pages than containers and lists."""
    partner: PageId
    """A page that has its longest such passage."""
    family: PageId | None
    """The first by URL of two or more pages with little text of their own that partners tie together."""


@dataclass(frozen=True)
class LittleOwnText(Fact):
    of_page: Mapping[PageId, Borrowed]

    @classmethod
    def compute(cls, site: Site) -> Self:
        passages = site.get(Passages)
        stretches, corpus = passages.stretches, passages.stretches.corpus
        is_ordinary = ~corpus.is_list & ~np.isin(corpus.pages, list(site.get(Containers).held))
        partners = stretches.partners(is_ordinary)
        shares = stretches.words_covered(partners != NO_TEXT) / corpus.words
        candidates = np.flatnonzero(is_ordinary & (shares >= _MOSTLY_REPEATED)).tolist()
        texts = [text for text in candidates if _should_have_its_own(site, site.pages[passages.page_of(text)])]
        texts.sort(key=lambda text: site.pages.place(passages.page_of(text)))
        partner_of = _partners_in_longest_stretch(passages, partners)
        joined = Components(len(corpus.pages))
        joined.join(np.array(texts, np.intp), partner_of[texts])
        families = defaultdict(list)
        for text in texts:
            families[joined.labels[text]].append(text)
        found = {}
        for family in families.values():
            first = passages.page_of(family[0]) if len(family) > 1 else None
            for text in family:
                found[passages.page_of(text)] = Borrowed(float(shares[text]), passages.page_of(partner_of[text]), first)
        return cls(found)


def _is_meant_to_say_something(site: Site, page: Page) -> bool:
    """A category that shows all items of its subcategory, or one table of contents inside another, is no fault."""
    only_leads_on = page.signals.is_index or site.get(Kinds)[page.id] in _NOT_MEANT_TO_HAVE_ANY
    return page.words >= site.options.min_words and not only_leads_on


def _should_have_its_own(site: Site, page: Page) -> bool:
    if not _is_meant_to_say_something(site, page):
        return False
    return not (site.get(Clusters).of(page.id) or site.get(Groups).is_secondary[site.pages.place(page.id)])


def _partners_in_longest_stretch(passages: Passages, partners: Indices) -> Indices:
    stretches = passages.stretches
    order = np.lexsort((-stretches.windows, partners == NO_TEXT, stretches.text))
    longest = order[starts_of_runs(stretches.text[order])]
    partner_of = np.full(len(stretches.corpus.pages), NO_TEXT)
    partner_of[stretches.text[longest]] = partners[longest]
    return partner_of
