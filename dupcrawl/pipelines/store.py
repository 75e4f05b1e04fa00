"""Stores each page together with the URLs that it leads to, so that a crash loses neither without the other."""

import asyncio
from typing import NoReturn

from scrapy import signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from dupcrawl.crawl.items import PageItem, Stored
from dupcrawl.crawl.planning import PROBE_PATH
from dupcrawl.pipelines.base import SessionPipeline

_COMMIT_SECONDS = 0.25


class StorePipeline(SessionPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._next_commit: asyncio.TimerHandle | None = None
        crawler.signals.connect(self._on_lost_page, signals.item_error)
        crawler.signals.connect(self._on_lost_page, signals.spider_error)

    def process_item(self, item: PageItem) -> NoReturn:
        if not self.session.failure:
            self._store(item)
            self._next_commit = self._next_commit or asyncio.get_running_loop().call_later(
                _COMMIT_SECONDS, self._commit
            )
        raise Stored("stored for the audit")

    def _store(self, item: PageItem) -> None:
        job, url = self.job, item.response.url
        assert item.reading, "BoilerplatePipeline comes first"
        if not item.is_unchanged:
            job.store.pages.put_response(item.response, item.html_hash)
            job.store.pages.put_reading(url, job.recipe_key, item.reading)
            job.store.pages.put_content(url, item.content)
        if not url.endswith(PROBE_PATH):
            self.crawler.spider.planner.note_found(url, item.reading, item.hops)  # type: ignore[union-attr]
            self.crawler.stats.inc_value("dupcrawl/pages_stored")
            job.progress.advance()
        job.store.frontier.mark_done(url, item.shut_out)

    def _commit(self) -> None:
        self._next_commit = None
        # From the moment that the pipelines close, the store belongs to the analysis.
        if not self.session.is_analysing and not self.session.failure:
            try:
                self.job.store.commit()
            except Exception as error:
                self.session.fail(error)

    def _on_lost_page(self, failure: Failure) -> None:
        assert failure.value is not None
        self.session.fail(failure.value)
