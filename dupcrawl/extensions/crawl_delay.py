"""Keeps to the Crawl-delay in a host's robots.txt."""

from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from dupcrawl import urls
from dupcrawl.audit.run import Verb
from dupcrawl.crawl.compat import Pace
from dupcrawl.crawl.http.fetcher import Fetcher
from dupcrawl.crawl.running import run_of
from dupcrawl.messages import crawling as say


class CrawlDelay:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._run = crawler, run_of(crawler)
        self._agent = crawler.settings["ROBOTSTXT_USER_AGENT"]
        self._delays: dict[str, float] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        run = run_of(crawler)
        # A preview's robots.txt speaks for the public server, which is not asked.
        is_live = run.verb is Verb.CRAWL and not run.options.fetch_from
        if not (is_live and run.limits.max_crawl_delay and crawler.settings.getbool("ROBOTSTXT_OBEY")):
            raise NotConfigured
        extension = cls(crawler)
        # Scrapy forgets an idle host's pace, and AutoThrottle changes it with every answer.
        crawler.signals.connect(extension._keep_pace, signals.request_reached_downloader)
        crawler.signals.connect(extension._keep_pace, signals.request_left_downloader)
        return extension

    def _keep_pace(self, request: Request) -> None:
        origin = urls.origin_of(request.url)
        if origin not in self._delays:
            robots = Fetcher.of(self._crawler).known_robots(origin)
            if robots is None:
                return
            self._delays[origin] = self._granted(origin, robots.crawl_delay(self._agent) or 0)
        if self._delays[origin]:
            Pace(self._crawler, request).keep_at_least(self._delays[origin] * self._run.sharers)

    def _granted(self, origin: str, asked: float) -> float:
        granted = min(asked, self._run.limits.max_crawl_delay)
        if granted:
            self._run.record.note(say.crawl_delay(origin, asked, granted))
        return granted
