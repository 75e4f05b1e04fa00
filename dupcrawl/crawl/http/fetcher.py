"""Fetches what is no row: robots.txt, sitemaps, the start URL, and checks that the site is up."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from enum import Enum
from typing import NamedTuple

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.crawl.http import downloads
from dupcrawl.crawl.running import Postponed
from dupcrawl.extract.html.parsing import starts_like_html
from dupcrawl.extract.robots import Robots
from dupcrawl.messages import downloads as say
from dupcrawl.model import response as stored
from dupcrawl.model.response import Outcome

IS_VARIANT = "dupcrawl_is_variant"
OBEY_ROBOTS = "dupcrawl_obey_robots"
IS_PAGE = "dupcrawl_is_page"
SHUT_OUT = "dupcrawl_shut_out"
PURPOSE_HEADER = "X-Dupcrawl-Purpose"
OWN_REQUEST = {"verbatim_url": True, "dont_redirect": True, "handle_httpstatus_all": True}

_CHECK = {PURPOSE_HEADER: b"check"}
_OPENING = 2**16
_VARIANT_SECONDS = 5
_SITEMAP_TIMEOUTS = 6
"""A sitemap may be made on demand and be many times a page's size, so it gets this many times as long."""


class FileAnswer(Enum):
    """What stood where a sitemap or a robots.txt was asked for."""

    FILE = "works"
    MISSING = "is not found"
    PAGE = "shows a page"
    EMPTY = "is empty"
    ERROR = "answers with an error"
    NOTHING = "does not respond"


class KnownFile(NamedTuple):
    url: str
    size: int


class Fetched(NamedTuple):
    url: str
    """This is the URL after any redirects."""
    response: Response | None = None
    problem: str = ""
    """Why there is no response."""
    is_blocked: bool = False
    redirects_forever: bool = False
    is_refused: bool = False
    """dupcrawl or one of its limits refused the request, so asking again would change nothing."""

    @property
    def symptom(self) -> FileAnswer:
        if self.response is None:
            return FileAnswer.NOTHING
        if not 200 <= self.response.status < 300:
            return FileAnswer.MISSING if self.response.status in (404, 410) else FileAnswer.ERROR
        opening = self.response.body[:_OPENING]
        if not opening.strip():
            return FileAnswer.EMPTY
        # A generator's warnings may stand before the XML.
        return FileAnswer.PAGE if starts_like_html(opening) and b"<loc>" not in opening else FileAnswer.FILE


class Fetcher:
    wait_until_up: Callable[[str], Awaitable[None]]
    """Set by the outage watch."""

    def __init__(self, crawler: Crawler, run: Run) -> None:
        self._crawler, self._run = crawler, run
        self._robots: dict[str, asyncio.Future[Robots | str]] = {}
        self.pages_at_hand: dict[str, Response] = {}
        """The start URL's answers, so that it is not requested again as a page."""
        self.smallest_files: dict[str, KnownFile] = {}
        """For each origin, this holds the smallest file that it has delivered."""
        self.doubted: dict[str, FileAnswer] = {}
        """The answers that an outage could explain."""

    @staticmethod
    def of(crawler: Crawler) -> "Fetcher":
        fetcher: Fetcher = crawler.spider.fetcher  # type: ignore[union-attr]
        return fetcher

    async def robots(self, origin: str, *, for_a_variant: bool = False) -> Robots | str:
        """The rules of an origin, or why it could not be asked."""
        if origin not in self._robots:
            self._robots[origin] = asyncio.ensure_future(self._fetch_robots(origin, for_a_variant))
        asked = self._robots[origin]
        return asked.result() if asked.done() else await asyncio.shield(asked)

    async def fetch(self, url: str, *, is_page: bool = False, is_guess: bool = False) -> Fetched:
        """Follows redirects. A sitemap that someone named is read whatever robots.txt says; a guess is not."""
        fetched = await self._follow(url, is_page, is_guess, {})
        symptom, origin = fetched.symptom, urls.origin_of(url)
        expected = {FileAnswer.FILE, FileAnswer.PAGE} if is_page else {FileAnswer.FILE}
        if is_page or is_guess or url.endswith("/robots.txt"):
            expected.add(FileAnswer.MISSING)
        if symptom not in expected and not fetched.is_refused:
            self.doubted[url] = symptom
        elif symptom is FileAnswer.FILE and fetched.response and not is_page:
            file = KnownFile(url, len(fetched.response.body))
            self.smallest_files[origin] = min(file, self.smallest_files.get(origin, file), key=lambda one: one.size)
        return fetched

    async def check_file(self, url: str, timeout: float | None = None) -> FileAnswer:
        return (await self._follow(url, False, False, _CHECK, self._once(timeout))).symptom

    async def check_page(self, url: str, conditions: Mapping[str, bytes], timeout: float | None) -> stored.Response:
        meta = self.meta_of_a_request(is_page=True) | self._once(timeout)
        request = Request(url, headers={**conditions, **_CHECK}, meta=meta, dont_filter=True)
        answer = await self._download(request)
        if isinstance(answer, Fetched):
            return stored.Response(url, failure=Outcome.TOO_LARGE if answer.is_refused else Outcome.FETCH_FAILED)
        headers = downloads.kept_headers(answer, bool(self._run.options.preview_origin))
        return downloads.from_response(url, answer, headers)

    def forget(self) -> None:
        """Call this before the sitemaps are read once more."""
        for known in (self._robots, self.pages_at_hand, self.doubted):
            known.clear()

    def known_robots(self, origin: str) -> Robots | None:
        asked = self._robots.get(origin)
        if asked is None or not asked.done() or asked.cancelled() or asked.exception():
            return None
        robots = asked.result()
        return robots if isinstance(robots, Robots) else None

    def meta_of_a_request(self, *, is_page: bool) -> dict[str, object]:
        """A check must get what the page's own request got, or the site would seem to have changed."""
        run = self._run
        size_limit = self._crawler.settings.getint("DOWNLOAD_MAXSIZE") if is_page else run.limits.sitemap_maxsize
        return {**OWN_REQUEST, IS_PAGE: is_page, downloads.SIZE_LIMIT: size_limit, downloads.READS_PDF: run.options.pdf}

    def as_a_variant(self) -> dict[str, object]:
        """The meta of a request for a spelling that may well not exist."""
        return {IS_VARIANT: True, **self._once(_VARIANT_SECONDS)}

    def _once(self, timeout: float | None) -> dict[str, object]:
        if timeout is None:
            return {"dont_retry": True}
        return {
            "dont_retry": True,
            "download_timeout": min(timeout, self._crawler.settings.getfloat("DOWNLOAD_TIMEOUT")),
        }

    async def _follow(
        self,
        url: str,
        is_page: bool,
        is_guess: bool,
        headers: Mapping[str, bytes],
        more_meta: Mapping[str, object] | None = None,
    ) -> Fetched:
        run, settings = self._run, self._crawler.settings
        meta = self.meta_of_a_request(is_page=is_page) | {OBEY_ROBOTS: is_page or is_guess}
        if not is_page and not url.endswith("/robots.txt"):
            meta["download_timeout"] = settings.getfloat("DOWNLOAD_TIMEOUT") * _SITEMAP_TIMEOUTS
        for _ in range(run.limits.max_redirects + 1):
            request = Request(url, headers=headers, meta={**meta, **(more_meta or {})}, dont_filter=True)
            response = await self._download(request)
            if isinstance(response, Fetched):
                return response
            if is_page and url in run.scope:
                self.pages_at_hand[url] = response
            location = response.headers.get("Location") if 300 <= response.status < 400 else None
            if not location:
                return Fetched(url, response)
            target = urls.normalise(location.decode(errors="replace"), url)
            if target is None:
                return Fetched(url, problem=say.REDIRECTS_TO_NO_URL)
            url = run.record.preview.public(target) if run.record.preview else target
        return Fetched(url, problem=say.ENDLESS_REDIRECTS, redirects_forever=True)

    async def _download(self, request: Request) -> Response | Fetched:
        too_large = say.sitemap_too_large(request.meta[downloads.SIZE_LIMIT])
        result: Response | Fetched
        try:
            result = await self._crawler.engine.download_async(request)
            if downloads.TOO_LARGE in result.flags and not request.meta[IS_PAGE]:
                result = Fetched(request.url, problem=too_large, is_refused=True)
        except Exception as error:
            problem = too_large if downloads.is_too_large(error) else downloads.describe_error(error, request)
            is_blocked = isinstance(error, downloads.Refused) and error.outcome is Outcome.BLOCKED
            is_refused = isinstance(error, downloads.Refused) or downloads.is_too_large(error)
            result = Fetched(request.url, problem=problem, is_blocked=is_blocked, is_refused=is_refused)
        if self._run.stop.is_due:
            raise Postponed
        return result

    async def _fetch_robots(self, origin: str, for_a_variant: bool) -> Robots | str:
        url = f"{origin}/robots.txt"
        if for_a_variant:
            fetched = await self._follow(url, False, False, {PURPOSE_HEADER: b"variant"}, self.as_a_variant())
        else:
            fetched = await self.fetch(url)
            # Before the pages, all doubts are settled together.
            if self._run.record.listed and url in self.doubted:
                await self.wait_until_up(url)
                fetched = await self._follow(url, False, False, _CHECK)
        response = fetched.response
        if response is None:
            # RFC 9309 lets a crawler take endless redirects for a missing file.
            return Robots(404) if fetched.redirects_forever else fetched.problem
        return Robots(response.status, response.body, is_preview=bool(self._run.options.fetch_from))
