"""Where a URL leads: on the site today, and once the list and the plan are deployed."""

from collections.abc import Mapping
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirect_list import page_at
from dupcrawl.model.decisions import Action, Decision
from dupcrawl.model.page import FoundBy, Page
from dupcrawl.model.response import Outcome

_SAY_NOTHING = (Outcome.BOT_CHALLENGE, Outcome.STAND_IN)


class FirstHop(NamedTuple):
    target: str
    is_permanent: bool


class Routes:
    def __init__(self, site: Site, decided: Mapping[str, Decision]) -> None:
        self._site, self._decided = site, decided
        self._steps: dict[str, str] = {}
        self._ends: dict[str, str | None] = {}

    def answer(self, url: str) -> Page | None:
        return page_at(self._site, url)

    def is_dead(self, url: str) -> bool:
        page = self.answer(url)
        return page is not None and (page.is_gone or page.outcome is Outcome.SOFT_404)

    def is_vacant(self, url: str) -> bool:
        """A single-page app answers every URL with its shell, also one that nothing leads to."""
        page = self.answer(url)
        is_stray_shell = page and page.outcome is Outcome.NEEDS_JAVASCRIPT and page.found_by is FoundBy.HISTORY
        return bool(is_stray_shell) or self.is_dead(url)

    def is_served(self, url: str) -> bool:
        page = self.answer(url)
        if page is None or page.status != 200 or page.signals.redirect:
            return False
        return page.outcome not in _SAY_NOTHING and not self.is_vacant(url)

    def way_today(self, url: str) -> list[Page]:
        """The redirects that a visitor of the URL passes."""
        way: list[Page] = []
        while (page := self.answer(url)) and page.signals.redirect and len(way) <= self._site.limits.max_redirects:
            way.append(page)
            url = page.signals.redirect
        return way

    def first_hop(self, url: str, *wanted: str) -> FirstHop | None:
        """Hosts put right the scheme, the `www` or the slash before they look at any rule, so those hops are passed."""
        hop = None
        for page in self.way_today(url):
            sent = page.signals.redirect or ""
            is_permanent = not page.redirects_temporarily and (hop is None or hop.is_permanent)
            hop = FirstHop(sent if sent in wanted else urls.without_tracking(sent), is_permanent)
            if hop.target in wanted or urls.address_of(hop.target) != urls.address_of(url):
                break
        return hop

    def deploy(self, steps: Mapping[str, str]) -> None:
        """Adds redirects of the list. They come before the plan's and the site's own."""
        self._steps |= steps
        self._ends.clear()

    def end_of(self, url: str) -> str | None:
        """Where it leads once all is deployed. None if that is a loop."""
        way: dict[str, None] = {}
        while url not in self._ends and url not in way and (step := self._step(url)):
            way[url] = None
            url = step
        end = None if url in way else self._ends.get(url, url)
        self._ends |= dict.fromkeys(way, end)
        return end

    def _step(self, url: str) -> str | None:
        if url in self._steps:
            return self._steps[url]
        decision = self._decided.get(url)
        if decision and decision.action is Action.REDIRECT:
            return decision.target
        page = self.answer(url)
        return page.signals.redirect if page and not page.redirects_temporarily else None
