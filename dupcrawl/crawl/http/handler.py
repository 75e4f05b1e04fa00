"""Scrapy's download handler for http and https, made to take what a browser takes."""

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from dupcrawl.crawl.compat import limit_header_lines
from dupcrawl.crawl.http.downloads import LONGEST_HEADER, HeaderTooLong, ProxyWantsLogin
from dupcrawl.crawl.http.resolver import note_answer


class Handler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        limit_header_lines(LONGEST_HEADER, HeaderTooLong)

    async def download_request(self, request: Request) -> Response:
        response = await super().download_request(request)
        if not request.meta.get("proxy"):
            note_answer(urlparse_cached(request).hostname or "", str(response.ip_address))
        elif response.status == 407:
            # That is no answer of the site's.
            raise ProxyWantsLogin
        return response
