"""The CLOSESPIDER_* settings, for a crawl whose items reach the feeds only at the end."""

from scrapy import signals
from scrapy.crawler import Crawler

from dupcrawl.crawl.compat import LimitWatcher
from dupcrawl.crawl.running import run_of
from dupcrawl.crawl.signals import crawl_ended
from dupcrawl.messages import runs as say


class CloseSpiderExtension(LimitWatcher):
    def __init__(self, crawler: Crawler) -> None:
        self._run, self._is_crawling = run_of(crawler), True
        super().__init__(crawler)
        # A page that is stored leaves the pipelines as a dropped item.
        crawler.signals.connect(self.count_item, signals.item_dropped)
        crawler.signals.connect(self._on_crawl_ended, crawl_ended)

    def limit_reached(self, reason: str) -> None:
        # These settings limit the crawl. Once it is over, they have nothing left to cut.
        if self._is_crawling:
            self._run.stop.cut(say.limit_reached(reason.upper()), reason)

    def _on_crawl_ended(self) -> None:
        self._is_crawling = False
