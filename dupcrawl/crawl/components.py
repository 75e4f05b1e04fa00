"""Keeps dupcrawl's components in place when a user's settings name components of their own."""

from typing import Any

from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object

from dupcrawl import settings as project
from dupcrawl.messages import runs as say
from dupcrawl.model.errors import AuditError

_OPTIONAL = {"dupcrawl.pipelines.text.MinHashPipeline"}
"""Without it the analysis signs the pages, which only takes longer."""
_CONCLUSION = {path: order for path, order in project.EXTENSIONS.items() if path.endswith(".Conclusion")}
_PROCESSOR = project.ITEM_PROCESSOR
_SLOW_TO_IMPORT = {
    "COOKIES_ENABLED": ("DOWNLOADER_MIDDLEWARES_BASE", "scrapy.downloadermiddlewares.cookies.CookiesMiddleware"),
    "REMOTE_CONTROL_ENABLED": ("EXTENSIONS_BASE", "scrapy.extensions.remote_control.RemoteControl"),
    "TELNETCONSOLE_ENABLED": ("EXTENSIONS_BASE", "scrapy.extensions.telnet.TelnetConsole"),
}


def skip_unused_components(settings: BaseSettings) -> None:
    """Scrapy imports a component to learn that it is switched off, which for these takes a fifth of a short audit."""
    for switch, (name, path) in _SLOW_TO_IMPORT.items():
        if not settings.getbool(switch):
            settings[name].pop(path, None)


def add_own_components(settings: BaseSettings) -> None:
    """Scrapy replaces a dictionary that is given with -s or in `custom_settings`, where users mean to add to it."""
    if not issubclass(load_object(settings["ITEM_PROCESSOR"]), load_object(_PROCESSOR)):
        raise AuditError(say.wrong_item_processor(_PROCESSOR))
    for name, own in (("ITEM_PIPELINES", project.ITEM_PIPELINES), ("EXTENSIONS", _CONCLUSION)):
        given = {_loaded(path): order for path, order in settings.getdict(name).items()}
        enabled = [kind for kind, order in given.items() if order is not None and isinstance(kind, type)]
        for path, order in own.items():
            ours = load_object(path)
            if any(issubclass(kind, ours) for kind in enabled):
                continue
            if ours not in given:
                settings[name].set(path, order, "cmdline")
            elif path not in _OPTIONAL:
                raise AuditError(say.component_is_off(path, name))


def has_foreign_components(settings: BaseSettings) -> bool:
    named = [*settings.getdict("ITEM_PIPELINES"), *settings.getdict("EXTENSIONS"), *settings.getdict("ADDONS")]
    named += filter(None, settings.getdict("FEED_STORAGES").values())
    return not all(str(path).startswith(("dupcrawl.", "scrapy.")) for path in named)


def _loaded(path: Any) -> Any:
    try:
        return load_object(path)
    except (ImportError, NameError, ValueError):
        # Scrapy names the cause if the component is switched on, and passes over it if not.
        return path
