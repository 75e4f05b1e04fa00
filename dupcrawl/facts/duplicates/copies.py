"""The pages of each distinct text. Pages with the same text are compared once."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dupcrawl.facts.page_table import NOWHERE, Mask, PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.matches import MatchKind
from dupcrawl.similarity.components import Indices


@dataclass(frozen=True)
class Copies(Fact):
    """Texts are numbered from 0, and pages are known by their places. The likeliest original comes first in both."""

    places: Indices
    """The pages of text 0, then those of text 1, and so on."""
    starts: Indices
    """Where each text's pages start in `places`, and where the last ones end."""
    html: Indices
    """By place: a number that is equal for pages with the same HTML."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls.among(site.pages, site.pages.columns["is_real"])

    @classmethod
    def among(cls, pages: PageTable, wanted: Mask) -> Self:
        order = _likeliest_original_first(pages, np.flatnonzero(wanted))
        html = np.full(len(pages), NOWHERE)
        html[order] = first_with_html = _first_with_value(pages.columns["html"][order])
        # The same HTML is the same text, even where two headers gave it different encodings.
        first_with_text = _first_with_value(pages.columns["text"][order][first_with_html])
        by_text = np.argsort(first_with_text, kind="stable")
        starts = np.flatnonzero(np.diff(first_with_text[by_text], prepend=NOWHERE, append=NOWHERE))
        return cls(order[by_text], starts if len(order) else np.zeros(1, np.intp), html)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, text: int) -> list[int]:
        places: list[int] = self.places[self.starts[text] : self.starts[text + 1]].tolist()
        return places

    @property
    def firsts(self) -> Indices:
        """The page that stands for each text."""
        return self.places[self.starts[:-1]]

    @property
    def sizes(self) -> Indices:
        return np.diff(self.starts)

    def kind_of_copy(self, place: int, other: int) -> MatchKind:
        if self.html[place] == self.html[other]:
            return MatchKind.EXACT_HTML
        return MatchKind.SAME_CONTENT

    def by_html(self, text: int) -> list[list[int]]:
        twins = defaultdict(list)
        for place in self[text]:
            twins[self.html[place]].append(place)
        return list(twins.values())


def _likeliest_original_first(pages: PageTable, places: Indices) -> Indices:
    """This only settles which of several equally close pages a match names. Keepers are chosen elsewhere."""
    columns = {name: pages.columns[name][places] for name in ("canonical", "listings", "indexable")}
    named = columns["canonical"]
    votes = np.bincount(named[named != NOWHERE], minlength=len(pages))[places]
    addresses = [pages.urls[place] for place in places.tolist()]
    lengths = np.fromiter(map(len, addresses), np.intc)
    has_query = np.fromiter(("?" in url for url in addresses), bool)
    # The last key counts first.
    return places[np.lexsort((places, lengths, has_query, columns["listings"] == 0, -votes, ~columns["indexable"]))]


def _first_with_value(values: NDArray[np.bytes_]) -> Indices:
    _, firsts, numbers = np.unique(values, return_index=True, return_inverse=True)
    return firsts[numbers]
