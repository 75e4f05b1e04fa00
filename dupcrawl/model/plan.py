"""What to deploy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Question(NamedTuple):
    """A row of review.csv."""

    url: str
    related_url: str | None
    question: str


class SitemapEdits(NamedTuple):
    dropped: frozenset[str]
    added: Mapping[str, str | None]
    """Each with the dropped URL whose entry it takes over, if there is one."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    redirects: Mapping[str, str]
    canonicals: Mapping[str, str]
    questions: Sequence[Question]
    sitemap: SitemapEdits | None
    server_files: Mapping[str, str]
    """By name."""
    notes: Sequence[str]
