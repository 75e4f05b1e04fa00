"""What a person has decided: the rows of decisions.csv. The words are public."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

DECISIONS_FILE = "decisions.csv"


class Choice(StrEnum):
    KEEP = auto()
    REDIRECT = auto()
    CANONICAL = auto()
    NOINDEX = auto()
    LEAVE = auto()
    EDIT = auto()
    FORGET = auto()
    """This takes an earlier row out, and is never stored."""


WITH_A_TARGET = (Choice.REDIRECT, Choice.CANONICAL)


class Despite(StrEnum):
    """What was so already when the person decided, and therefore does not outdate the decision."""

    OTHER_TEXT = auto()
    """The page and its target were not alike."""
    CANONICAL = auto()
    """The page to keep was canonicalised to its duplicate."""
    REDIRECT = auto()
    """The page's URL was in the list of redirects."""


class DecisionRow(NamedTuple):
    url: str
    """A URL, a path, or either of them with `*`."""
    action: Choice
    target: str | None = None
    """With `leave`, it is the target of a listed redirect that the person does not want."""
    reason: str = ""
    despite: Despite | None = None
    where: str = ""
    """The file and line, for messages."""
    others: Mapping[str, str] = {}
    """The cells of the user's own columns."""

    @classmethod
    def from_stored(cls, stored: Sequence[Any]) -> Self:
        url, action, target, reason, despite, where, *_ = stored
        return cls(url, Choice(action), target, reason, despite and Despite(despite), where)


class DecisionsFile(NamedTuple):
    location: str | None = None
    """None for the audit folder's own."""
    rows: Sequence[DecisionRow] = ()
