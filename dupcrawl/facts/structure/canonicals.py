"""What following the canonicals shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from dupcrawl import urls
from dupcrawl.facts.duplicates.families import Families
from dupcrawl.facts.page_table import NOWHERE
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.model.ids import PageId
from dupcrawl.model.work import batches, tracked
from dupcrawl.similarity.scoring import shares_held

_PAIRS_PER_TASK = 200
_NAMED_BY_A_TEMPLATE = 10


@dataclass(frozen=True)
class CanonicalLoops(Fact):
    pages: Collection[PageId]

    @classmethod
    def compute(cls, site: Site) -> Self:
        target_of = {page: site.pages.id_of(url) for page, url in site.get(Declarations).canonical_of.items()}
        looping: set[PageId] = set()
        while target_of:
            page: PageId | None = next(reversed(target_of))
            path = []
            while page is not None and page in target_of:
                path.append(page)
                page = target_of.pop(page)
            if page is not None and page in path:
                looping.update(path[path.index(page) :])
        return cls(looping)


@dataclass(frozen=True)
class HeldByCanonical(Fact):
    shares: Mapping[PageId, float]
    """The share of a page's shingles that its canonical holds, where that is outside its cluster."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        columns, families = site.pages.columns, site.get(Families)
        has_text = columns["is_real"] & (columns["words"] > 0)
        naming = columns[columns["canonicalised"] & has_text & (columns["canonical"] != NOWHERE)]
        naming = naming[columns["is_real"][naming["canonical"]]]
        # A few words prove little, unless they name what a template would: the home page, or one page for all.
        times_named = np.bincount(naming["canonical"], minlength=len(columns))
        is_suspect = times_named >= _NAMED_BY_A_TEMPLATE
        is_suspect[[place for place in times_named.nonzero()[0] if urls.is_home(site.pages.urls[place])]] = True
        naming = naming[(naming["words"] >= site.options.min_words) | is_suspect[naming["canonical"]]]
        # By target, so that a task reads a much-named page once.
        naming = naming[naming["canonical"].argsort(kind="stable")]
        pairs = [
            (page, target)
            for page, target in zip(naming["id"].tolist(), columns["id"][naming["canonical"]].tolist(), strict=True)
            if families[page] != families[target]
        ]
        calls = ((site.tools.texts, batch) for batch in batches(pairs, _PAIRS_PER_TASK))
        held = chain.from_iterable(site.tools.executor.map(shares_held, calls))
        shares = tracked(site.tools.progress, "Comparing pages with their canonicals", held, len(pairs))
        return cls({page: share for (page, _), share in zip(pairs, shares, strict=True)})

    def holds_most_of(self, page: PageId) -> bool:
        return self.shares.get(page, 1) >= 0.5
