"""Adds rendering to a crawl that asks for it."""

from scrapy.settings import BaseSettings

from dupcrawl.config.limits import RenderLimits
from dupcrawl.config.options import Options
from dupcrawl.crawl.render.chromium import find_chromium

_PIPELINE = {"dupcrawl.pipelines.render.RenderPipeline": 150}


def set_up_rendering(options: Options, settings: BaseSettings) -> None:
    """Refuses at once what would fail at the first page."""
    if options.render == "never":
        return
    launch_options = settings.getdict("PLAYWRIGHT_LAUNCH_OPTIONS") | find_chromium(settings)
    RenderLimits.from_settings(settings)
    settings.set("PLAYWRIGHT_LAUNCH_OPTIONS", launch_options, "cmdline")
    settings["ITEM_PIPELINES"].update(_PIPELINE, "cmdline")
