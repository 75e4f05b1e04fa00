"""The close-spider pipeline: has the stored crawl audited, and sends the rows to later pipelines and the feeds."""

import asyncio
from collections.abc import Iterable
from functools import partial

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.extensions.feedexport import FeedExporter

from dupcrawl.audit.publishing import draft_outputs
from dupcrawl.crawl import compat
from dupcrawl.crawl.feed_checks import feeds_of
from dupcrawl.crawl.running import in_a_thread
from dupcrawl.crawl.signals import outputs_drafted
from dupcrawl.messages import outputs as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.tables import Row
from dupcrawl.model.work import batches
from dupcrawl.pipelines.base import OwnPipeline
from dupcrawl.report.rows import count_rows, rows_with_progress
from dupcrawl.report.staging import cannot_write

_ROWS_AT_ONCE = 50


class AuditPipeline(OwnPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        if feeds_of(crawler.settings) and crawler.get_extension(FeedExporter) is None:
            raise AuditError(say.FEEDS_UNUSABLE)

    async def close_spider(self) -> None:
        run, stats = self.run, self.crawler.stats
        crawl_seconds = run.seconds
        stats.set_value("dupcrawl/crawl_seconds", round(crawl_seconds, 2))
        if run.stop.failure:
            return
        draft = await in_a_thread(partial(draft_outputs, run))
        self.crawler.signals.send_catch_log(outputs_drafted, draft=draft)
        for table in run.options.tables:
            if self._has_other_receivers():
                for row in rows_with_progress(draft.result, table, "Exporting"):
                    await self._export(row)
            elif exporter := self.crawler.get_extension(FeedExporter):
                await self._export_to_feeds(exporter, rows_with_progress(draft.result, table, "Exporting"))
            else:
                stats.inc_value("item_scraped_count", count_rows(draft.result, table))
        stats.set_value("dupcrawl/analysis_seconds", round(run.seconds - crawl_seconds, 2))

    def _has_other_receivers(self) -> bool:
        processor = compat.item_processor(self.crawler)
        return getattr(processor, "has_pipelines_for_rows", True) or compat.has_other_item_receivers(self.crawler)

    async def _export_to_feeds(self, exporter: FeedExporter, rows: Iterable[Row]) -> None:
        """A signal for each row would cost as much as writing the row."""
        assert self.crawler.spider
        for batch in batches(rows, _ROWS_AT_ONCE):
            try:
                for row in batch:
                    exporter.item_scraped(row, self.crawler.spider)
            except Exception as error:
                raise cannot_write("the feed", error) from error
            self.crawler.stats.inc_value("item_scraped_count", len(batch))
            # A feed in batches stores its finished files from the event loop.
            await asyncio.sleep(0)

    async def _export(self, row: Row) -> None:
        """As Scrapy does with a spider's item, except that a row which is lost ends the run."""
        send, about = self.crawler.signals.send_catch_log_async, {"response": None, "spider": self.crawler.spider}
        try:
            item = await compat.item_processor(self.crawler).process_item_async(row)
        except DropItem as drop:
            await send(signals.item_dropped, item=row, exception=drop, **about)
            return
        for _, result in await send(signals.item_scraped, item=item, **about):
            if isinstance(result, Exception):
                raise cannot_write("the feed", result) from result


class RetestPipeline(AuditPipeline):
    """This pipeline ends a retest, which writes no outputs."""

    async def close_spider(self) -> None:
        if not self.run.stop.failure:
            await in_a_thread(self.crawler.spider.conclude)  # type: ignore[union-attr]


class HandOverPipeline(AuditPipeline):
    """This pipeline ends a job of `distribute`, whose coordinator does the audit."""

    async def close_spider(self) -> None:
        self.run.store.save_run(self.run.record)
        if self.run.stop.has_given_up:
            self.run.store.save_gave_up(self.run.stop.cut_by)
