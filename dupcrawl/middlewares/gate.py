"""Every request passes here: the guards on addresses and actions, robots.txt, and the user's secrets."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from dupcrawl import urls
from dupcrawl.audit.run import Verb
from dupcrawl.config.credentials import basic_login, may_send_secrets
from dupcrawl.crawl.http.addresses import AddressGuard
from dupcrawl.crawl.http.downloads import Refused
from dupcrawl.crawl.http.fetcher import IS_PAGE, IS_VARIANT, OBEY_ROBOTS, SHUT_OUT, Fetcher
from dupcrawl.crawl.running import Postponed, run_of
from dupcrawl.messages import downloads as say
from dupcrawl.model.page import ShutOut
from dupcrawl.model.response import Outcome
from dupcrawl.urls.actions import is_a_scripts_action


class GateMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._run, self._fetcher = run_of(crawler), Fetcher.of(crawler)
        self._guard = AddressGuard(self._run)
        self._has_secrets = bool(self._run.options.headers or self._run.options.auth)
        self._obeys = crawler.settings.getbool("ROBOTSTXT_OBEY")
        self._agent = crawler.settings["ROBOTSTXT_USER_AGENT"]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if run_of(crawler).verb is not Verb.CRAWL:
            raise NotConfigured
        return cls(crawler)

    async def process_request(self, request: Request) -> Response | None:
        if self._run.stop.is_due:
            raise Postponed
        run, url = self._run, request.url
        is_own = run.scope.has_host_of(url)
        if not (is_own and run.options.fetch_from) and not await self._guard.allows(url):
            detail = say.PRIVATE_BESIDE_A_PREVIEW if run.options.preview_origin else say.PRIVATE_ADDRESS
            raise Refused(Outcome.FETCH_FAILED, detail)
        if IS_PAGE not in request.meta and is_own and is_a_scripts_action(request.method, url):
            raise Refused(Outcome.FETCH_FAILED, say.LOOKS_LIKE_AN_ACTION)
        if request.meta.get(OBEY_ROBOTS):
            await self._apply_robots(request)
        if self._has_secrets and may_send_secrets(run, url):
            request.headers.update(run.options.headers)
            if run.options.auth:
                # As in a browser, a script's own Authorization stands.
                request.headers.setdefault("Authorization", basic_login(run.options.auth))
        if request.meta.get(IS_PAGE) and request.callback and url in self._fetcher.pages_at_hand:
            return self._fetcher.pages_at_hand.pop(url).replace(request=request)
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        run, url = self._run, request.url
        is_turned_away = self._has_secrets and response.status in (401, 403) and run.scope.has_host_of(url)
        if is_turned_away and IS_VARIANT not in request.meta and not may_send_secrets(run, url):
            run.record.note(say.SECRETS_ONLY_OVER_HTTPS)
        return response

    async def _apply_robots(self, request: Request) -> None:
        robots = await self._fetcher.robots(urls.origin_of(request.url), for_a_variant=IS_VARIANT in request.meta)
        if isinstance(robots, str):
            if self._obeys:
                raise Refused(Outcome.FETCH_FAILED, say.robots_unreachable(robots))
            return
        request.meta[SHUT_OUT] = shut_out = robots.shuts_out(request.url, self._agent)
        if self._obeys and shut_out and ShutOut.DUPCRAWL in shut_out:
            if robots.is_unavailable:
                raise Refused(Outcome.BLOCKED, say.robots_unavailable(robots.status))
            raise Refused(Outcome.BLOCKED, say.NOT_REQUESTED)
