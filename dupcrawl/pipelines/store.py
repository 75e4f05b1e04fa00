"""Stores each page together with the URLs that it leads to, so that a crash loses neither without the other."""

import asyncio
from typing import Any, NoReturn

from scrapy import signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from dupcrawl.audit.run import Verb
from dupcrawl.crawl.items import PageItem, Stored, Unfinished
from dupcrawl.crawl.lookahead import Lookahead
from dupcrawl.crawl.outage.watch import Watch
from dupcrawl.crawl.planners.found_urls import FoundUrls
from dupcrawl.pipelines.base import OwnPipeline
from dupcrawl.store.frontier import State

_COMMIT_SECONDS = 0.25


class StorePipeline(OwnPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._found_urls = FoundUrls(self.run)
        self._next_commit: asyncio.TimerHandle | None = None
        self._watch = Watch.of(crawler) if self.run.verb is Verb.CRAWL else None
        if self._watch:
            self._lookahead = Lookahead.of(crawler)
            self._watch.release, self._lookahead.store_page = self._lookahead.release, self._store
        crawler.signals.connect(self._on_dropped, signals.item_dropped)
        crawler.signals.connect(self._on_lost_page, signals.item_error)
        crawler.signals.connect(self._on_lost_page, signals.spider_error)

    def process_item(self, item: PageItem) -> NoReturn:
        assert self._watch, "only a crawl has pages"
        self._lookahead.note_arrival(item)
        self._watch.admit(item)
        raise Stored("stored for the audit")

    def close_spider(self) -> None:
        """From here on the store belongs to the analysis."""
        if self._watch:
            self._watch.close()
        if self._next_commit:
            self._next_commit.cancel()

    def _store(self, item: PageItem, was_doubted: bool) -> None:
        run, page = self.run, item.pending.page
        assert item.reading
        if run.stop.failure:
            return
        keys = item.reading.blocks.keys if item.response.status == 200 else b""
        run.store.past_texts.keep(run.record.previous, page, None if item.is_unchanged else keys)
        if not item.is_unchanged:
            run.store.pages.put_response(page, run.record.number, item.response, item.html_hash, was_doubted)
            run.store.pages.put_reading(page, run.recipe_key, item.reading)
            run.store.pages.put_content(page, item.content)
        if not item.pending.purpose.is_probe:
            self._found_urls.note(item.pending, item.reading)
            self.crawler.stats.inc_value("dupcrawl/pages_stored")
            run.progress.advance()
        run.store.frontier.mark_done(page, item.shut_out)
        self._commit_soon()

    def _on_dropped(self, item: Any, exception: BaseException) -> None:
        """A page that a user's pipeline drops is left out, as if `exclude` had named it."""
        if not isinstance(item, PageItem) or isinstance(exception, Stored | Unfinished) or self.run.stop.failure:
            return
        try:
            if item.pending.is_ahead and not self._lookahead.note_dropped(item.pending.page):
                return
            self.run.store.frontier.set_state([item.pending.url], State.DROPPED)
        except Exception as error:
            self.run.fail(error)
        self.run.progress.advance()
        self._commit_soon()

    def _commit_soon(self) -> None:
        if self._next_commit is None:
            self._next_commit = asyncio.get_running_loop().call_later(_COMMIT_SECONDS, self._commit)

    def _commit(self) -> None:
        self._next_commit = None
        if not self.run.stop.failure:
            try:
                self.run.store.commit()
            except Exception as error:
                self.run.fail(error)

    def _on_lost_page(self, failure: Failure) -> None:
        assert failure.value is not None
        self.run.fail(failure.value)
