"""The rows of moves.csv."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Fate(StrEnum):
    KEPT = auto()
    MOVED = auto()
    MERGED = auto()
    GONE = auto()


class Verified(StrEnum):
    RIGHT = auto()
    MISSING = auto()
    TEMPORARY = auto()
    CHAIN = auto()
    LOOP = auto()
    WRONG = auto()


SURE, REVIEW = "sure", "review"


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
    needs_redirect: bool = field(default=False, repr=False)
    """No column."""


COLUMNS = ("old_url", "new_url", "outcome", "score", "confidence", "redirect", "clicks", "note", "runners_up")
