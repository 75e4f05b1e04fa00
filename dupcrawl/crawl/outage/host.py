"""The watch over one origin: holds its answers, checks that it is up, and waits for it when it is not."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count

from scrapy import Request
from scrapy.crawler import Crawler

from dupcrawl import urls
from dupcrawl.crawl import compat
from dupcrawl.crawl.http.fetcher import IS_PAGE, Fetcher
from dupcrawl.crawl.items import PageItem
from dupcrawl.crawl.outage.holding import Held, Holding, alike, is_sound, is_suspect
from dupcrawl.crawl.outage.known_good import KnownGood, KnownGoodUrls
from dupcrawl.crawl.outage.symptoms import Health, Symptom
from dupcrawl.crawl.running import Postponed, run_of
from dupcrawl.messages import crawling as say
from dupcrawl.model.ids import PageId
from dupcrawl.model.response import Outcome

Release = Callable[[PageItem, bool], None]
"""Stores a page. With True, the answer had been in doubt."""

_FIRST_ALARM = 5
_LAST_ALARM = 80
"""Failures in a row. After each false alarm it takes twice as many, up to this."""
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 8.0
_FIRST_ROUND = 30.0
"""Within this many seconds each known good page gets its turn, however short the wait is set."""
_SHORTEST_TIMEOUT = 5.0
_MOST_LOOKS = 3
_MOST_OUTAGES_FOR_A_PAGE = 3
_TOO_MANY_TO_VOUCH_FOR = 20
_TICK = 0.05


class HostWatch:
    def __init__(self, crawler: Crawler, fetcher: Fetcher, origin: str, release: Release) -> None:
        self._crawler, self._run, self._origin, self._release = crawler, run_of(crawler), origin, release
        self.known_good = KnownGoodUrls(self._run, fetcher, origin)
        self.has_repeats = False
        """Whether it has left pages queued that are to be asked for again."""
        self._holding = Holding()
        self._in_check: list[Held] = []
        self._checking: asyncio.Task[None] | None = None
        self._is_halted = self._is_down = False
        self._failures, self._alarm = 0, _FIRST_ALARM
        self._earlier_symptoms: dict[PageId, list[Symptom]] = {}
        self._outages: Counter[PageId] = Counter()

    def admit(self, held: Held) -> None:
        if self._is_down:
            self._lose([held])
        elif sound := self._holding.add(held):
            self._keep([sound], was_doubted=False)
        if self._holding.is_full:
            self._begin_check()

    def note_attempt(self, has_failed: bool) -> None:
        """Retries go to the back of the queue, so an outage shows here long before its pages are given up."""
        self._failures = self._failures + 1 if has_failed else 0
        if self._failures >= self._alarm and not self._is_halted:
            self._alarm = min(2 * self._alarm, _LAST_ALARM)
            self._halt()
            self._begin_check()

    def had_its_retries(self, page: PageId) -> bool:
        return page in self._earlier_symptoms

    async def let_pass(self) -> None:
        while self._is_halted or (self._checking and self._holding.is_full):
            await self._sleep(_TICK)

    def settle(self) -> bool:
        """Whether a check is under way. One is begun if any answer is still held."""
        if self._holding:
            self._begin_check()
        return self._checking is not None

    async def wait_until_up(self) -> None:
        """Raises Postponed if it stays down."""
        self._begin_check()
        while self._checking:
            await self._sleep(_TICK)
        if self._run.stop.is_due:
            raise Postponed

    def close(self) -> None:
        """Nothing can be checked any more, so what is suspect stays queued."""
        if self._checking:
            self._checking.cancel()
        for group in alike([*self._in_check, *self._holding.take_all()]):
            if not is_suspect(group):
                self._keep(group, was_doubted=not is_sound(group[0], len(group)))
        self._in_check = []

    def _begin_check(self) -> None:
        if self._checking is None and not self._run.stop.is_due:
            self._checking = asyncio.ensure_future(self._check())

    async def _check(self) -> None:
        try:
            self._in_check = self._holding.take_all()
            groups = alike(self._in_check)
            for group in groups:
                if not is_suspect(group):
                    self._add_known_good(group[0])
            if await self._was_up({group[0].symptom for group in groups if is_suspect(group)}):
                passed = await asyncio.gather(*map(self._has_passed, groups))
                for group, has_passed in zip(groups, passed, strict=True):
                    self._conclude(group, has_passed)
            self._in_check = []
        except Postponed:
            pass
        except Exception as error:
            self._run.fail(error)
        finally:
            self._checking, self._is_halted, self._failures = None, False, 0
            compat.wake_engine(self._crawler)

    async def _was_up(self, suspect: set[Symptom]) -> bool:
        """False after an outage that is over. One that lasts cuts the run, and raises Postponed."""
        began, pause, known_good = time.monotonic(), _FIRST_PAUSE, self.known_good
        deadline, timeout = began + self._run.limits.outage_wait, None
        for turn in count():
            if await known_good.ask(turn, suspect, timeout):
                break
            self._halt()
            next_try = max(time.monotonic(), compat.paused_until(self._crawler, self._origin))
            if turn + 1 < len(known_good) and next_try < max(deadline, began + _FIRST_ROUND):
                continue
            self._is_down = True
            self._lose([*self._in_check, *self._holding.take_all()])
            self._in_check = []
            if next_try >= deadline:
                self._run.stop.cut(say.went_down(known_good.evidence), "outage")
            await self._sleep(min(pause, deadline - time.monotonic()))
            pause = min(2 * pause, _LONGEST_PAUSE)
            timeout = max(_SHORTEST_TIMEOUT, deadline - time.monotonic())
        was_down, self._is_down = self._is_down, False
        if was_down:
            self._crawler.stats.inc_value("dupcrawl/outages")
            self._run.record.note(say.was_down(self._origin))
        return not was_down

    async def _has_passed(self, group: list[Held]) -> bool:
        """Whether answers that look alike may stem from an outage that was over before the check."""
        symptom = group[0].symptom
        if not is_suspect(group):
            return False
        is_one_page = symptom.outcome is Outcome.PAGE and len(group) >= _TOO_MANY_TO_VOUCH_FOR
        if symptom.health is Health.BAD or (is_one_page and not self.known_good.has_a_full_page):
            return True
        return await self.known_good.ask_again(KnownGood.of(group[len(group) // 2])) != symptom

    def _conclude(self, group: list[Held], is_to_be_repeated: bool) -> None:
        for held in group:
            earlier = self._earlier_symptoms.get(held.item.pending.page, [])
            if is_to_be_repeated and held.symptom not in earlier and len(earlier) + 1 < _MOST_LOOKS:
                self._earlier_symptoms[held.item.pending.page] = [*earlier, held.symptom]
                self.has_repeats = True
            else:
                self._keep([held], was_doubted=not is_sound(held, len(group)))

    def _keep(self, answers: Iterable[Held], was_doubted: bool) -> None:
        for held in answers:
            self._earlier_symptoms.pop(held.item.pending.page, None)
            if not was_doubted:
                self._add_known_good(held)
            self._release(held.item, was_doubted)

    def _add_known_good(self, held: Held) -> None:
        if not held.item.pending.purpose.is_probe:
            self.known_good.add(KnownGood.of(held), held.item.seconds)

    def _lose(self, answers: Iterable[Held]) -> None:
        self.has_repeats = True
        for item, _ in answers:
            self._outages[item.pending.page] += 1
            # To ask for it may be what brings the site down.
            if self._outages[item.pending.page] >= _MOST_OUTAGES_FOR_A_PAGE:
                self._run.stop.cut(say.keeps_going_down(self.known_good.evidence), "outage")

    def _halt(self) -> None:
        """No more pages are sent for now, so the known need not queue behind them."""
        self._is_halted = True
        if compat.fail_waiting_requests(self._crawler, Postponed, self._is_page_of_this_origin):
            self.has_repeats = True

    def _is_page_of_this_origin(self, request: Request) -> bool:
        return is_for_a_row(request) and urls.origin_of(request.url) == self._origin

    async def _sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while not self._run.stop.is_due:
            if time.monotonic() >= until:
                return
            await asyncio.sleep(_TICK)
        raise Postponed


def is_for_a_row(request: Request) -> bool:
    """Sent by the spider's waves, and not for discovery, a check or a browser."""
    return bool(request.meta.get(IS_PAGE) and request.callback)
