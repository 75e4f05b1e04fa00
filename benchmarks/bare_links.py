"""The yardstick for `follow_links`: a stock spider that follows every link of a site, eight at a time."""

import sys

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess

# Off, so that it reaches no host but the benchmark's own and listens on no port.
_SWITCHED_OFF = ("REDIRECT", "METAREFRESH", "COOKIES", "TELNETCONSOLE", "REMOTE_CONTROL")


class LinkSpider(Spider):
    name = "links"

    def parse(self, response):
        return response.follow_all(css="a[href^='/']")


if __name__ == "__main__":
    settings = {f"{name}_ENABLED": False for name in _SWITCHED_OFF}
    concurrency = {"CONCURRENT_REQUESTS": 8, "CONCURRENT_REQUESTS_PER_DOMAIN": 8}
    process = AsyncCrawlerProcess(settings | concurrency | {"LOG_LEVEL": "ERROR"})
    process.crawl(LinkSpider, start_urls=sys.argv[1:])
    process.start()
