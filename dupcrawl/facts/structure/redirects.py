"""Where each redirect leads."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page


class RedirectChain(NamedTuple):
    hops: tuple[str, ...]
    """Every URL after the first."""
    ends: bool


@dataclass(frozen=True)
class Redirects(Fact):
    chains: Mapping[PageId, RedirectChain]

    @classmethod
    def compute(cls, site: Site) -> Self:
        redirecting = site.pages.where(site.pages.columns["redirects"])
        steps = {page.url: (page.id, page.signals.redirect or "") for page in redirecting}
        return cls({page: _follow(url, steps, site.limits.max_redirects) for url, (page, _) in steps.items()})


def permanent_end(site: Site, page: Page) -> str | None:
    """Where its redirects end, if all of them are there to stay."""
    chain = site.get(Redirects).chains.get(page.id)
    if chain is None or not chain.ends:
        return None
    steps = (page, *map(site.pages.find, chain.hops[:-1]))
    return None if any(step and step.redirects_temporarily for step in steps) else chain.hops[-1]


def _follow(url: str, steps: Mapping[str, tuple[PageId, str]], limit: int) -> RedirectChain:
    seen = [url]
    while seen[-1] in steps:
        _, target = steps[seen[-1]]
        if target in seen or len(seen) > limit:
            return RedirectChain((*seen[1:], target), ends=False)
        seen.append(target)
    return RedirectChain(tuple(seen[1:]), ends=True)
