"""Where each URL ends: past its redirects, and past a canonical that is right. Links and clicks count there."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from dupcrawl.facts.page_table import Mask, PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.canonicals import HeldByCanonical
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.redirects import Redirects
from dupcrawl.facts.structure.views import is_view_of
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.similarity.components import Indices
from dupcrawl.urls.paths import slug_of


@dataclass(frozen=True)
class Destinations(Fact):
    pages: PageTable
    ends: Indices
    """By place: the place of the page that it ends at, which is mostly its own."""
    _is_right: Mask

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages, ends = site.pages, np.arange(len(site.pages))
        site.get(HeldByCanonical)
        canonicalised = pages.where(pages.columns["canonicalised"])
        is_right = pages.mask_of(page.id for page in canonicalised if _has_right_canonical(page, site))
        ends[is_right] = pages.columns["canonical"][is_right]
        for page, chain in site.get(Redirects).chains.items():
            if chain.ends and chain.hops[-1] in pages:
                ends[pages.place(page)] = ends[pages.place_of_url(chain.hops[-1])]
        return cls(pages, ends, is_right)

    def has_right_canonical(self, page: PageId) -> bool:
        """Whether its canonical is an indexable page that has its text, or of which it is a view."""
        return bool(self._is_right[self.pages.place(page)])

    def end_of(self, url: str) -> str:
        return self.pages.urls[self.ends[self.pages.place_of_url(url)]] if url in self.pages else url


def _has_right_canonical(page: Page, site: Site) -> bool:
    target, declarations = site.pages.find(page.canonicalised_to), site.get(Declarations)
    if target is None or not target.indexable or (page.url.startswith("https:") and target.url.startswith("http:")):
        return False
    if declarations.in_one_list(page.url, target.url) and declarations.is_later_page(page.url):
        return False
    if page.outcome is Outcome.NO_CONTENT:
        # Its text is not known, so only its URL or its title can show that the target is the same page.
        is_its_own = slug_of(page.url) == slug_of(target.url) or page.signals.title == target.signals.title
        return is_its_own or is_view_of(page.url, target.url, declarations)
    return site.get(HeldByCanonical).holds_most_of(page.id) or is_view_of(page.url, target.url, declarations)
