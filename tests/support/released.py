"""Stores as released versions left them, and the site that they were made of.

Each dump in fixtures/stores was written by the release that introduced its format. `format-N` is the demo shop after
two runs. The others are of `serve_shop`, audited through `fetch_from` so that its URLs are the same on every port:

- `format-N-cut`: a whole run, then a run after `mend_shop` that was cut short.
- `format-N-shard-K`: the two shards of one crawl.
"""

import contextlib
import sqlite3

from sites import PROJECT, Answer, html_page, prose, urlset

PUBLIC = "https://shop.example"
PREVIEW_IN_DUMPS = "http://preview.invalid"
PAGES = {f"/p{number}": prose(number // 2, 60) for number in range(8)}


def restore(folder, name, preview=PREVIEW_IN_DUMPS):
    folder.mkdir()
    dump = (PROJECT / f"fixtures/stores/{name}.sql").read_text("utf-8")
    with contextlib.closing(sqlite3.connect(folder / "store.sqlite")) as connection:
        connection.executescript(dump.replace(PREVIEW_IN_DUMPS, preview))
    return folder / "store.sqlite"


def serve_shop(site):
    """Four pairs of copies, a PDF, and a page that only a canonical leads to."""
    site.serve_file("/sitemap.xml", urlset(PUBLIC + path for path in (*PAGES, "/variant", "/manual.pdf")))
    for path, words in PAGES.items():
        _serve_with_etag(site, path, _page(words))
    _serve_with_etag(site, "/variant", _page(prose("original", 60), '<link rel="canonical" href="/original">'))
    _serve_with_etag(site, "/original", _page(prose("original", 60)))
    _serve_with_etag(site, "/manual.pdf", "%PDF-1.7" + "x" * 5000, content_type="application/pdf")
    return {"url": f"{PUBLIC}/sitemap.xml", "fetch_from": site.origin}


def mend_shop(site):
    _serve_with_etag(site, "/p1", _page(prose("rewritten", 60)), etag='"2"')


def _page(words, head=""):
    return html_page(words, head, title="A page")


def _serve_with_etag(site, path, body, etag='"1"', **more):
    def answer(request):
        if request.headers["If-None-Match"] == etag:
            return Answer(status=304, headers={"ETag": etag})
        return Answer(body, headers={"ETag": etag}, **more)

    site.serve(path, answer, listed=False)
