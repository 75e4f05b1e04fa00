"""The spider behind `compare` with `verify`: follows each old URL hop by hop."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

import scrapy.http
from scrapy import Request, Spider
from twisted.python.failure import Failure

from dupcrawl.crawl.compat import keep_to_concurrency
from dupcrawl.crawl.http import downloads
from dupcrawl.crawl.http.fetcher import IS_PAGE, OWN_REQUEST, PURPOSE_HEADER
from dupcrawl.extract.page import Recipe, read_page
from dupcrawl.migration.verifying import Hop, Verifier
from dupcrawl.model.work import Progress

_URL = "dupcrawl_url"


class VerifySpider(Spider):
    """Its class has no name, which keeps it out of the project's list of spiders."""

    def __init__(self, verifier: Verifier, progress: Progress) -> None:
        super().__init__("verify")
        self._verifier, self._progress, self._asked = verifier, progress, set(verifier.starts)

    async def start(self) -> AsyncIterator[Request]:
        keep_to_concurrency(self.crawler)
        self._progress.stage("Requesting the old URLs", len(self._verifier.starts))
        for url in self._verifier.starts:
            yield self._request(url, 0)

    def parse(self, response: scrapy.http.Response, **_: Any) -> Iterator[Request]:
        url, depth = response.meta[_URL]
        stored = downloads.from_response(url, response, downloads.kept_headers(response, is_preview=False))
        signals = read_page(stored, Recipe(preview=self._verifier.preview)).signals
        self._verifier.hops[url] = Hop.of(response.status, signals)
        self._progress.advance(int(depth == 0))
        target = signals.redirect
        if target and target not in self._asked and self._verifier.should_follow(target, depth):
            self._asked.add(target)
            yield self._request(target, depth + 1)

    def _failed(self, failure: Failure) -> None:
        request: Request = failure.request  # type: ignore[attr-defined]
        assert failure.value is not None
        self._verifier.hops[request.meta[_URL][0]] = Hop(problem=downloads.describe_error(failure.value, request))

    def _request(self, url: str, depth: int) -> Request:
        meta = {**OWN_REQUEST, IS_PAGE: True, _URL: (url, depth)}
        meta[downloads.SIZE_LIMIT] = self.settings.getint("DOWNLOAD_MAXSIZE")
        headers = {PURPOSE_HEADER: "verify", **self._verifier.secrets_for(url)}
        address = self._verifier.address_of(url)
        return Request(address, self.parse, errback=self._failed, headers=headers, meta=meta, dont_filter=True)
