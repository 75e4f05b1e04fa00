"""The spider: reads the sitemaps, then feeds the scheduler from the store and yields an item for every URL."""

from collections.abc import AsyncIterator, Iterator
from typing import Any, Self

import scrapy.http
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.spiders import SitemapSpider
from twisted.python.failure import Failure

from dupcrawl.audit.opening import open_crawl
from dupcrawl.crawl import answers
from dupcrawl.crawl.discovery import Discovery
from dupcrawl.crawl.fetcher import IS_PAGE, OBEY_ROBOTS, OWN_REQUEST, SHUT_OUT, Fetcher
from dupcrawl.crawl.items import PageItem
from dupcrawl.crawl.planning import Planner
from dupcrawl.crawl.preview import PreviewHandler
from dupcrawl.crawl.session import Postponed, Session, is_hosted
from dupcrawl.model.page import FoundBy, ShutOut
from dupcrawl.model.response import Outcome, Response
from dupcrawl.render.setup import check_rendering, set_up_rendering
from dupcrawl.spiders.base import open_session
from dupcrawl.store.frontier import Pending, State

_PENDING = "dupcrawl_pending"
_REQUESTS_AT_ONCE = 200
"""The scheduler keeps requests in memory, so it is given only a few."""


class AuditSpider(SitemapSpider):
    """Finds a site's duplicate pages and canonical faults."""

    name = "audit"
    session: Session
    fetcher: Fetcher
    planner: Planner
    _last_id: int | None = None
    """Of the last URL handed to the scheduler in this wave; None when the wave has no more."""

    @classmethod
    def from_crawler(cls, crawler: Crawler, /, *args: Any, **arguments: Any) -> Self:  # type: ignore[override]
        spider = super().from_crawler(crawler, **{name: arguments[name] for name in ("_job",) if name in arguments})
        check_rendering(arguments, crawler.settings)
        spider.session = open_session(crawler, arguments, lambda limits: open_crawl(arguments, limits))
        job = spider.session.job
        if is_hosted(arguments) and "fail_on" not in job.options.model_fields_set:
            job.options = job.options.model_copy(update={"fail_on": "never"})
        spider.fetcher, spider.planner = Fetcher(crawler, spider.session), Planner(job)
        # The store is the frontier. Scrapy's own disk queue would only repeat its requests.
        crawler.settings.set("JOBDIR", None, "cmdline")
        if job.options.fetch_from:
            crawler.settings["DOWNLOAD_HANDLERS"].update(dict.fromkeys(("http", "https"), PreviewHandler), "cmdline")
        set_up_rendering(crawler, spider.session)
        crawler.signals.connect(spider._schedule_more, signals.scheduler_empty)
        crawler.signals.connect(spider._start_next_wave, signals.spider_idle)
        return spider

    async def start(self) -> AsyncIterator[Any]:
        job = self.session.job
        try:
            if not job.run.listed:
                self.planner.choose_listed(await Discovery(job, self.fetcher).run())
                self.planner.next_wave()
            self._begin_wave()
            for request in self._next_requests():
                yield request
        except Postponed:
            pass
        except Exception as error:
            self.session.fail(error)

    def parse(self, response: scrapy.http.Response, **_: Any) -> Iterator[PageItem | Request]:
        pending: Pending = response.meta[_PENDING]
        headers = answers.kept_headers(response, bool(self.session.job.options.fetch_from))
        if response.status != 304 or pending.stored_headers is None:
            yield _item(answers.from_response(pending.url, response, headers), response.meta)
        elif answers.same_signals(pending.stored_headers, headers):
            yield self._stored_item(pending.url, response.meta)
        else:
            yield self._request(pending._replace(stored_headers=None))

    def failed(self, failure: Failure) -> Iterator[PageItem]:
        request: Request = failure.request  # type: ignore[attr-defined]
        assert failure.value is not None
        if not isinstance(failure.value, Postponed):
            yield _item(answers.from_error(request.meta[_PENDING].url, request, failure.value), request.meta)

    def _stored_item(self, url: str, meta: dict[str, Any]) -> PageItem:
        job = self.session.job
        self.crawler.stats.inc_value("dupcrawl/pages_unchanged")
        reading = job.store.pages.signals_and_links(url, job.recipe_key)
        if reading and reading.signals.outcome is not Outcome.UNREADABLE:
            item = _item(Response(url), meta)
            item.reading, item.is_unchanged = reading, True
            return item
        stored = job.store.pages.response(url)
        assert stored, "its headers came from the store"
        return _item(stored, meta)

    def _request(self, pending: Pending) -> Request:
        meta = {**OWN_REQUEST, _PENDING: pending, IS_PAGE: True, OBEY_ROBOTS: True}
        meta[answers.SIZE_LIMIT] = self._max_size
        if pending.found_by is FoundBy.PROBE:
            meta["dont_retry"] = True
        headers = answers.conditions(pending.stored_headers)
        return Request(pending.url, self.parse, errback=self.failed, headers=headers, meta=meta, dont_filter=True)

    def _next_requests(self) -> list[Request]:
        if self._last_id is None or self.session.is_stopping:
            return []
        queued = self.session.job.store.frontier.queued(self._last_id, _REQUESTS_AT_ONCE)
        self._last_id = queued[-1].id if queued else None
        return list(map(self._request, queued))

    def _begin_wave(self) -> None:
        job = self.session.job
        self._last_id = 0
        done = job.store.frontier.count(State.DONE)
        job.progress.stage("Crawling", done + job.store.frontier.count(State.QUEUED))
        job.progress.advance(done)

    def _schedule_more(self) -> None:
        for request in self._next_requests():
            self.crawler.engine.crawl(request)

    def _start_next_wave(self) -> None:
        if self.session.is_stopping or not self.session.job.run.listed:
            return
        try:
            # URLs that are still queued were lost on their way, and asking again would never end.
            if self.session.job.store.frontier.count(State.QUEUED) or not self.planner.next_wave():
                return
            self._begin_wave()
            self._schedule_more()
        except Exception as error:
            self.session.fail(error)
        raise DontCloseSpider


def _item(response: Response, meta: dict[str, Any]) -> PageItem:
    return PageItem(response, meta[_PENDING].hops, meta.get(SHUT_OUT, ShutOut.NOBODY))
