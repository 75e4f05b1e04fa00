"""The spider behind `analyze` and `merge`. It requests nothing; it is there so that the rows reach the feeds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler

from dupcrawl.audit.opening import open_analysis, open_merge
from dupcrawl.crawl.session import Session
from dupcrawl.spiders.base import open_session


class OfflineSpider(Spider):
    name = "audit"
    session: Session

    @classmethod
    def from_crawler(cls, crawler: Crawler, shards: Sequence[Path] | None = None, /, **arguments: Any) -> Self:  # type: ignore[override]
        spider = super().from_crawler(crawler)
        spider.session = open_session(
            crawler,
            arguments,
            lambda limits: (
                open_analysis(arguments, limits) if shards is None else open_merge(arguments, shards, limits)
            ),
        )
        return spider
