"""Scrapy's retries, with more patience for a site that asks for it and none for a bot challenge."""

from scrapy import Request, Spider
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.http import Response

from dupcrawl.crawl.http.throttling import asks_to_wait, is_challenge

_MORE_RETRIES = 3


class PatientRetryMiddleware(RetryMiddleware):
    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Request | Response:
        if response.status not in self.retry_http_codes or is_challenge(response):
            return response
        if asks_to_wait(response):
            request.meta["max_retry_times"] = self.max_retry_times + _MORE_RETRIES
        return super().process_response(request, response)
