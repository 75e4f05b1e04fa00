"""Slows a host down when it answers 429 or 503, and speeds it up again when it does not."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.asyncio import create_looping_call

from dupcrawl.crawl.session import Postponed, Session
from dupcrawl.crawl.throttling import asks_to_wait, is_challenge, retry_after

_FIRST_DELAY = 0.2
_LONGEST_DELAY = 5.0
_LONGEST_DELAY_FOR_503 = 1.0
_RECOVERY = 0.8
"""Each good answer shrinks the delay by this factor."""
_PAUSES_TO_GIVE_UP = 10
_URLS_TO_GIVE_UP = 3
_TICK = 0.1


@dataclass
class _Pace:
    usual_delay: float | None = None
    slowed_at: float = 0
    pauses: int = 0
    """Since the last good answer, as is the next."""
    refused: set[str] = field(default_factory=set)


class Throttle:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._session = crawler, Session.of(crawler)
        self._paces: defaultdict[str, _Pace] = defaultdict(_Pace)
        self._ticker = create_looping_call(self._release_if_stopping)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        throttle = cls(crawler)
        # This signal comes before the downloader sends the next queued request; a middleware would be too late.
        crawler.signals.connect(throttle._on_response, signals.response_downloaded)
        crawler.signals.connect(throttle._start, signals.spider_opened)
        crawler.signals.connect(throttle._stop, signals.spider_closed)
        return throttle

    def _start(self) -> None:
        self._ticker.start(_TICK)

    def _stop(self) -> None:
        if self._ticker.running:
            self._ticker.stop()

    def _on_response(self, response: Response, request: Request) -> None:
        key = request.meta["download_slot"]
        if response.status in (429, 503) and not is_challenge(response):
            self._slow_down(key, response, request)
        elif key in self._paces:
            self._speed_up(key)

    def _slow_down(self, key: str, response: Response, request: Request) -> None:
        slot, pace, now = self._crawler.engine.downloader.slots[key], self._paces[key], time.monotonic()
        is_asked = asks_to_wait(response)
        if not is_asked and request.meta.get("retry_times"):
            return
        pace.usual_delay = slot.delay if pace.usual_delay is None else pace.usual_delay
        # Requests that were under way when the host was last slowed tell nothing new.
        if now - request.meta.get("download_latency", 0) >= pace.slowed_at:
            longest = _LONGEST_DELAY if is_asked else _LONGEST_DELAY_FOR_503
            slot.delay = max(slot.delay, min(longest, max(_FIRST_DELAY, slot.delay * 2)))
            pace.slowed_at, pace.pauses = now, pace.pauses + is_asked
            self._crawler.stats.inc_value("dupcrawl/slowdowns")
        slot.lastseen = max(slot.lastseen, now + min(retry_after(response), self._session.job.limits.max_retry_after))
        pace.refused.add(request.url)
        if pace.pauses >= _PAUSES_TO_GIVE_UP and len(pace.refused) >= _URLS_TO_GIVE_UP:
            self._session.cut(f"{key} keeps answering HTTP {response.status}")

    def _speed_up(self, key: str) -> None:
        slot, pace = self._crawler.engine.downloader.slots[key], self._paces[key]
        pace.pauses = 0
        pace.refused.clear()
        # The delay must outlast a Retry-After pause: a slot without one does not wait at all.
        if pace.usual_delay is not None and slot.lastseen <= time.monotonic():
            slot.delay *= _RECOVERY
            if slot.delay < pace.usual_delay + _FIRST_DELAY / 20:
                slot.delay = pace.usual_delay
                del self._paces[key]

    def _release_if_stopping(self) -> None:
        """Scrapy waits for queued requests before it closes, however long their host is paused."""
        if self._session.is_stopping:
            for slot in self._crawler.engine.downloader.slots.values():
                while slot.queue:
                    slot.queue.popleft()[1].errback(Postponed())
