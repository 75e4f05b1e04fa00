"""What there is to know about a kind of server."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from dupcrawl import urls


class Reach(IntEnum):
    """How much of the URL a rule looks at. The less, the better it works behind a proxy and on a preview."""

    PATH = 0
    HOST = 1
    SCHEME = 2


class Redirect(NamedTuple):
    source: str
    target: str
    reach: Reach

    @property
    def address(self) -> str:
        """The source's path and query."""
        return urls.without_origin(self.source)

    @property
    def short_target(self) -> str:
        """A path where that will do. One that begins with two slashes would name another host."""
        path = urls.without_origin(self.target)
        is_local = urls.origin_of(self.source) == urls.origin_of(self.target)
        return path if is_local and not path.startswith("//") else self.target


def is_exactly(source: urls.Parts, other: urls.Parts) -> bool:
    return (source.path, source.query) == (other.path, other.query)


@dataclass(frozen=True, kw_only=True)
class Server:
    name: str
    files: tuple[str, ...]
    texts: Callable[[Sequence[Redirect]], Sequence[str]]
    """One for each file."""
    why_not: Callable[[Redirect], str | None]
    """What keeps it from expressing a redirect."""
    catches: Callable[[urls.Parts, urls.Parts], bool] = is_exactly
    """Whether the rule for one address also applies to another."""
    reach: Reach = Reach.PATH
    most: int | None = None
    note: str | None = None
    is_imported: bool = False
    """Whether its file adds to the redirects that the server has, instead of replacing an earlier file."""
