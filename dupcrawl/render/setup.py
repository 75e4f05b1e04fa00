"""Adds rendering to a crawl that asks for it."""

from collections.abc import Mapping
from typing import Any

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from dupcrawl.crawl.session import Session
from dupcrawl.model.errors import AuditError
from dupcrawl.model.options import parse_options
from dupcrawl.render.chromium import find_chromium
from dupcrawl.render.limits import RenderLimits

_PIPELINE = {"dupcrawl.pipelines.render.RenderPipeline": 150}


def check_rendering(arguments: Mapping[str, Any], settings: BaseSettings) -> None:
    """On the arguments alone, so that a refusal leaves the audit folder untouched."""
    if parse_options({"render": arguments.get("render")}).render != "never":
        find_chromium(settings)
        RenderLimits.from_settings(settings)


def set_up_rendering(crawler: Crawler, session: Session) -> None:
    render = session.job.options.render
    if render == "never":
        return
    try:
        # A resumed run inherits `render` from the store.
        check_rendering({"render": render}, crawler.settings)
    except AuditError:
        session.job.close()
        raise
    crawler.settings["ITEM_PIPELINES"].update(_PIPELINE, "cmdline")
