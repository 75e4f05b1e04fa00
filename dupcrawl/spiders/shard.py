"""The spider of a job that `distribute` has scheduled. It fetches and reads the pages of its order, and no others."""

import os
import shutil
from collections.abc import AsyncIterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.spiders import SitemapSpider

from dupcrawl import urls
from dupcrawl.audit.opening import open_shard
from dupcrawl.crawl.distributed.order import Order, shared_politeness
from dupcrawl.crawl.distributed.scrapyd import SPIDER, STORE_SUFFIX
from dupcrawl.crawl.distributed.sealing import unsealed
from dupcrawl.crawl.http.fetcher import SHUT_OUT, KnownFile
from dupcrawl.crawl.items import PageItem
from dupcrawl.crawl.running import open_run
from dupcrawl.messages import shards as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.history import RunRecord
from dupcrawl.model.page import Purpose, ShutOut
from dupcrawl.model.response import Headers, Outcome, Response
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import Reading
from dupcrawl.spiders.audit import AuditSpider
from dupcrawl.store.frontier import Pending, Planned

_WITHOUT_AN_AUDIT = {"dupcrawl.pipelines.audit.AuditPipeline": None, "dupcrawl.pipelines.audit.HandOverPipeline": 500}


class ShardSpider(AuditSpider):
    name = SPIDER
    _may_look_ahead = False
    _order: Order
    _validators: Mapping[str, Headers | None]

    @classmethod
    def from_crawler(cls, crawler: Crawler, text: str, folder: Path, /, **given: Any) -> Self:  # type: ignore[override]
        order, settings = Order.from_text(unsealed(text)), crawler.settings
        if not settings["LOG_FILE"]:
            raise AuditError(say.NEEDS_LOGS_DIR)
        settings.setdict({**order.settings, "FEEDS": {}}, "cmdline")
        settings.setdict(shared_politeness(settings, order.sharers), "cmdline")
        settings["ITEM_PIPELINES"].update(_WITHOUT_AN_AUDIT, "cmdline")
        spider: Self = super(SitemapSpider, cls).from_crawler(crawler, AuditSpider.name)
        record = RunRecord(**order.record)
        run = open_run(crawler, given, partial(open_shard, record, order.secrets, order.sharers, folder))
        spider.attach_run(crawler, run, was_rendering=False)
        spider._order, spider._validators = order, dict(order.pages)
        run.store.frontier.queue([Planned(url, Purpose.PAGE) for url, _ in order.pages])
        return spider

    async def start(self) -> AsyncIterator[Any]:
        self.fetcher.smallest_files = {urls.origin_of(url): KnownFile(url, 0) for url in self._order.known_files}
        for known in self._order.known_good:
            self.watch.over(known.url).known_good.add(known)
        async for request in super().start():
            yield request

    def hand_over(self) -> None:
        """Once the store is closed. It gets its name when it is whole."""
        target = Path(self.settings["LOG_FILE"]).with_suffix(STORE_SUFFIX)
        os.replace(shutil.move(self.run.store.path, target.with_suffix(".part")), target)

    def queued_pages(self, after: int, most: int) -> list[Pending]:
        return [one._replace(stored_headers=self._validators[one.url]) for one in super().queued_pages(after, most)]

    def _plan_next_wave(self) -> bool:
        return False

    def _stored_item(self, pending: Pending, meta: dict[str, Any]) -> PageItem:
        """A page that is done without a response tells the coordinator that its own still holds."""
        shut_out, reading = meta.get(SHUT_OUT, ShutOut.NOBODY), Reading(Signals(Outcome.PAGE))
        return PageItem(pending, Response(pending.url, 200), shut_out, reading, is_confirmed=True, is_unchanged=True)
