"""The spider behind `distribute`. It reads the sitemaps and sends the probes; Scrapyd's jobs fetch the pages."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider

from dupcrawl.audit.opening import open_crawl
from dupcrawl.audit.run import Run
from dupcrawl.config.inputs import Inputs
from dupcrawl.config.limits import Limits
from dupcrawl.crawl import compat
from dupcrawl.crawl.distributed.dispatcher import Dispatcher
from dupcrawl.crawl.distributed.scrapyd import Scrapyd
from dupcrawl.crawl.distributed.shards import Shards, Terms
from dupcrawl.crawl.signals import crawl_ended
from dupcrawl.model.work import Progress
from dupcrawl.spiders.audit import AuditSpider
from dupcrawl.store.frontier import Pending


class CoordinatorSpider(AuditSpider):
    name = ""
    """Which keeps it out of the project's list of spiders, as only its command can start it."""
    _may_look_ahead = False
    _dispatcher: Dispatcher
    _fetching: asyncio.Future[None] | None = None

    @classmethod
    def from_crawler(  # type: ignore[override]
        cls, crawler: Crawler, servers: Sequence[Scrapyd], terms: Terms, notes: Sequence[str], /, **given: Any
    ) -> Self:
        spider = super().from_crawler(crawler, AuditSpider.name, **given)
        run = spider.run
        for note in notes:
            run.record.note(note)
        spider._dispatcher = Dispatcher(run, servers, Shards(run, spider.fetcher, spider.watch, terms), terms.sharers)
        crawler.signals.connect(spider._stop_fetching, crawl_ended)
        return spider

    @staticmethod
    def _open(arguments: Mapping[str, Any], inputs: Inputs, limits: Limits, progress: Progress) -> Run:
        return open_crawl(arguments, limits, inputs, progress, resumes_unasked=True)

    def queued_pages(self, after: int, most: int) -> list[Pending]:
        return self.run.store.frontier.queued(after, most, are_probes=True)

    def _start_next_wave(self) -> None:
        run = self.run
        if self._fetching is None:
            if run.stop.is_due or not run.record.listed or not run.store.frontier.queued(0, 1, are_probes=False):
                return super()._start_next_wave()
            if not self.watch.settle():
                self._fetching = asyncio.ensure_future(self._fetch_wave())
        raise DontCloseSpider

    async def _fetch_wave(self) -> None:
        try:
            await self._dispatcher.fetch_wave()
        except Exception as error:
            self.run.fail(error)
        self._fetching = None
        compat.wake_engine(self.crawler)

    def _stop_fetching(self) -> None:
        if self._fetching:
            self._fetching.cancel()
        self._dispatcher.cancel_jobs()
