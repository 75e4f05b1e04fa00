"""`fetch_from`: a download handler that asks a preview server or a build folder in the site's place."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware
from scrapy.http import Response

from dupcrawl import urls
from dupcrawl.crawl.http.addresses import is_private_host
from dupcrawl.crawl.http.build_folder import answer_from_build
from dupcrawl.crawl.http.downloads import SIZE_LIMIT
from dupcrawl.crawl.http.handler import Handler
from dupcrawl.crawl.running import run_of
from dupcrawl.extract.host_rules import HostRules
from dupcrawl.extract.static_host import StaticHost
from dupcrawl.urls.scope import Preview


class PreviewHandler(Handler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._run = run_of(crawler)
        options, record = self._run.options, self._run.record
        origin = options.preview_origin or ""
        self._preview = record.preview or Preview(origin, origin)
        self._build = (
            StaticHost(options.build_folder, options.host_style, record.base_path) if options.build_folder else None
        )
        self._rules = self._build and HostRules(self._build, options.host_style)
        uses_proxies = crawler.settings.getbool("HTTPPROXY_ENABLED")
        self._proxies = HttpProxyMiddleware.from_crawler(crawler) if uses_proxies else None
        self._is_local: bool | None = None

    async def download_request(self, request: Request) -> Response:
        if not self._run.scope.has_host_of(request.url):
            return await super().download_request(request)
        if self._build and self._rules:
            return answer_from_build(self._build, self._rules, request.url, request.meta.get(SIZE_LIMIT, 0))
        url = self._preview.stand_in(request.url)
        if url is None:
            return Response(request.url, 404)
        stand_in = await self._stand_in(request, url)
        try:
            response = await super().download_request(stand_in)
        finally:
            request.meta.update(stand_in.meta, proxy=stand_in.meta.get("proxy"))
        return response.replace(url=request.url)

    async def _stand_in(self, request: Request, url: str) -> Request:
        """Any proxy was chosen for the public host. None can be expected to reach a preview on this network."""
        meta = {name: value for name, value in request.meta.items() if name != "proxy"}
        stand_in = request.replace(url=url, meta=meta)
        stand_in.headers.pop("Proxy-Authorization", None)
        if self._proxies and self._proxies.proxies:
            if self._is_local is None:
                self._is_local = await is_private_host(urls.host_name(url))
            if not self._is_local:
                self._proxies.process_request(stand_in)
        return stand_in
