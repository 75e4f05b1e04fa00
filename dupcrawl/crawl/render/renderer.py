"""Sees each page through the browser, whatever the page or the browser does."""

import asyncio
import logging
import time

from scrapy.crawler import Crawler

from dupcrawl.config.limits import RenderLimits
from dupcrawl.crawl.render.browser import Browser
from dupcrawl.crawl.render.network import Network, ResourceCache
from dupcrawl.crawl.render.visit import TICK, Visit
from dupcrawl.crawl.running import Postponed, run_of
from dupcrawl.messages import rendering as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError
from dupcrawl.model.response import Rendering, Response

logger = logging.getLogger(__name__)

_SECONDS_TO_HAND_OVER = 5
"""These seconds count from the timeout. A page that does not answer in this time has hung."""
_MOST_TIMEOUTS_HELD_BACK = 20


class Renderer:
    def __init__(self, crawler: Crawler, limits: RenderLimits) -> None:
        self._crawler, self._run, self._limits = crawler, run_of(crawler), limits
        self._browser, self._cache = Browser(crawler), ResourceCache()
        self._open_pages = asyncio.Semaphore(limits.pages)

    async def render(self, response: Response, as_googlebot: bool) -> Rendering:
        """Raises Postponed when the crawl is stopping, and AuditError when Chromium does not start at all."""
        async with self._open_pages:
            # Twice, as the crash may be another page's doing.
            for _ in range(2):
                self._leave_if_stopping()
                try:
                    rendering = await self._visit(response, as_googlebot)
                    break
                except (AuditError, Postponed):
                    raise
                except Exception as error:
                    logger.debug("Rendering %s failed", response.url, exc_info=error)
                    cause = shortened(str(error).partition("\n")[0] or type(error).__name__, 100)
                    rendering = Rendering(problem=say.failed_twice(cause))
            # Downloads are refused from then on, so the page may lack something.
            self._leave_if_stopping()
            return rendering

    async def close(self) -> None:
        await self._browser.close()

    async def _visit(self, response: Response, as_googlebot: bool) -> Rendering:
        network = Network(self._crawler, self._cache, self._limits.timeout, as_googlebot)
        async with self._browser.fresh_page() as page:
            visit = Visit(page, response, network, self._limits, self._crawler.settings.getint("DOWNLOAD_MAXSIZE"))
            running = asyncio.ensure_future(visit.run())

            def end(cause: str) -> None:
                running.cancel(cause)

            page.on("crash", lambda _: end(say.CRASHED))
            page.on("close", lambda _: end(say.CLOSED))
            try:
                return await self._supervise(visit, running, network)
            finally:
                running.cancel()
                network.give_up()

    async def _supervise(self, visit: Visit, running: asyncio.Future[Rendering], network: Network) -> Rendering:
        timeout = self._limits.timeout
        spent = held_back = 0.0
        while spent < timeout + _SECONDS_TO_HAND_OVER:
            before = time.monotonic()
            await asyncio.wait([running], timeout=TICK)
            if running.done():
                try:
                    return running.result()
                except asyncio.CancelledError as cancelled:
                    raise RuntimeError(*cancelled.args) from None
            self._leave_if_stopping()
            if network.is_held_back and held_back < timeout * _MOST_TIMEOUTS_HELD_BACK:
                held_back += time.monotonic() - before
            else:
                spent += time.monotonic() - before
            visit.time_is_up = spent >= timeout
        return Rendering(problem=say.hung(timeout))

    def _leave_if_stopping(self) -> None:
        if self._run.stop.is_due:
            raise Postponed
