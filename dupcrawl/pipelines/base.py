from typing import Self

from scrapy.crawler import Crawler

from dupcrawl.crawl.session import Session


class SessionPipeline:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.session = Session.of(crawler)
        self.job = self.session.job

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)
