"""The browser's only way out: Scrapy's downloader, with its address guard, `headers`, `fetch_from` and pace."""

import asyncio
import base64
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import scrapy.http
from cachetools import LRUCache
from scrapy import Request
from scrapy.crawler import Crawler

from dupcrawl import urls
from dupcrawl.crawl import compat
from dupcrawl.crawl.http import downloads
from dupcrawl.crawl.http.fetcher import OBEY_ROBOTS, OWN_REQUEST, Fetcher
from dupcrawl.crawl.render.disallowed import SCRIPTS_AND_DATA, ScriptsAndData
from dupcrawl.crawl.running import run_of
from dupcrawl.messages import rendering as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.response import Outcome

_ASKED_BY = "dupcrawl_asked_by"
_CACHE_BYTES = 64 * 2**20
_ENTRY_BYTES = 200
_CACHED_KINDS = ("Script", "Stylesheet")
_MOST_REQUESTS = 1000
# Like the crawl, the browser names no language. It has no cache that a 304 could refer to.
_NOT_SENT = frozenset({"accept-encoding", "accept-language", "content-length", "if-none-match", "if-modified-since"})
_NOT_PASSED_ON = frozenset({"content-length", "transfer-encoding", "connection"})


class Resource(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: str
    """In base64, as the browser takes it."""

    @classmethod
    def of(cls, status: int, headers: Iterable[tuple[str, str]], body: bytes) -> "Resource":
        return cls(status, list(headers), base64.b64encode(body).decode())


class ResourceCache(LRUCache[str, Resource]):
    """The scripts and style sheets used last. Without it, every page would download the site's bundle again."""

    def __init__(self, room: int = _CACHE_BYTES) -> None:
        super().__init__(room, _size_in_memory)

    def offer(self, key: str, resource: Resource) -> None:
        if _size_in_memory(resource) <= self.maxsize:
            self[key] = resource


def _size_in_memory(resource: Resource) -> int:
    return (
        _ENTRY_BYTES
        + len(resource.body)
        + sum(len(name) + len(value) + _ENTRY_BYTES for name, value in resource.headers)
    )


class Network:
    """The requests of one page."""

    def __init__(self, crawler: Crawler, cache: ResourceCache, timeout: float, as_googlebot: bool) -> None:
        self._crawler, self._cache, self._timeout = crawler, cache, timeout
        self._run, self._as_googlebot = run_of(crawler), as_googlebot
        self.scripts_and_data = ScriptsAndData(Fetcher.of(crawler))
        self._downloads: dict[asyncio.Task[scrapy.http.Response], str] = {}
        self._count = 0
        self.misses: dict[str, str] = {}
        """Why each URL did not load."""
        self.outages: set[str] = set()
        """The site's own URLs among those, where the cause may pass and a visitor would see more."""

    @property
    def is_busy(self) -> bool:
        return bool(self._downloads)

    @property
    def is_held_back(self) -> bool:
        """Whether the page waits for the crawl's own pace, and not for a server."""
        is_queued = any(map(self._is_mine, compat.waiting_requests(self._crawler)))
        return is_queued and not any(map(self._is_mine, compat.transferring_requests(self._crawler)))

    def public_url(self, url: str) -> str | None:
        normalised, preview = urls.normalise(url), self._run.record.preview
        return preview.public(normalised) if normalised and preview else normalised

    def is_own(self, url: str | None) -> bool:
        return url is not None and url in self._run.scope

    async def answer(self, asked: Mapping[str, Any], kind: str) -> Resource | None:
        """`asked` is a request as the DevTools protocol describes it."""
        url = self.public_url(asked["url"])
        if url is None:
            return None
        if kind in SCRIPTS_AND_DATA and self.is_own(url) and self._count < _MOST_REQUESTS:
            if self._as_googlebot and await self.scripts_and_data.is_disallowed(url):
                return None
            self.scripts_and_data.asked.add(url)
        headers = {name.lower(): value for name, value in asked["headers"].items() if name.lower() not in _NOT_SENT}
        key = f"{headers.get('origin')} {asked['url']}" if kind in _CACHED_KINDS else None
        if key and key in self._cache:
            return self._cache[key]
        body = b"".join(base64.b64decode(part.get("bytes", "")) for part in asked.get("postDataEntries", ()))
        response = await self._download(self._request(url, asked["method"], headers, body))
        if response is None:
            return None
        if "origin" in headers and url != urls.normalise(asked["url"]):
            # A preview that names itself does not expect the page to have another origin.
            response.headers.setdefault("Access-Control-Allow-Origin", headers["origin"])
        answer = Resource.of(response.status, self._headers_of(response), response.body)
        if key and response.status < 400 and _is_for_every_page(response):
            self._cache.offer(key, answer)
        return answer

    def give_up(self) -> None:
        """Ends the downloads that the page is still waiting for."""
        compat.withdraw_waiting_requests(self._crawler, self._is_mine)
        for download, url in self._downloads.items():
            self._miss(url, say.NO_ANSWER_IN_TIME, may_pass=True)
            download.cancel()

    def _request(self, url: str, method: str, headers: Mapping[str, str], body: bytes) -> Request:
        is_own = self.is_own(url)
        meta = {
            **OWN_REQUEST,
            _ASKED_BY: self,
            OBEY_ROBOTS: is_own,
            downloads.SIZE_LIMIT: self._crawler.settings.getint("DOWNLOAD_MAXSIZE"),
            # A third party that hangs must leave the page time to go on without it.
            "download_timeout": self._timeout if is_own else self._timeout * 2 / 3,
            "dont_retry": method != "GET" or not is_own,
        }
        return Request(url, method=method, headers=headers, body=body, meta=meta, dont_filter=True)

    async def _download(self, request: Request) -> scrapy.http.Response | None:
        url = request.url
        self._count += 1
        if self._count > _MOST_REQUESTS:
            self._miss(url, say.too_many_requests(_MOST_REQUESTS), may_pass=True)
            return None
        download = asyncio.ensure_future(self._crawler.engine.download_async(request))
        self._downloads[download] = url
        try:
            response = await download
        except Exception as error:
            if isinstance(error, downloads.Refused) and error.outcome is Outcome.BLOCKED:
                self.scripts_and_data.refused.add(url)
            self._miss(url, downloads.describe_error(error, request), may_pass=not isinstance(error, downloads.Refused))
            return None
        finally:
            del self._downloads[download]
        if downloads.TOO_LARGE in response.flags:
            self._miss(url, say.RESOURCE_TOO_LARGE, may_pass=True)
            return None
        if response.status >= 400:
            self._miss(url, f"HTTP {response.status}", may_pass=response.status == 429 or response.status >= 500)
        return response

    def _miss(self, url: str, why: str, may_pass: bool) -> None:
        if len(self.misses) < _MOST_REQUESTS:
            self.misses.setdefault(url, f"{shortened(url, 200)} ({why})")
            if may_pass and self.is_own(url):
                self.outages.add(url)

    def _is_mine(self, request: Request) -> bool:
        return request.meta.get(_ASKED_BY) is self

    def _headers_of(self, response: scrapy.http.Response) -> list[tuple[str, str]]:
        headers = []
        for raw_name, values in response.headers.items():
            name = raw_name.decode("latin-1").lower()
            if name in _NOT_PASSED_ON:
                continue
            for value in values:
                text = value.decode(errors="replace")
                if name == "location" and self._run.record.preview:
                    text = self._run.record.preview.public(text)
                headers.append((name, text))
        return headers


def _is_for_every_page(response: scrapy.http.Response) -> bool:
    rules = b",".join([*response.headers.getlist("Cache-Control"), *response.headers.getlist("Vary")]).lower()
    return b"no-store" not in rules and b"referer" not in rules
