"""Which pages the matches join, before any keeper is chosen."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.page_table import PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.similarity.components import Indices


@dataclass(frozen=True)
class Families(Fact):
    pages: PageTable
    _number_at: Indices

    @classmethod
    def compute(cls, site: Site) -> Self:
        matches = site.get(Matches)
        number_at = np.arange(len(site.pages)) + len(matches.copies)
        number_at[matches.copies.places] = np.repeat(matches.labels, matches.copies.sizes)
        return cls(site.pages, number_at)

    def __getitem__(self, page: PageId) -> int:
        """A number that the pages of one cluster share, and no other page has."""
        number: int = self._number_at.item(self.pages.place(page))
        return number
