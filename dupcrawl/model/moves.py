"""The rows of moves.csv, and what a person's copy of it says."""

import zlib
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from dupcrawl import urls


class Fate(StrEnum):
    KEPT = auto()
    MOVED = auto()
    MERGED = auto()
    GONE = auto()
    UNKNOWN = auto()


class Was(StrEnum):
    PAGE = auto()
    REDIRECT = auto()
    CANONICALISED = auto()
    NOINDEX = auto()
    FILE = auto()
    UNREAD = auto()


class Verified(StrEnum):
    RIGHT = auto()
    MISSING = auto()
    TEMPORARY = auto()
    CHAIN = auto()
    LOOP = auto()
    WRONG = auto()
    CAMPAIGN = auto()
    """The URL works only without a campaign parameter."""
    BROKEN = auto()
    """The URL has no redirect to follow, and ends in an error."""


SURE, REVIEW = "sure", "review"
CONFIRMED = "confirmed"
"""A person writes this into `confidence` to accept a row as it stands."""


@dataclass(slots=True, kw_only=True)
class MoveRow:
    old_url: str
    new_url: str | None
    outcome: str
    score: float
    confidence: str
    redirect: str | None = None
    clicks: int | None = None
    note: str | None = None
    runners_up: str | None = None
    """URLs, with blanks between them."""
    was: str = Was.PAGE
    fingerprint: str | None = None
    """It shows whether a copy of the row was edited. A row that a person decided has none."""


@dataclass(slots=True, kw_only=True)
class PlannedMove(MoveRow):
    """A row, with what is known about it besides its columns."""

    needs_redirect: bool = field(default=False, repr=False)
    is_decided: bool = field(default=False, repr=False)
    standing: str | None = field(default=None, repr=False)
    """The target of the redirect that the URL has already. It stays in the files while the row is under review."""
    is_live: bool = field(default=False, repr=False)
    """Whether an audit saw the URL redirect to `deployed_to`."""
    ends_in_error: bool = field(default=False, repr=False)
    doubt: str | None = field(default=None, repr=False)
    """Why it is under review. `note` says so too, but verifying adds to that."""
    waits_for: str | None = field(default=None, repr=False)
    """The old URL whose review settles this row."""
    is_taken: bool = field(default=False, repr=False)
    """Whether the URL now shows the successor of another old page."""
    runner_scores: tuple[float, ...] = field(default=(), repr=False)

    @property
    def deployed_to(self) -> str | None:
        if self.confidence == REVIEW:
            return self.standing
        return self.new_url if self.needs_redirect else None

    @property
    def redirect_status(self) -> str:
        return "live" if self.is_live else "new"

    @property
    def is_faulty(self) -> bool:
        return self.redirect not in (None, Verified.RIGHT)


COLUMNS = (
    *("old_url", "new_url", "outcome", "score", "confidence", "redirect", "clicks", "note", "runners_up"),
    *("was", "fingerprint"),
)
REDIRECT_COLUMNS = ("from", "to", "status")


class Edit(Enum):
    """What a person did to a row of their copy."""

    NONE = auto()
    DECIDED = auto()
    HELD_BACK = auto()
    """They changed `sure` to `review`."""
    UNCLEAR = auto()
    """It says `review` and has no fingerprint, so only today's suggestion shows whether it was changed."""


class Override(NamedTuple):
    target: str | None
    """None for a page that is to count as gone."""
    edit: Edit = Edit.DECIDED
    where: str = ""
    reason: str | None = None


def fingerprint_of(old_url: str, new_url: str | None, confidence: str) -> str:
    """Hosts are left out, since replacing a staging host in a whole column reviews no row.

    It begins with a letter, so that no spreadsheet takes it for a number.
    """
    addresses = " ".join(urls.without_origin(url) for url in (old_url, new_url) if url)
    return f"{confidence[0]}-{zlib.crc32(addresses.encode()):08x}"
