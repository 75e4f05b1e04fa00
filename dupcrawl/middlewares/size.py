"""Stops a download that is too large, or a big file that will not be read, and keeps its status and headers.

Scrapy's own limit raises instead, which loses both.
"""

from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers, Response

from dupcrawl.crawl.http.downloads import FULL_SIZE, READS_PDF, SIZE_LIMIT, STATUS, TOO_LARGE
from dupcrawl.crawl.http.fetcher import IS_PAGE
from dupcrawl.extract.html.parsing import may_be_html
from dupcrawl.model.pdfs import may_be_pdf

_ROOM = "dupcrawl_room"
_WORTH_A_NEW_CONNECTION = 256 * 1024


class SizeMiddleware:
    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls()
        crawler.signals.connect(middleware._on_headers, signals.headers_received)
        crawler.signals.connect(middleware._on_bytes, signals.bytes_received)
        return middleware

    def process_response(self, request: Request, response: Response) -> Response:
        request.meta[STATUS] = response.status
        if "download_stopped" in response.flags or 0 < request.meta.get(SIZE_LIMIT, 0) < len(response.body):
            # Half a compressed body cannot be unpacked.
            response.headers.pop("Content-Encoding", None)
            return response.replace(body=response.body[:1024], flags=[*response.flags, TOO_LARGE])
        return response

    def _on_headers(self, headers: Headers, body_length: int | str, request: Request) -> None:
        meta = request.meta
        meta.pop(STATUS, None)
        content_type = (headers.get("Content-Type") or b"").decode("latin-1")
        may_be_read = may_be_html(content_type) or (meta.get(READS_PDF) and may_be_pdf(request.url, content_type))
        is_file = meta.get(IS_PAGE) and not may_be_read
        meta[_ROOM] = _WORTH_A_NEW_CONNECTION if is_file else meta.get(SIZE_LIMIT) or float("inf")
        if isinstance(body_length, int) and body_length > meta[_ROOM]:
            meta[FULL_SIZE] = body_length
            raise StopDownload(fail=False)

    def _on_bytes(self, data: bytes, request: Request) -> None:
        request.meta[_ROOM] -= len(data)
        if request.meta[_ROOM] < 0:
            raise StopDownload(fail=False)
