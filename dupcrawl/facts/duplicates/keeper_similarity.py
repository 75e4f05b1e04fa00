"""How like its cluster's keeper each member is."""

from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.page_table import NOWHERE, PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.work import batches, tracked
from dupcrawl.similarity.scoring import similarities

_PAIRS_PER_TASK = 500


@dataclass(frozen=True)
class KeeperSimilarity(Fact):
    pages: PageTable
    _at: NDArray[np.float64]

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages, matches = site.pages, site.get(Matches)
        copies, near = matches.copies, matches.near
        text_at = np.full(len(pages), NOWHERE)
        text_at[copies.places] = np.repeat(np.arange(len(copies)), copies.sizes)
        keeper_text = np.full(len(copies), NOWHERE)
        for cluster in site.get(Clusters):
            keeper_text[list(cluster.texts)] = text_at[pages.place(cluster.keeper)]
        scores = np.where(keeper_text == np.arange(len(copies)), 1.0, np.nan)
        for side, far_side in (("one", "other"), ("other", "one")):
            with_keeper = near[keeper_text[near[side]] == near[far_side]]
            scores[with_keeper[side]] = with_keeper["similarity"]
        # What only a chain of matches joins to the keeper has not been scored against it.
        missing = np.flatnonzero(np.isnan(scores) & (keeper_text != NOWHERE))
        missing = missing[np.argsort(keeper_text[missing], kind="stable")]
        page_of_text = pages.columns["id"][copies.firsts]
        pairs = zip(page_of_text[keeper_text[missing]].tolist(), page_of_text[missing].tolist(), strict=True)
        calls = ((site.tools.texts, batch) for batch in batches(pairs, _PAIRS_PER_TASK))
        scored = chain.from_iterable(site.tools.executor.map(similarities, calls))
        scores[missing] = list(tracked(site.tools.progress, "Comparing pages with their keepers", scored, len(missing)))
        at = np.full(len(pages), np.nan)
        at[copies.places] = scores[text_at[copies.places]]
        return cls(pages, at)

    def __getitem__(self, member: PageId) -> float:
        score: float = self._at.item(self.pages.place(member))
        return score
