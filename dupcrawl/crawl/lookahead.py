"""Requests the links of later waves while a wave waits for its slowest page.

The waves alone decide which URLs count. An answer that comes early is kept out of the store until a wave asks for its
URL, so the store holds the same as if nothing had been requested ahead.
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from scrapy.crawler import Crawler

from dupcrawl.audit.run import Run
from dupcrawl.crawl.items import PageItem
from dupcrawl.crawl.planners.bounds import LinkBounds, holds_back_nofollow
from dupcrawl.crawl.planners.found_urls import FoundUrls
from dupcrawl.crawl.sampling.sampler import Sampler
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import FoundBy
from dupcrawl.store.frontier import Pending, State
from dupcrawl.store.packing import pack, unpack
from dupcrawl.urls.actions import is_withheld

_REQUESTS_AT_ONCE = 8
"""The next wave's own requests queue behind these."""
_MOST_AHEAD = 2000
_MOST_BYTES = 64 * 2**20
_MOST_LEADS = 20_000
_SHARE_OF_A_LIMIT = 10
"""No more than a tenth of a limit is ever requested ahead, and so at risk of being requested in vain."""


class _Lead(NamedTuple):
    url: str
    found_by: FoundBy
    hops: int
    wave: int
    """The last wave that may ask for it. A page that is still to come may link to it from an earlier one."""


class Lookahead:
    store_page: Callable[[PageItem, bool], None]
    """Set by the pipeline that stores. With True, the answer had been in doubt."""

    def __init__(self, run: Run, is_on: bool) -> None:
        self._run, self._frontier, self.is_on = run, run.store.frontier, is_on
        self._found_urls = FoundUrls(run)
        self._fresh = set(run.store.read_times.reusable()) if is_on else set()
        limit = min(run.limits.link_pages, run.options.max_pages or run.limits.link_pages)
        self._allowance = limit // _SHARE_OF_A_LIMIT
        self._leads: deque[_Lead] = deque()
        self._known: set[str] = set()
        """The URLs among the leads and the requests."""
        self._requested: dict[PageId, _Lead] = {}
        """These are under way or answered, and no wave has asked for them yet."""
        self._awaited: set[PageId] = set()
        """These are under way, whether or not a wave has asked for them."""
        self._answers: dict[PageId, bytes] = {}
        self._bytes = 0
        self._with_the_watch: set[PageId] = set()
        self._bounds: LinkBounds | None = None
        self._sampler = Sampler(run)
        self._has_passed_over = False
        """Whether there are links that only the next wave can decide on."""

    @staticmethod
    def of(crawler: Crawler) -> "Lookahead":
        lookahead: Lookahead = crawler.spider.lookahead  # type: ignore[union-attr]
        return lookahead

    def note_arrival(self, item: PageItem) -> None:
        """Takes the page's links at once, as the outage watch may hold the page itself for a while."""
        page = item.pending
        if not self.is_on or not item.reading:
            return
        self._with_the_watch.add(page.page)
        if page.purpose.is_probe:
            return
        lead = self._requested.get(page.page)
        wave = 1 + (lead.wave if lead else self._run.record.wave)
        targets, links = self._found_urls.leads_of(page, item.reading)
        self._add(_Lead(url, how, page.hops + 1, wave) for url, how in targets)
        self._add(_Lead(url, how, 0, wave) for url, how in links)

    def release(self, item: PageItem, was_doubted: bool) -> None:
        """Stores a page that the outage watch has let go, or keeps it until a wave asks for it."""
        page = item.pending.page
        self._with_the_watch.discard(page)
        if not item.pending.is_ahead:
            self.store_page(item, was_doubted)
        elif pending := self._asked_for(page):
            item.pending = pending
            self.store_page(item, was_doubted)
        elif page in self._requested:
            self._answers[page] = pack(pickle.dumps((item, was_doubted)))
            self._bytes += len(self._answers[page])

    def note_dropped(self, page: PageId) -> bool:
        """For a page that was requested ahead, and that a user's pipeline drops. True if a wave has asked for it."""
        if self._asked_for(page):
            return True
        if page in self._requested:
            self._answers[page] = b""
        return False

    def begin_wave(self) -> None:
        """What the waves have now passed over was requested in vain."""
        self._bounds, self._sampler = None, Sampler(self._run)
        self._has_passed_over = self._frontier.has_any(State.AWAITS_SAMPLE)
        queued = {one.page for one in self._frontier.still_queued(list(self._requested)) if not one.purpose.is_probe}
        for page, lead in list(self._requested.items()):
            if page in queued or lead.wave <= self._run.record.wave:
                self._known.discard(self._requested.pop(page).url)
                if page not in queued:
                    self._allowance -= 1
                    self._bytes -= len(self._answers.pop(page, b""))

    def takes_care_of(self, pending: Pending) -> bool:
        """Whether a page of the wave needs no request. If its answer is here already, that is stored."""
        if pending.purpose.is_probe:
            return False
        if pending.page not in self._answers:
            return pending.page in self._awaited
        answer = self._answers.pop(pending.page)
        self._bytes -= len(answer)
        if answer:
            item, was_doubted = pickle.loads(unpack(answer))
            item.pending = pending
            self.store_page(item, was_doubted)
        else:
            self._frontier.set_state([pending.url], State.DROPPED)
            self._run.progress.advance()
        return True

    def next_pages(self) -> list[Pending]:
        pages: list[Pending] = []
        while self._leads and len(pages) < _REQUESTS_AT_ONCE:
            lead = self._leads[0]
            is_open = lead.wave > self._run.record.wave and self._frontier.is_undecided(lead.url)
            if is_open and not self._has_room():
                break
            self._leads.popleft()
            page = self._frontier.ahead(lead.url, lead.found_by, lead.hops) if is_open and self._fits(lead) else None
            if page is None or page.page in self._fresh:
                self._known.discard(lead.url)
                continue
            self._current_bounds().add(lead.url)
            self._sampler.add(lead.url)
            self._requested[page.page] = lead
            self._awaited.add(page.page)
            pages.append(page)
        return pages

    def waits_for_the_watch(self) -> bool:
        """Whether links wait for a wave that has all its answers, and ends once the outage watch has checked them."""
        if not (self._leads or self._has_passed_over):
            return False
        return all(one.page in self._with_the_watch for one in self._frontier.queued(0, len(self._with_the_watch) + 1))

    def give_up_the_unanswered(self) -> None:
        """Call this when nothing is under way. The watch has discarded those answers, to have them asked for again."""
        self._leads.extendleft(self._requested.pop(page) for page in self._awaited if page in self._requested)
        self._awaited.clear()
        self._with_the_watch.clear()
        self._bounds = None

    def _add(self, leads: Iterable[_Lead]) -> None:
        for lead in leads:
            is_held_back = lead.found_by is FoundBy.NOFOLLOW and holds_back_nofollow(self._run)
            if is_held_back or lead.url in self._known or len(self._leads) >= _MOST_LEADS:
                continue
            if self._frontier.is_undecided(lead.url):
                self._leads.append(lead)
                self._known.add(lead.url)

    def _asked_for(self, page: PageId) -> Pending | None:
        """Notes that the page has been answered, and returns it as the current wave has it."""
        self._awaited.discard(page)
        return next((one for one in self._frontier.still_queued([page]) if not one.purpose.is_probe), None)

    def _has_room(self) -> bool:
        """Where a limit leaves no room for all the links that are known, only a wave can choose among them."""
        if len(self._requested) >= min(_MOST_AHEAD, self._allowance) or self._bytes >= _MOST_BYTES:
            return False
        return self._current_bounds().has_room_for(len(self._leads))

    def _fits(self, lead: _Lead) -> bool:
        record = self._run.record
        if is_withheld(lead.url, record.is_logged_in):
            return False
        if not lead.found_by.is_link:
            return True
        if self._current_bounds().reached_by(lead.url, lead.wave - 1 - record.waves_without_depth):
            return False
        is_sure = self._sampler.is_sure_to_follow(lead.url)
        self._has_passed_over |= not is_sure
        return is_sure

    def _current_bounds(self) -> LinkBounds:
        if self._bounds is None:
            self._bounds = LinkBounds(self._run)
            for lead in self._requested.values():
                self._bounds.add(lead.url)
        return self._bounds
