"""Matches between pages, and the clusters that they form."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dupcrawl.model.page import Page

FULLY_SCORED = 200
"""Up to this size every pair of a cluster is scored and listed. The number of pairs grows with its square."""


class MatchKind(StrEnum):
    """From the strongest to the weakest."""

    EXACT_HTML = "exact_html"
    SAME_CONTENT = "same_content"
    NEAR_DUPLICATE = "near_duplicate"
    SAME_MEANING = "same_meaning"


class Match(NamedTuple):
    url: str
    other_url: str
    kind: MatchKind
    similarity: float
    jaccard: float

    @property
    def is_copy(self) -> bool:
        return self.kind in (MatchKind.EXACT_HTML, MatchKind.SAME_CONTENT)


class ClusterState(StrEnum):
    HANDLED = "handled"
    CONFLICTING = "conflicting"
    UNHANDLED = "unhandled"


@dataclass(frozen=True, slots=True)
class Cluster:
    id: str
    members: tuple[Page, ...]
    """The keeper first, then the others from the best candidate for keeper to the worst."""
    state: ClusterState
    weakest: MatchKind
    keeper_reason: str
    canonical_targets: tuple[str, ...]

    @property
    def keeper(self) -> Page:
        return self.members[0]

    @property
    def is_handled(self) -> bool:
        return self.state is ClusterState.HANDLED
