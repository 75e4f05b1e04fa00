"""What `crawl`, `analyze` and `merge` share: progress, the summary, and an exit code that can be trusted."""

import argparse
import asyncio
import logging
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rich.console import Console
from scrapy import Spider, signals
from scrapy.commands import BaseRunSpiderCommand
from scrapy.crawler import Crawler
from scrapy.settings import SETTINGS_PRIORITIES, Settings

from dupcrawl.crawl.console import NO_VERDICT, print_lines, say_problem
from dupcrawl.crawl.feed_checks import feeds_of
from dupcrawl.crawl.session import Session, is_hosted
from dupcrawl.model.errors import AuditError
from dupcrawl.report.progress import ProgressBar, ProgressLines
from dupcrawl.report.staging import cannot_write
from dupcrawl.report.terminal import summary_lines
from dupcrawl.workers.process import collect_garbage_rarely

logger = logging.getLogger("dupcrawl")


def _unusable_log(settings: Settings) -> str | None:
    """Scrapy would fail with a traceback and exit code 1, which here stands for findings."""
    level, path = settings["LOG_LEVEL"], settings["LOG_FILE"]
    if isinstance(level, str):
        if level.upper() not in logging.getLevelNamesMapping():
            return f"Bad value for LOG_LEVEL={level}: use DEBUG, INFO, WARNING, ERROR or CRITICAL."
        settings.set("LOG_LEVEL", level.upper(), settings.getpriority("LOG_LEVEL") or 0)
    try:
        if path:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).open("a").close()
    except OSError as error:
        return str(cannot_write(f"the log {path}", error))
    return None


class AuditCommand(BaseRunSpiderCommand):
    requires_project = True

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        super().process_options(args, opts)
        assert self.settings is not None
        if problem := _unusable_log(self.settings):
            say_problem(problem)
            sys.exit(NO_VERDICT)
        self._is_hosted = is_hosted(opts.spargs)
        asked_for_log = self.settings.getpriority("LOG_LEVEL") == SETTINGS_PRIORITIES["cmdline"]
        self._log_is_shown = not self.settings["LOG_FILE"] and (asked_for_log or self._is_hosted)
        if not self._log_is_shown and not self.settings["LOG_FILE"]:
            self.settings.set("LOG_LEVEL", "CRITICAL", "cmdline")

    def audit(self, spider: type[Spider] | str, arguments: Mapping[str, Any], *args: Any) -> None:
        """Scrapy exits 0 after most failures, so this starts from 2 and lowers it only on proof of success."""
        assert self.crawler_process
        self.exitcode = NO_VERDICT
        collect_garbage_rarely()
        crawler = self.crawler_process.create_crawler(spider)
        progress = self._progress()

        def attach_progress() -> None:
            Session.of(crawler).job.progress = progress

        crawler.signals.connect(attach_progress, signals.spider_opened)
        try:
            crawl = self.crawler_process.crawl(crawler, *args, **arguments)
            self.crawler_process.start()
        finally:
            progress.close()
        error = (
            crawl.exception() if isinstance(crawl, asyncio.Task) and crawl.done() and not crawl.cancelled() else None
        )
        if error or crawler.spider is None:
            self._refuse(crawler, error)
        else:
            self._conclude(crawler, Session.of(crawler))

    def _progress(self) -> ProgressBar | ProgressLines:
        if self._is_hosted or self._log_is_shown:
            return ProgressLines(logger.info)
        if sys.stderr.isatty():
            return ProgressBar(Console(stderr=True))
        return ProgressLines(lambda line: print(line, file=sys.stderr))

    def _refuse(self, crawler: Crawler, error: BaseException | None) -> None:
        if crawler.spider is not None:
            Session.of(crawler).job.close()
        is_plain = isinstance(error, AuditError)
        message = str(error) if is_plain else f"The audit could not start: {type(error).__name__}: {error}"
        logger.error(message, exc_info=None if is_plain else error)
        say_problem(message)

    def _conclude(self, crawler: Crawler, session: Session) -> None:
        result = session.result
        if result is None and session.failure is None:
            say_problem("Stopped before the outputs were written. To continue a crawl, run it with -a resume=true.")
            # The analysis may still be running in its thread, which Python would wait for.
            os._exit(NO_VERDICT)
        if result and result.summary.pages and not self._is_hosted:
            feed_has_stdout = any(uri.startswith(("stdout:", "/dev/stdout")) for uri in feeds_of(crawler.settings))
            try:
                print_lines(summary_lines(result, session.job.store.folder), to_stderr=feed_has_stdout, wrap=True)
            except AuditError as error:
                session.failure = session.failure or str(error)
        if problem := session.failure or (result and result.summary.problem):
            say_problem(problem)
        elif result:
            self.exitcode = result.summary.exit_code
