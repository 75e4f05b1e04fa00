"""The spider behind `analyze` and `merge`. It requests nothing; it is there so that the rows reach the feeds."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler

from dupcrawl.audit.run import Run
from dupcrawl.config.limits import Limits
from dupcrawl.crawl.running import open_run
from dupcrawl.model.work import Progress

Opener = Callable[[Mapping[str, Any], Limits, Progress], Run]


class OfflineSpider(Spider):
    """Its class has no name, which keeps it out of the project's list of spiders."""

    run: Run

    @classmethod
    def from_crawler(cls, crawler: Crawler, opener: Opener, /, **arguments: Any) -> Self:  # type: ignore[override]
        spider = super().from_crawler(crawler, name="audit")
        crawler.settings["DOWNLOAD_HANDLERS"].update(dict.fromkeys(("http", "https")), "cmdline")
        spider.run = open_run(crawler, arguments, partial(opener, arguments))
        return spider
