"""What the comparison by meaning found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dupcrawl.model.tables import cluster_id


class MeaningPair(NamedTuple):
    url: str
    """Sorts before `other_url`."""
    other_url: str
    meaning_similarity: float
    similarity: float
    jaccard: float


class MeaningGroup(NamedTuple):
    id: str
    urls: tuple[str, ...]
    """The page to keep comes first."""


class PassagePair(NamedTuple):
    ours: str
    theirs: str
    similarity: float


@dataclass(frozen=True, kw_only=True)
class MeaningFacts:
    pairs: Sequence[MeaningPair] = ()
    group_of: Mapping[str, MeaningGroup] = field(default_factory=dict)
    closest: Mapping[str, tuple[str, float]] = field(default_factory=dict)
    """For a page: its `meaning_url` and `meaning_similarity`."""
    topics: Mapping[str, str] = field(default_factory=dict)
    passages: Callable[[str, str], Sequence[PassagePair]] = lambda _url, _other_url: ()
    """The matching passages of two pages, in the order of the first. It needs the store, not the model."""
    notes: Sequence[str] = ()
    is_whole: bool = False
    """Whether the comparison ran to its end. If not, the lack of a match says nothing."""


def meaning_group_id(keeper: str) -> str:
    """Its letter tells it from the id of a cluster with the same keeper."""
    return f"m{cluster_id(keeper)[1:]}"
