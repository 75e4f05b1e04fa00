"""Notes the URLs that a page leads to, for the planners of the next wave."""

from functools import cached_property

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.model.page import FoundBy
from dupcrawl.model.pdfs import is_pdf_link
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import PageLinks, Reading
from dupcrawl.store.frontier import Pending, State

_REMEMBERED_LINKS = 200_000

Found = list[tuple[str, FoundBy]]


class FoundUrls:
    def __init__(self, run: Run) -> None:
        self._run, self._frontier = run, run.store.frontier
        # Every page has the menu's links, and the store need not hear of them again.
        self._known_links: set[tuple[str, FoundBy]] = set()

    def note(self, page: Pending, reading: Reading) -> None:
        targets, links = self.leads_of(page, reading)
        if targets:
            self._frontier.add_found(targets, page.hops + 1)
        if links:
            self._frontier.add_found(links, hops=0)

    def leads_of(self, page: Pending, reading: Reading) -> tuple[Found, Found]:
        """The URLs that it declares, and those of its links that no earlier page had."""
        scope, signals = self._run.scope, reading.signals
        targets = [(signals.canonical, FoundBy.CANONICAL), (signals.redirect, FoundBy.REDIRECT)]
        targets += [(alternate.url, FoundBy.HREFLANG) for alternate in signals.alternates]
        wanted = [(target, how) for target, how in targets if target and target != page.url and target in scope]
        # A page that has left the site brings nothing back into it.
        has_left = page.found_by is FoundBy.HISTORY
        if has_left:
            wanted = [(target, FoundBy.HISTORY) for target, how in wanted if how is not FoundBy.HREFLANG]
        elif amp := self._amp_view(page, signals):
            wanted.append((amp, FoundBy.AMP))
        if page.hops >= self._run.limits.max_redirects:
            wanted = []
        if self._run.options.follow_links and not has_left:
            return wanted, self._new_links(page.url, reading.links)
        if self._run.options.pdf and not has_left:
            # Few sitemaps list PDFs.
            pdfs = PageLinks(*(tuple(filter(is_pdf_link, found)) for found in reading.links))
            return wanted, self._new_links(page.url, pdfs)
        return wanted, []

    def _amp_view(self, page: Pending, signals: Signals) -> str | None:
        """A template may add /amp/ to any URL, so what a page's variant or an AMP view names is not requested."""
        url, scope = signals.amp, self._run.scope
        is_the_original = signals.canonical in (None, page.url) and page.found_by is not FoundBy.AMP
        if url and url != page.url and is_the_original and url in scope and scope.select(url) == url:
            return url
        return None

    def _new_links(self, source: str, of_page: PageLinks) -> Found:
        scope = self._run.scope
        ways = ((of_page.followed, FoundBy.LINK), (of_page.nofollow, FoundBy.NOFOLLOW))
        links = [(url, how) for found, how in ways for url in found if (url, how) not in self._known_links]
        links = [link for link in links if link[0] != source]
        if len(self._known_links) > _REMEMBERED_LINKS:
            self._known_links.clear()
        self._known_links.update(links)
        selected = ((scope.select(url), how) for url, how in links if url in scope and self._is_answered_truly(url))
        return [(url, how) for url, how in selected if url]

    def _is_answered_truly(self, link: str) -> bool:
        """A preview answers for every scheme and `www` alike, where the public site would redirect."""
        return not self._run.options.fetch_from or urls.origin_of(link) in self._public_origins

    @cached_property
    def _public_origins(self) -> set[str]:
        listed = (entry.url for state in (State.QUEUED, State.DONE) for entry in self._frontier.listed(state))
        return set(map(urls.origin_of, (self._run.record.start_url, *listed)))
