"""The yardstick: a stock SitemapSpider that downloads each page and yields its URL."""

import sys

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.spiders import SitemapSpider

# Off, so that it reaches no host but the benchmark's own and listens on no port.
_SWITCHED_OFF = ("REDIRECT", "METAREFRESH", "COOKIES", "TELNETCONSOLE", "REMOTE_CONTROL")


class BareSpider(SitemapSpider):
    name = "bare"

    def parse(self, response):
        yield {"url": response.url}


if __name__ == "__main__":
    settings = {f"{name}_ENABLED": False for name in _SWITCHED_OFF}
    process = AsyncCrawlerProcess(settings | {"CONCURRENT_REQUESTS_PER_DOMAIN": 16, "LOG_LEVEL": "ERROR"})
    process.crawl(BareSpider, sitemap_urls=sys.argv[1:])
    process.start()
