"""Tells the outage watch of every attempt at a page, and holds pages back while their site is down."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.http import Response

from dupcrawl.audit.run import Verb
from dupcrawl.crawl.http.fetcher import PURPOSE_HEADER
from dupcrawl.crawl.outage.host import is_for_a_row
from dupcrawl.crawl.outage.watch import Watch
from dupcrawl.crawl.running import run_of


class OutageMiddleware:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if run_of(crawler).verb is not Verb.CRAWL:
            raise NotConfigured
        return cls(Watch.of(crawler))

    async def process_request(self, request: Request) -> None:
        if is_for_a_row(request):
            await self._watch.over(request.url).let_pass()

    def process_response(self, request: Request, response: Response) -> Response:
        self._note(request, has_failed=response.status >= 500)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if not isinstance(exception, IgnoreRequest):
            self._note(request, has_failed=True)

    def _note(self, request: Request, has_failed: bool) -> None:
        if is_for_a_row(request) and PURPOSE_HEADER not in request.headers:
            self._watch.over(request.url).note_attempt(has_failed)
