"""Finds Chromium, without importing Playwright or starting its driver."""

import json
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from scrapy.settings import BaseSettings

from dupcrawl.model.errors import AuditError

HOW_TO_INSTALL = (
    "Install it with `playwright install --with-deps chromium` or, on Debian, `apt install chromium`, "
    "or name its program with -s DUPCRAWL_CHROMIUM=PATH."
)
# The headless shell comes first: it renders a page in about half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_OWN_BUILDS: dict[str, dict[str, str]] = {"chromium-headless-shell": {}, "chromium": {"channel": "chromium"}}


def find_chromium(settings: BaseSettings) -> dict[str, str]:
    """The launch options that choose it."""
    playwright = find_spec("playwright")
    if not (playwright and playwright.origin and find_spec("scrapy_playwright")):
        raise AuditError('Rendering needs the render extra. In dupcrawl\'s folder, run: pip install ".[render]"')
    named = settings.get("DUPCRAWL_CHROMIUM") or settings.getdict("PLAYWRIGHT_LAUNCH_OPTIONS").get("executable_path")
    for program in [os.path.expanduser(named)] if named else _PROGRAMS:
        if path := shutil.which(program):
            return {"executable_path": path}
    if named:
        raise AuditError(f"Rendering needs Chromium, and {named} is not a program. {HOW_TO_INSTALL}")
    options = _playwrights_own(Path(playwright.origin).parent / "driver" / "package")
    if options is None:
        raise AuditError(f"Rendering needs Chromium, and none was found. {HOW_TO_INSTALL}")
    return options


def _playwrights_own(driver: Path) -> dict[str, str] | None:
    """Each release of Playwright runs only the builds that it names."""
    revisions = {
        one["name"]: one["revision"] for one in json.loads((driver / "browsers.json").read_bytes())["browsers"]
    }
    for name, options in _OWN_BUILDS.items():
        if (_downloads(driver) / f"{name.replace('-', '_')}-{revisions.get(name)}" / "INSTALLATION_COMPLETE").exists():
            return options
    return None


def _downloads(driver: Path) -> Path:
    if chosen := os.environ.get("PLAYWRIGHT_BROWSERS_PATH"):
        return driver / ".local-browsers" if chosen == "0" else Path(chosen)
    cache = "~/Library/Caches" if sys.platform == "darwin" else os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(cache).expanduser() / "ms-playwright"
