"""Follows the links of a site whose pages take 200 ms, and a few of them 15 s, beside a bare crawl."""

import random
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from benchmarks.running import empty_folder, measured, table

_SECTIONS, _LIST_PAGES, _ARTICLES = "abcdefghij", 10, 15
_USUAL_SECONDS, _SLOW_SECONDS = 0.2, 15
_SLOW = {f"/topic-{_SECTIONS[number]}/story-{number + 1}-3" for number in range(6)}
"""They lie at six different depths."""
_PAGES = 1 + len(_SECTIONS) * _LIST_PAGES * (1 + _ARTICLES)


def measure(bare_script: Path | None, runs: int) -> str:
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url, script = f"http://127.0.0.1:{server.server_port}/", bare_script or Path(__file__).with_name("bare_links.py")
    try:
        times = [(measured(script, url).seconds, _audit(url)) for _ in range(runs)]
    finally:
        server.shutdown()
        server.server_close()
    bare, ours = map(median, zip(*times, strict=True))
    return f"{_PAGES:,} pages: audit {ours:.1f} s, bare crawl {bare:.1f} s: {ours / bare:.2f}x"


def _audit(url: str) -> float:
    with empty_folder() as out:
        arguments = (f"url={url}", f"out={out}", "follow_links=true", "fail_on=never")
        seconds = measured("-m", "dupcrawl", "crawl", "audit", *(f"-a{one}" for one in arguments)).seconds
        assert len(table(out, "pages")) == _PAGES, "the audit must read the whole site"
    return seconds


def _links() -> dict[str, list[str]]:
    """Each section is a list whose pages link only to the next one."""
    links = {"/": [f"/topic-{section}/page/1" for section in _SECTIONS]}
    for section in _SECTIONS:
        for page in range(1, _LIST_PAGES + 1):
            stories = [f"/topic-{section}/story-{page}-{story}" for story in range(_ARTICLES)]
            links[f"/topic-{section}/page/{page}"] = stories + [f"/topic-{section}/page/{page + 1}"] * (
                page < _LIST_PAGES
            )
            links |= {story: [f"/topic-{section}/page/1"] for story in stories}
    return links


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    links = _links()

    def do_GET(self) -> None:
        time.sleep(_SLOW_SECONDS if self.path in _SLOW else _USUAL_SECONDS)
        chance = random.Random(self.path)
        text = " ".join(f"w{chance.randrange(20_000):x}" for _ in range(300))
        links = "".join(f'<a href="{link}">More</a> ' for link in self.links.get(self.path, ()))
        body = f"<!doctype html><title>{self.path}</title><main><p>{text}</p></main><nav>{links}</nav>".encode()
        self.send_response(200 if self.path in self.links else 404)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass
