"""The close-spider pipeline: clusters, checks, and sends the rows to the feeds.

Pipelines close concurrently, so this one does all of the finishing.
"""

import asyncio
import logging
import time

from pydispatch.dispatcher import getAllReceivers, liveReceivers
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.corestats import CoreStats
from scrapy.extensions.feedexport import FeedExporter

from dupcrawl.audit.analysis import analyse
from dupcrawl.audit.job import Verb
from dupcrawl.audit.verdict import is_cut
from dupcrawl.crawl.feed_checks import feeds_of
from dupcrawl.model.errors import AuditError
from dupcrawl.model.result import Result
from dupcrawl.pipelines.base import SessionPipeline
from dupcrawl.report.folder import stage_summary, stage_tables
from dupcrawl.report.html import stage_report
from dupcrawl.report.staging import Staging, cannot_write
from dupcrawl.report.terminal import summary_lines

logger = logging.getLogger(__name__)

_ROWS_BETWEEN_PAUSES = 500
_PLAIN_HANDLERS = (CoreStats, FeedExporter)


class AuditPipeline(SessionPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._staging = Staging(self.job.store.folder)
        self._result: Result | None = None
        self._was_cut = False
        has_feeds = crawler.get_extension(FeedExporter) is not None
        if feeds_of(crawler.settings) and not has_feeds:
            raise AuditError("The feeds cannot be used. Run with -L INFO to see Scrapy's reason.")
        # The folder's files wait for the feeds: if one cannot be stored, nothing is replaced.
        crawler.signals.connect(self._finish, signals.feed_exporter_closed if has_feeds else signals.spider_closed)
        crawler.signals.connect(self._wait_until_closed, signals.engine_stopped)

    async def close_spider(self) -> None:
        session = self.session
        session.is_closing = session.is_analysing = True
        started = time.monotonic()
        self.crawler.stats.set_value("dupcrawl/crawl_seconds", round(started - self.job.started, 2))
        try:
            if session.is_stopping and session.failure:
                return
            self._result = await asyncio.to_thread(self._analyse)
            session.rows_are_ready = True
            await self._export(self._result)
        except Exception as error:
            session.fail(error)
        self.crawler.stats.set_value("dupcrawl/analysis_seconds", round(time.monotonic() - started, 2))

    def _analyse(self) -> Result:
        job = self.job
        job.store.commit()
        result = analyse(job)
        # Cut or not is decided once. A signal after this point finds the run as good as done.
        self._was_cut = not result.summary.complete and is_cut(job)
        job.workers.close()
        job.progress.stage("Writing")
        stage_tables(result, self._staging)
        result.summary.seconds = round(time.monotonic() - job.started, 1)
        stage_report(result, self._staging)
        stage_summary(result.summary, self._staging)
        return result

    async def _export(self, result: Result) -> None:
        crawler = self.crawler
        rows = (row for table in self.job.options.tables for row in result.rows(table))
        # The async call makes a task for each handler and row. Only a handler that is not Scrapy's may need that.
        receivers = liveReceivers(getAllReceivers(crawler, signals.item_scraped))
        are_plain = all(type(getattr(receiver, "__self__", None)) in _PLAIN_HANDLERS for receiver in receivers)
        for count, row in enumerate(rows, 1):
            message = {"signal": signals.item_scraped, "item": row, "response": None, "spider": crawler.spider}
            if are_plain:
                answers = crawler.signals.send_catch_log(**message)
            else:
                answers = await crawler.signals.send_catch_log_async(**message)
            for _, answer in answers:
                if isinstance(error := getattr(answer, "value", answer), Exception):
                    raise cannot_write("the feed", error) from error
            if count % _ROWS_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)

    def _finish(self) -> None:
        session, stats = self.session, self.crawler.stats
        try:
            self._check_feeds_were_stored()
            if self._result and not session.failure:
                self._publish(self._result)
        except Exception as error:
            session.fail(error)
        finally:
            self._staging.discard()
            self.job.close()
        stats.set_value("dupcrawl/exit_code", 2)
        stats.set_value("dupcrawl/complete", False)
        # Stored pages are counted under dupcrawl/pages_stored; they were not lost.
        stored = stats.get_stats().pop("item_dropped_reasons_count/Stored", 0)
        stats.inc_value("item_dropped_count", -stored)
        if session.result:
            self._report(session.result)
        if problem := session.failure or (session.result and session.result.summary.problem):
            stats.set_value("dupcrawl/problem", problem)
            logger.error(problem)

    def _check_feeds_were_stored(self) -> None:
        exporter = self.crawler.get_extension(FeedExporter)
        failed = any(name.startswith("feedexport/failed_count/") for name in self.crawler.stats.get_stats())
        # A feed whose last write fails is counted neither as stored nor as failed.
        unfinished = exporter and any(slot.file and slot._exporting for slot in exporter.slots)
        if failed or unfinished:
            raise AuditError("A feed could not be written. Run with -L INFO to see the cause.")

    def _publish(self, result: Result) -> None:
        job = self.job
        self._staging.publish()
        # analyze is a second look at a run, so the next crawl is still compared with the run itself.
        if job.verb is not Verb.ANALYZE and not self._was_cut:
            job.store.finish_run(job.run, result.open_findings() if result.summary.complete else None)
        self.session.result = result

    def _report(self, result: Result) -> None:
        summary = result.summary
        figures = {f"findings/{severity}": count for severity, count in summary.findings.items()}
        figures |= {f"codes/{code}": count for code, count in summary.codes.items()}
        for name in ("exit_code", "complete", "truncated", "pages", "clusters", "new", "fixed", "not_rechecked"):
            figures[name] = getattr(summary, name)
        for name, value in figures.items():
            self.crawler.stats.set_value(f"dupcrawl/{name}", value)
        if logger.isEnabledFor(logging.INFO):
            logger.info("\n".join(line.plain for line in summary_lines(result, self.job.store.folder)))

    async def _wait_until_closed(self) -> None:
        """On a signal during close_spider, Scrapy would stop at once and leave the outputs unwritten."""
        while self.crawler.engine.spider is not None:
            await asyncio.sleep(0.05)
