"""What to deploy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dupcrawl.model.redirects import ListedRedirect

NEW, LIVE = "new", "live"
REDIRECT_COLUMNS = ("from", "to", "reason", "cause_id", "status")
CANONICAL_COLUMNS = ("url", "canonical", "reason", "cause_id")


class Question(NamedTuple):
    """A row of review.csv."""

    url: str
    related_url: str | None
    question: str
    suggestion: str | None = None
    action: str | None = None
    """Always empty. It is for the answer."""
    cause_id: str | None = None


class Move(NamedTuple):
    """A row of canonicals.csv, or a redirect before it joins the site's list."""

    url: str
    target: str
    reason: str
    cause_id: str | None


class PlannedRedirect(NamedTuple):
    """A row of redirects.csv."""

    url: str
    target: str
    reason: str
    cause_id: str | None
    status: str


class NoindexRow(NamedTuple):
    url: str
    reason: str
    cause_id: str | None


class SitemapEdits(NamedTuple):
    dropped: frozenset[str]
    added: Mapping[str, str | None]
    """Each with the dropped URL whose entry it takes over, if there is one."""
    is_whole: bool = True
    """Whether all of the site's entries are known, so that a complete sitemap can be written."""


class SitemapChange(NamedTuple):
    """A row of sitemap_changes.csv."""

    action: str
    url: str | None
    sitemap: str | None
    reason: str


@dataclass(frozen=True, kw_only=True)
class Plan:
    redirects: Sequence[PlannedRedirect]
    """All that the site is to have, those that are live too."""
    redirect_list: Sequence[ListedRedirect]
    """What the next run starts from."""
    canonicals: Sequence[Move]
    noindex: Sequence[NoindexRow]
    questions: Sequence[Question]
    sitemap: SitemapEdits | None
    server_files: Mapping[str, str]
    """By name."""
    notes: Sequence[str]
