"""One Chromium for the crawl: started for the first page that needs it, and again after a crash."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from typing import Any

from playwright.async_api import Browser as Chromium
from playwright.async_api import Page
from scrapy.crawler import Crawler
from scrapy_playwright.handler import Config
from scrapy_playwright.provider import PlaywrightBrowserProvider

from dupcrawl.crawl.render.chromium import NO_NETWORK
from dupcrawl.crawl.render.sandbox import Sandbox
from dupcrawl.crawl.running import run_of
from dupcrawl.messages import rendering as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError

_CHROMIUMS_LINE = re.compile(r"\[pid=\d+\]\[err\] (\S.*)")
_FEATURES_OFF = (
    # Each new context would load the address bar's own pages and a spare process, which costs more than the page.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    # This switch takes the place of Playwright's, so it repeats the features that bear on loading a page.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,AvoidCorsURLLoaderRestartOnRedirect,PaintHolding",
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,MediaRouter,OptimizationHints",
    "LensOverlay,AimEnabled,PreconnectToSearch,NetworkTimeServiceQuerying",
)
_LEAN = ("--disable-gpu", "--js-flags=--max-old-space-size=1024", f"--disable-features={','.join(_FEATURES_OFF)}")
_PATIENCE = 30
"""Seconds for the browser to open or close something. After that it counts as hung."""


class Browser:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._provider: PlaywrightBrowserProvider | None = None
        self._chromium: Chromium | None = None
        self._sandbox = Sandbox(run_of(crawler).record)
        self._has_run = False
        self._starting = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def fresh_page(self) -> AsyncIterator[Page]:
        """In a context of its own, so that no page sees the cookies or storage of those before it."""
        chromium = await self._running()
        async with self._given_up_on_error(chromium):
            context = await chromium.new_context(
                user_agent=self._crawler.settings["USER_AGENT"], service_workers="block", accept_downloads=False
            )
            page = await context.new_page()
        try:
            yield page
        finally:
            with contextlib.suppress(Exception):
                async with self._given_up_on_error(chromium):
                    await context.close()

    async def close(self) -> None:
        """The driver takes the browser with it. It also does so when this process dies and its pipe closes."""
        provider, self._provider, self._chromium = self._provider, None, None
        if provider:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(provider.close(), 2 * _PATIENCE)

    @contextlib.asynccontextmanager
    async def _given_up_on_error(self, chromium: Chromium) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_PATIENCE):
                yield
        except Exception:
            if self._chromium is chromium:
                self._chromium = None
            raise

    async def _running(self) -> Chromium:
        async with self._starting:
            if self._chromium is None or not self._chromium.is_connected():
                await self.close()
                try:
                    self._chromium = await self._launch()
                except Exception as error:
                    if self._has_run:
                        raise
                    raise AuditError(say.could_not_start(_cause_of(error))) from error
                self._has_run = True
                self._crawler.stats.inc_value("dupcrawl/browser_starts")
            return self._chromium

    async def _launch(self) -> Chromium:
        config = Config.from_settings(self._crawler.settings)
        options: dict[str, Any] = {
            **config.launch_options,
            "args": [*_LEAN, *config.launch_options.get("args", ()), *NO_NETWORK],
            "ignore_default_args": ["--disable-popup-blocking"],
            "proxy": None,
            # Ctrl-C is Scrapy's to handle.
            "handle_sigint": False,
        }
        # A remote browser would have a network of its own.
        self._provider = PlaywrightBrowserProvider(
            replace(config, browser_type_name="chromium", launch_options=options, cdp_url=None, connect_url=None)
        )
        await self._provider.start()
        start_chromium: Callable[[], Awaitable[Chromium]] = self._provider.launch_browser
        if "chromium_sandbox" in options:
            return await start_chromium()

        def launch(with_sandbox: bool) -> Awaitable[Chromium]:
            options["chromium_sandbox"] = with_sandbox
            return start_chromium()

        return await self._sandbox.start(launch)


def _cause_of(error: Exception) -> str:
    """Chromium's last words, as Playwright's own first line only says that it has closed."""
    lines = _CHROMIUMS_LINE.findall(str(error)) or str(error).splitlines()[:1] or [type(error).__name__]
    return shortened(lines[-1], 200)
