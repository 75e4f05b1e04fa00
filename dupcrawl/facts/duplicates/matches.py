"""Which pages match, and which texts the matches join."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dupcrawl.facts.duplicates.copies import Copies
from dupcrawl.facts.page_table import NOWHERE, Mask, PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.messages import matching as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.model.ids import PageId
from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.model.ties import Ties
from dupcrawl.model.work import tracked
from dupcrawl.similarity.alignment import LONGEST_EXACT, is_estimate
from dupcrawl.similarity.components import Components, Indices
from dupcrawl.similarity.group_search import TextMatches
from dupcrawl.similarity.lsh import Rules
from dupcrawl.similarity.search import Found, Texts, near_matches
from dupcrawl.similarity.signature import SHINGLE_MINIMA, WORD_MINIMA

_STRONGEST = np.dtype([("other", "i4"), ("is_copy", "?"), ("similarity", "f8"), ("jaccard", "f8")])


@dataclass(frozen=True)
class PagesToMatch(Fact):
    """All of them, unless it is known which can have a near match."""

    mask: Mask

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls(site.pages.everywhere)


@dataclass(frozen=True)
class Matches(Fact):
    pages: PageTable
    copies: Copies
    near: TextMatches
    """Between the texts of `copies`, the strongest first."""
    labels: Indices
    """For each text, the first of those that it is joined with."""
    _strongest: NDArray[np.void]
    _partly_compared: list[Indices]

    @classmethod
    def compute(cls, site: Site) -> Self:
        copies = site.get(Copies)
        near, partly_compared = _search(site, copies)
        joined, joining = Components(len(copies)), near[near["joins"]]
        joined.join(joining["one"], joining["other"])
        return cls(site.pages, copies, near, joined.labels, _strongest(len(site.pages), copies, near), partly_compared)

    def strongest(self, page: PageId) -> Match | None:
        place = self.pages.place(page)
        other, is_copy, similarity, jaccard = self._strongest.item(place)
        if other == NOWHERE:
            return None
        kind = self.copies.kind_of_copy(place, other) if is_copy else MatchKind.NEAR_DUPLICATE
        return Match(page, self.pages.id_at(other), kind, similarity, jaccard)

    def of_member(self, page: PageId) -> Match:
        """The strongest match of a cluster's member, which always has one."""
        match = self.strongest(page)
        assert match
        return match

    def every_strongest(self) -> Iterator[Match]:
        return map(self.of_member, self.pages.columns["id"][self._strongest["other"] != NOWHERE].tolist())

    @property
    def matched_pages(self) -> int:
        return int(np.count_nonzero(self._strongest["other"] != NOWHERE))

    @property
    def has_a_near_match(self) -> Mask:
        of_text, mask = np.zeros(len(self.copies), bool), np.zeros(len(self.pages), bool)
        of_text[self.near["one"]] = of_text[self.near["other"]] = True
        mask[self.copies.places] = np.repeat(of_text, self.copies.sizes)
        return mask

    @property
    def notes(self) -> Iterator[str]:
        """Where time was bounded at the cost of exactness."""
        urls, firsts = self.pages.urls, self.copies.firsts
        for family in self._partly_compared:
            yield say.partly_compared(len(family), urls[firsts[family].min()])
        words = self.pages.columns["words"][firsts].astype(np.int64)
        long = self.near[is_estimate(words[self.near["one"]], words[self.near["other"]])]
        if len(long):
            named = [urls[place] for place in np.unique(firsts[np.concatenate((long["one"], long["other"]))])]
            yield say.estimated(len(long), LONGEST_EXACT, some_of(named))

    def joined_texts(self) -> list[list[int]]:
        """The texts of each group of two or more pages."""
        pages_with_label = np.bincount(self.labels, self.copies.sizes)
        groups = defaultdict(list)
        for text in np.flatnonzero(pages_with_label[self.labels] > 1).tolist():
            groups[self.labels[text]].append(text)
        return list(groups.values())


def ties_of_text(site: Site, copies: Copies, text: int) -> tuple[Ties, ...]:
    return tuple(map(site.get(Declarations).ties, map(site.pages.id_at, copies[text])))


def _search(site: Site, copies: Copies) -> Found:
    options, firsts = site.options, {name: site.pages.columns[name][copies.firsts] for name in ("id", "words")}
    compared = np.flatnonzero(
        (firsts["words"] >= max(1, options.min_words)) & site.get(PagesToMatch).mask[copies.firsts]
    )
    pages = firsts["id"][compared].tolist()
    # Its stage would otherwise begin in the middle of the comparison.
    site.get(Declarations)
    signatures = bytearray()
    with site.tools.texts:
        for page in tracked(site.tools.progress, "Reading signatures", pages, len(pages)):
            signatures += site.tools.texts.signature(page)
    texts = Texts(
        pages,
        firsts["words"][compared].astype(np.int64),
        np.frombuffer(signatures, np.uint8).reshape(len(pages), WORD_MINIMA + SHINGLE_MINIMA),
        lambda number: ties_of_text(site, copies, int(compared[number])),
    )
    near, families = near_matches(texts, Rules.for_thresholds(options.threshold, options.jaccard_threshold), site.tools)
    for side in ("one", "other"):
        near[side] = compared[near[side]]
    strongest_first = np.lexsort((near["other"], near["one"], -near["jaccard"], -near["similarity"]))
    return Found(near[strongest_first], [compared[family] for family in families])


def _strongest(size: int, copies: Copies, near: TextMatches) -> NDArray[np.void]:
    """By place. A copy goes before any near match, and one with the same HTML before any other."""
    strongest = np.zeros(size, _STRONGEST)
    strongest["other"] = NOWHERE
    ends = np.column_stack((near["one"], near["other"])).ravel()
    texts, first_ends = np.unique(ends, return_index=True)
    best, firsts = near[first_ends // 2], copies.firsts
    strongest["other"][firsts[texts]] = firsts[best["one"] + best["other"] - texts]
    for score in ("similarity", "jaccard"):
        strongest[score][firsts[texts]] = best[score]
    for text in np.flatnonzero(copies.sizes > 1).tolist():
        same_text = copies[text]
        for twins in copies.by_html(text):
            first, second = twins[:2] if len(twins) > 1 else same_text[:2]
            for place in twins:
                strongest[place] = (second if place == first else first, True, 1, 1)
    return strongest
