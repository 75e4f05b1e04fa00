"""What the tests of rendering share."""

import mimetypes
import os

import pytest
from scrapy.settings import Settings

from dupcrawl.crawl.render.chromium import find_chromium
from dupcrawl.model.errors import AuditError
from sites import PROJECT, Answer, markup, prose

SPA = PROJECT / "fixtures" / "spa"


def need_browser(program=""):
    try:
        return find_chromium(Settings({"DUPCRAWL_CHROMIUM": program}))
    except AuditError as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


def serve_spa(site, paths):
    site.otherwise = Answer((SPA / "index.html").read_bytes())
    site.listed += paths
    for file in SPA.iterdir():
        site.serve_file(f"/{file.name}", file.read_bytes(), mimetypes.guess_type(file)[0])


def shell(script, head=""):
    """An empty page whose script may await, and may call show(markup)."""
    return Answer(
        f'<!doctype html><html><head><title>Shell</title>{head}</head><body><div id="root"></div><script type="module">'
        f"const show = (html) => root.innerHTML = `<main>${{html}}</main>`; {script}</script></body></html>"
    )


def showing(topic):
    return f"show('{markup(prose(topic, 80))}');"


def text_of(audit, path):
    return audit.pages[path]["text"].split()
