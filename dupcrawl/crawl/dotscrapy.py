"""Fits Zyte's DotScrapy Persistence add-on, which keeps the folder .scrapy in S3, around the life of the store.

Left to Scrapy it is built after the spider, and so restores the folder over an open store. It saves when the engine
stops, which on a cancel is before the analysis has ended.
"""

import copy
import logging
import os
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.signalmanager import SignalManager
from scrapy.utils.misc import build_from_crawler, load_object

from dupcrawl.crawl.signals import audit_ended
from dupcrawl.messages import runs as say
from dupcrawl.model.errors import AuditError

_MODULE = "scrapy_dotpersistence"
_EXTENSION = f"{_MODULE}.DotScrapyPersistence"


class _KeptFolder:
    def __init__(self, crawler: Crawler) -> None:
        # With signals of its own, the add-on hears only what it is told here.
        stand_in = copy.copy(crawler)
        stand_in.signals = self._signals = SignalManager(stand_in)
        self._add_on: Any = build_from_crawler(load_object(_EXTENSION), stand_in)

    def save(self) -> None:
        self._signals.send_catch_log(signals.engine_stopped)


def restore_kept_folder(crawler: Crawler, out: Path | None) -> None:
    """Call this before the store is opened. The folder is saved once the store is closed."""
    if crawler.settings.getwithbase("EXTENSIONS").get(_EXTENSION) is None:
        return
    # The add-on only logs a failure, and goes on.
    log, errors = logging.getLogger(_MODULE), BufferingHandler(capacity=100)
    errors.setLevel(logging.ERROR)
    log.addHandler(errors)
    try:
        folder = _KeptFolder(crawler)
    except NotConfigured:
        return
    finally:
        log.removeHandler(errors)
    if errors.buffer and out and _is_kept(out):
        raise AuditError(say.HISTORY_NOT_RESTORED)
    crawler.settings["EXTENSIONS"].set(_EXTENSION, None, "cmdline")
    crawler.signals.connect(lambda: folder.save(), audit_ended, weak=False)


def _is_kept(out: Path) -> bool:
    return out.resolve().is_relative_to(Path(os.environ.get("DOTSCRAPY_DIR", ".scrapy")).resolve())
