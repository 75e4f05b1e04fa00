"""One page in the browser, from its served HTML until its text has settled."""

import asyncio
import contextlib
import time
from importlib.resources import files
from typing import Any

from playwright.async_api import CDPSession, Error, Page

from dupcrawl import urls
from dupcrawl.config.limits import RenderLimits
from dupcrawl.crawl.render.network import Network, Resource
from dupcrawl.messages import rendering as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.response import Rendering, Response

TICK = 0.1

_WATCH = files("dupcrawl.crawl.render").joinpath("watch.js").read_text(encoding="utf-8")
_NOT_LOADED = frozenset(
    {"Image", "Media", "Font", "TextTrack", "Manifest", "Prefetch", "Ping", "CSPViolationReport", "EventSource"}
)
_MOST_ERRORS_IN_A_PART = 10
_MOST_LOADS = 3
"""A page may reload itself, say to use a cookie that it has set, but not without end."""
_QUIETS_WHEN_BARE = 4
"""A page without text gets this many times as long to show some."""


class Visit:
    """Requests are paused through the DevTools protocol, as Playwright's own routes let redirects pass unseen."""

    _devtools: CDPSession
    _frame: str

    def __init__(self, page: Page, response: Response, network: Network, limits: RenderLimits, longest: int) -> None:
        self._page, self._response, self._network = page, response, network
        self._limits, self._longest = limits, longest
        self._is_refreshing = False
        self._loads = 0
        self._navigated_to: str | None = None
        self._active_at = self._changed_at = time.monotonic()
        self._errors_in_a_row = 0
        self.time_is_up = False

    async def run(self) -> Rendering:
        await self._open()
        while True:
            await asyncio.sleep(TICK)
            state = await self._evaluate("look()")
            if self._navigated_to:
                return Rendering(b"", self._navigated_to)
            is_settled = state is not None and self._is_settled(state)
            if state and (is_settled or self.time_is_up):
                return await self._capture(state, is_settled)

    async def _open(self) -> None:
        devtools = self._devtools = await self._page.context.new_cdp_session(self._page)
        devtools.on("Fetch.requestPaused", self._on_request)
        devtools.on("Page.frameRequestedNavigation", self._on_navigation)
        self._frame = (await devtools.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        await asyncio.gather(
            devtools.send("Page.enable"),
            devtools.send("Page.addScriptToEvaluateOnNewDocument", {"source": _WATCH}),
            devtools.send("Fetch.enable"),
        )
        outcome = await devtools.send("Page.navigate", {"url": self._response.url})
        if outcome.get("errorText") and not self._navigated_to:
            raise Error(outcome["errorText"])

    async def _evaluate(self, call: str) -> Any:
        """None while the page is between two documents."""
        try:
            answer = await self._devtools.send(
                "Runtime.evaluate", {"expression": f"__dupcrawl.{call}", "returnByValue": True}
            )
        except Error:
            self._errors_in_a_row += 1
            if self._errors_in_a_row > _MOST_ERRORS_IN_A_PART:
                raise
            return None
        self._errors_in_a_row = 0
        return None if "exceptionDetails" in answer else answer["result"].get("value")

    def _is_settled(self, state: dict[str, Any]) -> bool:
        now = time.monotonic()
        if state["hasChanged"]:
            self._changed_at = now
        if state["hasChanged"] or state["isWaiting"] or self._network.is_busy:
            self._active_at = now
            return False
        return now - self._active_at >= self._limits.quiet * (_QUIETS_WHEN_BARE if state["isBare"] else 1)

    async def _capture(self, state: dict[str, Any], is_settled: bool) -> Rendering:
        url, network = urls.normalise(state["url"]), self._network
        if url is None:
            return Rendering(problem=say.sent_away(shortened(state["url"])))
        # A client-side router redirects without a request. One that only tidies the URL has gone nowhere.
        if urls.address_of(url) != urls.address_of(self._response.url):
            return Rendering(b"", url)
        if not state["isParsed"]:
            return Rendering(problem=say.still_loading(self._limits.timeout))
        was_changing = not is_settled and time.monotonic() - self._changed_at < self._limits.quiet * _QUIETS_WHEN_BARE
        markup = await self._evaluate(f"markup({self._longest})")
        if markup is False:
            return Rendering(problem=say.grew_too_large(self._longest))
        if markup is None:
            return Rendering(problem=say.NO_DOCUMENT)
        network.give_up()
        problem = ""
        if was_changing:
            problem = say.still_changing(self._limits.timeout)
        elif network.outages:
            problem = say.rendered_without(network.misses[min(network.outages)])
        missed = network.misses[min(network.misses)] if network.misses else None
        disallowed = await network.scripts_and_data.disallowed(network.misses)
        return Rendering(markup.encode(errors="replace"), None, problem, missed, disallowed)

    def _on_navigation(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self._frame:
            self._is_refreshing = event["reason"] == "metaTagRefresh"

    async def _on_request(self, event: dict[str, Any]) -> None:
        answer = await self._answer(event)
        reply: dict[str, Any] = {"requestId": event["requestId"]}
        # The page may be gone by now, and the browser refuses an answer with a status or header that it cannot read.
        if answer:
            self._active_at = time.monotonic()
            headers = [{"name": name, "value": value} for name, value in answer.headers]
            answered = {"responseCode": answer.status, "responsePhrase": "-", "responseHeaders": headers}
            with contextlib.suppress(Exception):
                await self._devtools.send("Fetch.fulfillRequest", reply | answered | {"body": answer.body})
                return
        with contextlib.suppress(Exception):
            # Any other reason would put an error page in the place of a page that tried to navigate.
            await self._devtools.send("Fetch.failRequest", reply | {"errorReason": "Aborted"})

    async def _answer(self, event: dict[str, Any]) -> Resource | None:
        asked, kind, network = event["request"], event["resourceType"], self._network
        headers = {name.lower(): value for name, value in asked["headers"].items()}
        is_icon = kind == "Other" and headers.get("accept", "").startswith("image/")
        if kind in _NOT_LOADED or is_icon or "prefetch" in headers.get("sec-purpose", headers.get("purpose", "")):
            return None
        if kind == "Document":
            url = network.public_url(asked["url"])
            if event["frameId"] != self._frame:
                return await network.answer(asked, kind) if network.is_own(url) else None
            self._loads += 1
            if self._loads == 1:
                return _as_served(self._response)
            # A refresh is read from the markup, where its delay says whether it is a redirect.
            if self._is_refreshing:
                return None
            if url != self._response.url:
                self._navigated_to = self._navigated_to or url
                return None
            if self._loads > _MOST_LOADS:
                return None
        return await network.answer(asked, kind)


def _as_served(response: Response) -> Resource:
    content_type = response.header("content-type") or "text/html"
    # As in the reading of the served HTML, valid UTF-8 is UTF-8 whatever the page declares.
    with contextlib.suppress(UnicodeDecodeError):
        if not response.body.decode().isascii():
            content_type = f"{content_type.partition(';')[0]}; charset=utf-8"
    return Resource.of(200, [("content-type", content_type)], response.body)
