"""Scrapy's decompression, where a body that breaks off is a failed download."""

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.http import Response

from dupcrawl.crawl.compat import Decompression
from dupcrawl.crawl.http.unpacking import CutShort, unpack


class WholeBodyMiddleware(Decompression):
    def __init__(self, *, crawler: Crawler) -> None:
        super().__init__(crawler=crawler)
        self._crawler = crawler

    def unpack(self, body: bytes, encoding: bytes, size_limit: int) -> bytes:
        return unpack(body, encoding, size_limit)

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Request | Response:
        try:
            return super().process_response(request, response)
        except CutShort as error:
            if response.status >= 300:
                # A redirect or an error has said all that matters.
                del response.headers["Content-Encoding"]
                return response.replace(body=b"")
            # What is raised here does not come by the retry middleware.
            again = self._retry(request, error)
            if again is None:
                raise
            return again

    def _retry(self, request: Request, error: CutShort) -> Request | None:
        if request.meta.get("dont_retry") or not self._crawler.settings.getbool("RETRY_ENABLED"):
            return None
        assert self._crawler.spider
        return get_retry_request(request, spider=self._crawler.spider, reason=error)
