"""A site's lasting list of redirects, and the files that add to it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from dupcrawl import urls


class ListedRedirect(NamedTuple):
    """It is stored as a JSON list, so a new field goes at the end, with a default."""

    source: str
    target: str
    """Where it was planned, given or last seen to lead."""
    end: str
    """Where the last plan sent it, which is further on if the target has moved."""
    reason: str
    cause_id: str | None = None
    planned: int = 0
    """The last run whose own evidence proposed it."""
    given: str | None = None
    """The target that a file of the user's last gave it."""
    file: str | None = None
    seen: str | None = None
    """Where the live site sent it when it was last checked, if that was as planned."""
    was_live: bool = False
    checked: int = 0
    """The last run in which the live site answered for it."""
    asked: int = 0
    """The last run that requested it, whether or not the answer told anything."""
    is_faulty: bool = False
    is_withdrawn: bool = False
    """It is in no plan now. It waits for an answer, or an earlier plan that held it may still get deployed."""
    start: str | None = None
    """Tells which `url` the run had that proposed it."""
    is_ordered: bool = False
    """Whether a person's decision gave it its target."""
    text: str | None = None
    """The content hash of the page that the decision was about."""

    @property
    def is_live(self) -> bool:
        return self.seen == self.end

    @property
    def is_settled(self) -> bool:
        """Whether it is more than a proposal."""
        return self.was_live or self.given is not None


class GivenRedirect(NamedTuple):
    """Each of the two is a URL or a path."""

    source: str
    target: str
    is_live: bool = False
    reason: str = ""
    cause_id: str | None = None

    def listed(self, origin: str, usual_reason: str) -> ListedRedirect:
        """A path is on `origin`."""
        source, target = (urls.on_origin(one, origin) for one in (self.source, self.target))
        entry = ListedRedirect(source, target, target, self.reason or usual_reason, self.cause_id)
        return entry._replace(seen=target, was_live=True) if self.is_live else entry


class RedirectFile(NamedTuple):
    name: str
    rows: Sequence[GivenRedirect]
    with_fragment: int = 0
    """This counts the targets that lost their `#fragment`."""

    @classmethod
    def from_stored(cls, stored: Sequence[Any]) -> Self:
        return cls(stored[0], [GivenRedirect(*row) for row in stored[1]], *stored[2:])
