"""The traffic figures of each page, with those of the URLs that end at it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.destinations import Destinations
from dupcrawl.facts.structure.traffic import Traffic


@dataclass(frozen=True)
class Clicks(Fact):
    """By URL. One that redirects or is canonicalised keeps its own figure, which also counts at its end."""

    clicks: Mapping[str, int]
    impressions: Mapping[str, int]
    _end_of: Mapping[str, str]

    @classmethod
    def compute(cls, site: Site) -> Self:
        own = site.get(Traffic)
        ends = {url: _end_of(url, site) for url in (*own.clicks, *own.impressions)}
        ends = {url: end for url, end in ends.items() if end != url}
        clicks, impressions = Counter(own.clicks), Counter(own.impressions)
        for credited, figures in ((clicks, own.clicks), (impressions, own.impressions)):
            for url in ends.keys() & figures.keys():
                credited[ends[url]] += figures[url]
        return cls(clicks, impressions, ends)

    def of(self, url: str) -> int:
        return self.clicks.get(url, 0)

    def total(self, addresses: Iterable[str]) -> int:
        """Each click is counted once."""
        with_clicks = {url for url in addresses if url in self.clicks}
        return sum(self.clicks[url] for url in with_clicks if self._end_of.get(url) not in with_clicks)


def _end_of(url: str, site: Site) -> str:
    page = site.pages.find(url)
    # Analytics tools drop the slash at the end of a path, and the site need not answer without it.
    if page and page.is_gone and f"{url}/" in site.pages:
        url = f"{url}/"
    return site.get(Destinations).end_of(url)
