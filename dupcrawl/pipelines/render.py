"""Renders the pages that `render` asks for, and reads them again."""

from typing import TYPE_CHECKING

from scrapy.crawler import Crawler

from dupcrawl.config.limits import RenderLimits
from dupcrawl.crawl.items import PageItem, Unfinished
from dupcrawl.crawl.reading import read_in_worker
from dupcrawl.crawl.running import Postponed
from dupcrawl.messages import rendering as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.response import Outcome, Rendering, Response
from dupcrawl.pipelines.base import OwnPipeline

if TYPE_CHECKING:
    from dupcrawl.crawl.render.renderer import Renderer

_RENDERED = {
    "auto": {Outcome.NEEDS_JAVASCRIPT},
    "always": {Outcome.NEEDS_JAVASCRIPT, Outcome.PAGE, Outcome.SOFT_404, Outcome.NO_CONTENT, Outcome.GATED},
}
_WAITING_FOR_EACH_OPEN_PAGE = 4


class RenderPipeline(OwnPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._outcomes = _RENDERED[self.run.options.render]
        self._limits = RenderLimits.from_settings(crawler.settings)
        self._renderer: Renderer | None = None
        self._waiting = 0

    async def process_item(self, item: PageItem) -> PageItem:
        if not item.reading or item.reading.signals.outcome not in self._outcomes or item.reading.signals.pdf:
            return item
        # After a 304 this is the served HTML, which an earlier run stored without rendering it.
        served = item.response
        if served.status != 200 or not served.body:
            return item
        try:
            item.response, item.is_unchanged = served.after(await self._rendering_of(item)), False
        except (Postponed, AuditError) as error:
            if isinstance(error, AuditError):
                self.run.fail(error)
            raise Unfinished("not rendered", log_level="DEBUG") from None
        self.crawler.stats.inc_value(
            f"dupcrawl/{'render_failures' if item.response.rendered is None else 'pages_rendered'}"
        )
        item.served_reading, item.reading = item.reading, await read_in_worker(item.response, self.run)
        return item

    async def close_spider(self) -> None:
        if self._renderer:
            await self._renderer.close()

    async def _rendering_of(self, item: PageItem) -> Rendering:
        """Where it ran with files that Googlebot may not load, a second rendering shows what they are good for."""
        served = item.response
        rendering = await self._render(served, as_googlebot=False)
        disallowed = rendering.disallowed
        if not disallowed or not disallowed.any_loaded or rendering.problem or item.pending.purpose.is_probe:
            return rendering
        assert item.reading
        words = await self._words_in(served.after(rendering))
        # Scripts that do not double the served text cannot account for half of it.
        if words <= 2 * item.reading.blocks.word_count:
            return rendering
        without = await self._render(served, as_googlebot=True)
        if without.problem:
            return rendering._replace(problem=say.as_googlebot(without.problem))
        words_without = await self._words_in(served.after(without))
        return rendering._replace(disallowed=disallowed._replace(words_with=words, words_without=words_without))

    async def _words_in(self, response: Response) -> int:
        return (await read_in_worker(response, self.run)).blocks.word_count

    async def _render(self, response: Response, as_googlebot: bool) -> Rendering:
        if self._renderer is None:
            # Imported late, so that `auto` costs nothing on a site that needs no rendering.
            from dupcrawl.crawl.render.renderer import Renderer

            self._renderer = Renderer(self.crawler, self._limits)
        self._count_waiting(+1)
        try:
            return await self._renderer.render(response, as_googlebot)
        finally:
            self._count_waiting(-1)

    def _count_waiting(self, change: int) -> None:
        """Scrapy holds downloads back by the bytes in the pipelines, which would let thousands of shells queue up."""
        self._waiting += change
        if self._waiting > self._limits.pages * _WAITING_FOR_EACH_OPEN_PAGE:
            self.crawler.engine.pause()
        else:
            self.crawler.engine.unpause()
