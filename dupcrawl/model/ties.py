"""What keeps two alike pages out of one cluster: being pages of one list, or each other's hreflang alternates."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from dupcrawl.model.ids import PageId
from dupcrawl.urls.pagination import Position, in_one_list

NO_PAGE = PageId(-1)
"""For a canonical target that was not audited."""


class Expected(StrEnum):
    CANONICALISED = "canonicalised"
    TRACKING_PARAMETERS = "tracking_parameters"
    PAGINATION = "pagination"
    ALTERNATES = "alternates"


class Ties(NamedTuple):
    page: PageId
    position: Position | None
    alternates: frozenset[PageId]
    canonical: "Ties | None" = None
    """A canonicalised variant stands for its original. Else it would join the pages that the original keeps apart."""

    def shared_with(self, other: "Ties") -> Expected | None:
        if in_one_list(self.position, other.position):
            return Expected.PAGINATION
        if other.page in self.alternates and self.page in other.alternates:
            return Expected.ALTERNATES
        if self.canonical is None and other.canonical is None:
            return None
        ours, theirs = self.canonical or self, other.canonical or other
        if ours == theirs:
            return None
        return ours.shared_with(theirs)

    def keeps_apart_from(self, other: "Ties") -> bool:
        return self.shared_with(other) is not None


def joining_pair(ours: Sequence[Ties], theirs: Sequence[Ties]) -> tuple[PageId, PageId] | None:
    """Two pages, one from each side, whose near match joins a cluster."""
    for one, other in product(ours, theirs):
        if not one.keeps_apart_from(other):
            return one.page, other.page
    return None
