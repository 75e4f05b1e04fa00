"""Slows a host down when it answers 429 or 503, and speeds it up again when it does not."""

import time
from dataclasses import dataclass, field
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.asyncio import create_looping_call

from dupcrawl.crawl.compat import Pace, fail_waiting_requests, keep_to_concurrency
from dupcrawl.crawl.http.fetcher import IS_VARIANT
from dupcrawl.crawl.http.throttling import asks_to_wait, is_challenge, retry_after
from dupcrawl.crawl.running import Postponed, run_of
from dupcrawl.messages import crawling as say

_FIRST_DELAY = 0.2
_LONGEST_DELAY = 5.0
_LONGEST_DELAY_FOR_503 = 1.0
_RECOVERY = 0.8
"""Each good answer shrinks the delay by this factor."""
_PAUSES_TO_GIVE_UP = 10
_URLS_TO_GIVE_UP = 3
_TICK = 0.1


@dataclass
class _Slowdown:
    usual_delay: float
    slowed_at: float = 0
    pauses: int = 0
    """Since the last good answer, as is the next."""
    refused: set[str] = field(default_factory=set)


class Throttle:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._run = crawler, run_of(crawler)
        self._slowdowns: dict[str, _Slowdown] = {}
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
        keep_to_concurrency(self._crawler)
        self._ticker.start(_TICK)

    def _stop(self) -> None:
        if self._ticker.running:
            self._ticker.stop()

    def _on_response(self, response: Response, request: Request) -> None:
        # Probes come last and are few. To wait for them, or to give up over them, would cost the verdict.
        if IS_VARIANT in request.meta:
            return
        pace = Pace(self._crawler, request)
        if response.status in (429, 503) and not is_challenge(response):
            self._slow_down(pace, response, request)
        elif pace.host in self._slowdowns:
            self._speed_up(pace)

    def _slow_down(self, pace: Pace, response: Response, request: Request) -> None:
        is_asked, now = asks_to_wait(response), time.monotonic()
        if not is_asked and request.meta.get("retry_times"):
            return
        slowdown = self._slowdowns.setdefault(pace.host, _Slowdown(pace.delay))
        # Requests that were under way when the host was last slowed tell nothing new.
        if now - request.meta.get("download_latency", 0) >= slowdown.slowed_at:
            longest = _LONGEST_DELAY if is_asked else _LONGEST_DELAY_FOR_503
            pace.delay = max(pace.delay, min(longest, max(_FIRST_DELAY, pace.delay * 2)))
            slowdown.slowed_at = now
            if is_asked:
                slowdown.pauses += 1
            self._crawler.stats.inc_value("dupcrawl/slowdowns")
        pace.paused_until = max(pace.paused_until, now + self._pause_for(response))
        slowdown.refused.add(request.url)
        if slowdown.pauses >= _PAUSES_TO_GIVE_UP and len(slowdown.refused) >= _URLS_TO_GIVE_UP:
            self._run.stop.cut(say.keeps_refusing(pace.host, response.status))

    def _pause_for(self, response: Response) -> float:
        limits, asked = self._run.limits, retry_after(response)
        if asked <= limits.max_retry_after:
            return asked
        # The site is down for longer than anyone will wait.
        return min(limits.max_retry_after, limits.outage_wait) if response.status == 503 else limits.max_retry_after

    def _speed_up(self, pace: Pace) -> None:
        slowdown = self._slowdowns[pace.host]
        slowdown.pauses = 0
        slowdown.refused.clear()
        # The delay must outlast a Retry-After pause: a host without one is not waited for at all.
        if pace.paused_until <= time.monotonic():
            pace.delay *= _RECOVERY
            if pace.delay < slowdown.usual_delay + _FIRST_DELAY / 20:
                pace.delay = slowdown.usual_delay
                del self._slowdowns[pace.host]

    def _release_if_stopping(self) -> None:
        """Scrapy waits for queued requests before it closes, however long their host is paused."""
        if self._run.stop.is_due:
            fail_waiting_requests(self._crawler, Postponed, lambda _request: True)
