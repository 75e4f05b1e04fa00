"""Refuses feeds that could not be written, before the crawl instead of after it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from scrapy.settings import BaseSettings
from scrapy.utils.conf import feed_complete_default_values_from_settings
from scrapy.utils.misc import load_object
from w3lib.url import file_uri_to_path

from dupcrawl.messages import outputs as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.tables import ROW_CLASSES
from dupcrawl.report.own_files import is_named
from dupcrawl.report.writers import FILES
from dupcrawl.store.database import FILE_NAME

_TAKEN = [FILE_NAME, *FILES]


def feeds_of(settings: BaseSettings) -> dict[str, dict[str, Any]]:
    return {
        str(uri): feed_complete_default_values_from_settings(options, settings, str(uri))
        for uri, options in settings.getdict("FEEDS").items()
    }


def check_feeds(settings: BaseSettings, tables: Sequence[str], folder: Path | None) -> None:
    for uri, options in feeds_of(settings).items():
        name = uri.rpartition("@")[2]
        if options["format"] not in settings.getwithbase("FEED_EXPORTERS"):
            raise AuditError(say.unknown_feed_format(name))
        try:
            accepted = tuple(map(load_object, options.get("item_classes") or ())) or (object,)
        except (ImportError, NameError, ValueError) as error:
            raise AuditError(say.bad_item_classes(name, error)) from None
        wanted = [table for table in tables if issubclass(ROW_CLASSES[table], accepted)]
        if options["format"] == "csv" and len(wanted) > 1 and not options.get("item_filter"):
            raise AuditError(say.several_tables_in_csv(name, ", ".join(wanted)))
        if len(urlparse(uri).scheme) < 2 or uri.startswith("file:"):
            path = Path(file_uri_to_path(uri) if uri.startswith("file:") else uri)
            _check_writable(path)
            is_own_table = options["format"] == "csv" and wanted == [path.stem]
            if folder and is_named(folder.resolve(), path.resolve(), _TAKEN) and not is_own_table:
                raise AuditError(say.feed_name_taken(path))


def _check_writable(path: Path) -> None:
    existing = next(place for place in (path, *path.absolute().parents) if os.path.exists(place))
    if path.is_dir():
        raise AuditError(say.feed_is_a_folder(path))
    if existing is not path and not existing.is_dir():
        raise AuditError(say.feed_is_under_a_file(path, existing))
    if not os.access(existing, os.W_OK):
        raise AuditError(say.feed_is_read_only(path, existing))
