"""Which of a page's scripts and data robots.txt keeps from Googlebot, which renders the page without them."""

from collections.abc import Collection

from dupcrawl import urls
from dupcrawl.crawl.http.fetcher import Fetcher
from dupcrawl.extract.robots import Robots
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.response import Disallowed

SCRIPTS_AND_DATA = frozenset({"Script", "XHR", "Fetch"})
_MOST_NAMED = 5


class ScriptsAndData:
    """Those that one page asks of the site's own hosts."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self.asked: set[str] = set()
        self.refused: set[str] = set()
        """Those that robots.txt keeps from dupcrawl."""

    async def is_disallowed(self, url: str) -> bool:
        robots = await self._fetcher.robots(urls.origin_of(url))
        return isinstance(robots, Robots) and robots.disallows_googlebot(url)

    async def disallowed(self, missed: Collection[str]) -> Disallowed | None:
        """One that is broken anyway is left out, as to allow it would change nothing."""
        missing = self.asked.intersection(missed)
        working = self.asked - (missing - self.refused)
        found = [url for url in sorted(working) if await self.is_disallowed(url)]
        if not found:
            return None
        return Disallowed(
            urls=tuple(map(shortened, found[:_MOST_NAMED])),
            total=len(found),
            any_loaded=not missing.issuperset(found),
            alone_missing=bool(missing) and missing.issubset(found),
        )
