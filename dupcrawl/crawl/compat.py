"""The only module that uses names which Scrapy does not document. requirements.txt bounds its version for them."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any

from pydispatch.dispatcher import getAllReceivers, liveReceivers
from scrapy import Request, signals
from scrapy.core.downloader import Slot
from scrapy.core.downloader.handlers.http11 import TunnelError, _LenientHTTPClientParser
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.extensions.closespider import CloseSpider
from scrapy.extensions.corestats import CoreStats
from scrapy.extensions.feedexport import FeedExporter
from scrapy.http import Response
from scrapy.pipelines import ItemProcessorProtocol
from scrapy.statscollectors import MemoryStatsCollector
from scrapy.utils._compression import _DecompressionMaxSizeExceeded
from twisted.internet.defer import Deferred

TooLargeToUnpack = _DecompressionMaxSizeExceeded
NoTunnel = TunnelError


class Pace:
    """How soon the downloader sends its next request to one host."""

    def __init__(self, crawler: Crawler, request: Request) -> None:
        self.host: str = request.meta["download_slot"]
        self._slot = crawler.engine.downloader.slots[self.host]

    @property
    def delay(self) -> float:
        return self._slot.delay

    @delay.setter
    def delay(self, seconds: float) -> None:
        self._slot.delay = seconds

    def keep_at_least(self, seconds: float) -> None:
        """Without the jitter, which would often halve it."""
        self._slot.delay, self._slot.jitter = max(self._slot.delay, seconds), 0

    @property
    def paused_until(self) -> float:
        """By `time.monotonic`. It has no effect while the delay is 0."""
        return self._slot.lastseen

    @paused_until.setter
    def paused_until(self, moment: float) -> None:
        self._slot.lastseen = moment


def keep_to_concurrency(crawler: Crawler) -> None:
    """Scrapy counts a request only once its task has begun, so one free place would let a host's whole queue go."""
    downloader = crawler.engine.downloader
    download = downloader._wait_for_download

    def counted_at_once(slot: Slot, request: Request, queue_dfd: Deferred[Response]) -> Any:
        slot.transferring.add(request)
        return download(slot, request, queue_dfd)

    downloader._wait_for_download = counted_at_once  # type: ignore[method-assign]


def waiting_requests(crawler: Crawler) -> Iterator[Request]:
    """Those that the downloader holds back for their host's pace."""
    return (request for slot in _slots(crawler) for request, _ in slot.queue)


def transferring_requests(crawler: Crawler) -> Iterator[Request]:
    return (request for slot in _slots(crawler) for request in slot.transferring)


def fail_waiting_requests(crawler: Crawler, error: type[Exception], is_unwanted: Callable[[Request], bool]) -> int:
    downloads = withdraw_waiting_requests(crawler, is_unwanted)
    for download in downloads:
        download.errback(error())
    return len(downloads)


def withdraw_waiting_requests(crawler: Crawler, is_unwanted: Callable[[Request], bool]) -> list[Deferred[Response]]:
    withdrawn = []
    for slot in _slots(crawler):
        for waiting in list(slot.queue):
            if is_unwanted(waiting[0]):
                slot.queue.remove(waiting)
                withdrawn.append(waiting[1])
    return withdrawn


def paused_until(crawler: Crawler, origin: str) -> float:
    """By `time.monotonic`. It lies in the past unless the host has asked for a pause."""
    downloader = crawler.engine.downloader
    slot = downloader.slots.get(downloader.get_slot_key(Request(origin)))
    return slot.lastseen if slot else 0


def wake_engine(crawler: Crawler) -> None:
    """An idle engine would look for work only every five seconds."""
    if crawler.engine._slot and not crawler.engine._slot.closing:
        crawler.engine._slot.nextcall.schedule()


async def store_feeds(exporter: FeedExporter) -> bool:
    """Does now what the exporter would do once the spider has closed. Returns whether every feed was finished.

    A feed whose last write fails is counted neither as stored nor as failed.
    """
    slots, exporter.slots = exporter.slots, []
    assert exporter.crawler.spider
    for slot in slots:
        exporter._schedule_slot_close(slot, exporter.crawler.spider)
    await asyncio.gather(*exporter._pending_close_tasks, return_exceptions=True)
    return not any(slot.file and slot._exporting for slot in slots)


def item_processor(crawler: Crawler) -> ItemProcessorProtocol:
    return crawler.engine.scraper.itemproc


def has_other_item_receivers(crawler: Crawler) -> bool:
    """Whether anything but Scrapy's own statistics and feed exporter listens for scraped items."""
    receivers = liveReceivers(getAllReceivers(crawler, signals.item_scraped))
    return any(type(getattr(receiver, "__self__", None)) not in (CoreStats, FeedExporter) for receiver in receivers)


class LimitWatcher(CloseSpider):
    """Scrapy's CloseSpider, with what happens at a limit left to a subclass."""

    def limit_reached(self, reason: str) -> None:
        raise NotImplementedError

    def count_item(self, item: Any) -> None:
        assert self.crawler.spider
        self.item_scraped(item, self.crawler.spider)
        if self.close_on["timeout_no_item"]:
            self.item_scraped_no_item(item, self.crawler.spider)

    def _close_spider(self, reason: str) -> None:
        self.limit_reached(reason)


class Stats(MemoryStatsCollector):
    """Scrapy's collector, less its slow check of every attribute for a deprecated call."""

    __getattribute__ = object.__getattribute__


class Decompression(HttpCompressionMiddleware):
    """Scrapy's middleware, with the unpacking itself left to a subclass."""

    def unpack(self, body: bytes, encoding: bytes, size_limit: int) -> bytes:
        raise NotImplementedError

    def _decode(self, body: bytes, encoding: bytes, max_size: int) -> bytes:  # type: ignore[override]
        return self.unpack(body, encoding, max_size)


def limit_header_lines(length: int, error: type[Exception]) -> None:
    """For the whole process. Twisted's own limit is 16 KB, past which it hangs up without a reason."""

    def refuse(*_: object) -> None:
        raise error

    _LenientHTTPClientParser.MAX_LENGTH = length
    _LenientHTTPClientParser.lineLengthExceeded = refuse  # type: ignore[method-assign]


def _slots(crawler: Crawler) -> list[Slot]:
    return list(crawler.engine.downloader.slots.values())
