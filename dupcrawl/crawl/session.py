"""The job as a running crawler sees it, and how that run ends."""

import logging
import os
from collections.abc import Mapping
from typing import Any

from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.settings import BaseSettings
from scrapy.utils.defer import deferred_from_coro

from dupcrawl.audit.job import Job
from dupcrawl.model.errors import AuditError
from dupcrawl.model.limits import Limits
from dupcrawl.model.result import Result
from dupcrawl.store.database import StoreError, describe_failure

logger = logging.getLogger(__name__)


class Postponed(IgnoreRequest):
    """The crawl is stopping. The URL stays queued, for `resume`."""


class Session:
    def __init__(self, crawler: Crawler, job: Job) -> None:
        self._crawler = crawler
        self.job = job
        self.failure: str | None = None
        """What went wrong, when the outputs must stay as they were."""
        self.result: Result | None = None
        """Set last of all, as the proof of success."""
        self.rows_are_ready = False
        self.is_closing = False
        self.is_analysing = False

    @staticmethod
    def of(crawler: Crawler) -> "Session":
        """Switches the calling component off outside an audit, as under `scrapy shell`."""
        session = getattr(crawler.spider, "session", None)
        if not isinstance(session, Session):
            raise NotConfigured
        return session

    @property
    def is_stopping(self) -> bool:
        if not self._crawler.crawling and self.result is None:
            self.job.cut_by = self.job.cut_by or "it was interrupted"
        return bool(self.job.cut_by or self.failure)

    def cut(self, cause: str, reason: str = "cut_short") -> None:
        """Ends the crawl early. What was read is audited and exported."""
        if not self.is_stopping:
            self.job.cut_by = cause
            self._close(reason)

    def fail(self, error: BaseException) -> None:
        """Ends the run without outputs."""
        if self.failure is None:
            self.failure = self._describe(error)
            if not isinstance(error, AuditError):
                logger.error("The audit failed", exc_info=error)
            self._close("failed")

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, StoreError):
            return describe_failure(self.job.store.path, error)
        if isinstance(error, AuditError):
            return str(error)
        return f"The audit failed: {type(error).__name__}: {error}. Run it with -L INFO to see where."

    def _close(self, reason: str) -> None:
        if self._crawler.engine.spider is not None and not self.is_closing:
            self.is_closing = True
            deferred_from_coro(self._crawler.engine.close_spider_async(reason=reason))


def is_hosted(arguments: Mapping[str, Any]) -> bool:
    """Whether Scrapyd or Zyte runs this, where nobody reads a terminal or an exit code."""
    return "_job" in arguments or "SCRAPY_JOB" in os.environ or "SHUB_JOBKEY" in os.environ


def limits_from(settings: BaseSettings) -> Limits:
    values = {}
    for name, default in Limits()._asdict().items():
        setting = f"DUPCRAWL_{name.upper()}"
        try:
            values[name] = type(default)(settings.get(setting, default))
        except ValueError:
            values[name] = -1
        if not values[name] >= 0:
            raise AuditError(f"Bad value for {setting}={settings[setting]}: use a number, 0 or more.")
    return Limits(**values)
