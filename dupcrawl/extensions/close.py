"""The CLOSESPIDER_* settings, for a crawl whose items reach the feeds only at the end."""

from typing import Any

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.extensions.closespider import CloseSpider
from scrapy.http import Response

from dupcrawl.crawl.session import Session


class CloseSpiderExtension(CloseSpider):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self._count_stored_page, signals.item_dropped)

    def _count_stored_page(self, item: Any, response: Response, spider: Spider) -> None:
        self.item_scraped(item, spider)
        if self.close_on["timeout_no_item"]:
            self.item_scraped_no_item(item, spider)

    def _close_spider(self, reason: str) -> None:
        session = Session.of(self.crawler)
        # These settings limit the crawl. Once it is over, they have nothing left to cut.
        if not session.is_closing:
            session.cut(f"{reason.upper()} was reached", reason)
