"""Ways in which a site goes down, and a site with a little of everything to try them on."""

import random
import signal
import socket
import struct
import threading
import time

from sites import XMLNS, Answer, Running, _Handler, _Server, html_page, markup, prose, tables_in, urlset

SHORT_WAIT = ("-s", "DUPCRAWL_OUTAGE_WAIT=0.5", "-s", "DUPCRAWL_MAX_RETRY_AFTER=0.1")


def reset(request):
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.connection.close()


def cut_body(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 9000\r\n\r\n<html><p>The")


def maintenance(_request):
    return Answer(html_page(f"<p>We will be back soon.</p><p>Request {time.monotonic_ns()}</p>", title="Sorry"))


WAYS_DOWN = {
    "refusal": reset,
    "502": Answer("Bad gateway", 502),
    "429": Answer("Slow down", 429),
    "reset": reset,
    "cut body": cut_body,
    "maintenance page": maintenance,
    "empty page": Answer(""),
    "kill": None,
}


class Outage:
    """From the request with this number on, for so many requests or for good, the site answers with `down`."""

    def __init__(self, site, down, start, length=None, on_start=None):
        self._site, self._healthy, self.has_begun = site, site.answer_for, False
        count, lock = iter(range(10**9)), threading.Lock()

        def answer_for(path):
            with lock:
                number = next(count)
            if number == start:
                self.has_begun = True
                if on_start:
                    on_start()
            is_down = number >= start and (length is None or number < start + length)
            return down if is_down and down else self._healthy(path)

        site.answer_for = answer_for

    def end(self):
        self._site.answer_for = self._healthy


def notice(_request):
    words = f"<h1>Even geduld</h1><p>Wij zijn zo terug, probeer het straks opnieuw.</p><p>{time.monotonic_ns()}</p>"
    return Answer(html_page(words, '<meta name="robots" content="noindex">', "Helaas"))


PARTIAL_FAILURES = {
    "limiter's page": Answer(html_page(prose("slow down", 60), title="Langzaam")),
    "noindex notice": notice,
    "404": Answer("Not found", 404),
    "long notice": Answer(html_page(prose("in the whole template", 300), title="Storing")),
    "soft 404": Answer(html_page("<h1>Page not found</h1>", title="Page not found")),
    "maintenance page": maintenance,
}


def fail_a_share(site, seed, arguments, healthy):
    """A cache keeps the rest of the site up. `healthy` is the audit of the whole site that `site.out` holds."""
    chance, way = random.Random(seed), list(PARTIAL_FAILURES)[seed % len(PARTIAL_FAILURES)]
    pages = [f"/p{number}" for number in range(24)]
    # A limiter lets a page through in the end, where an origin that is down does not.
    is_lasting = chance.random() < 0.6
    left = dict.fromkeys(chance.sample(pages, chance.randint(9 if is_lasting else 2, 20)), 10**9 if is_lasting else 1)
    failing, answer_for = set(left), site.answer_for
    print(f"Seed {seed}: {way} on {sorted(failing)}, {'for good' if is_lasting else 'once'}")

    def partly(path):
        left[path] = left.get(path, 0) - 1
        return PARTIAL_FAILURES[way] if left[path] >= 0 else answer_for(path)

    site.answer_for = partly
    for _ in range(1 + is_lasting):
        audit = site.audit(*SHORT_WAIT, **arguments, exits=1)
        planned = (site.out / "plan/sitemap.xml").read_text()
        moves = {path: row["action"] for path, row in audit.pages.items() if row["action"] in ("redirect", "canonical")}
        assert audit.summary["fixed"] == 0
        if is_lasting:
            assert [path for path in failing if path in moves or f"{site.url(path)}<" not in planned] == []
        else:
            assert audit.tables["pages"] == healthy.tables["pages"]
    site.answer_for = answer_for
    assert site.audit(**arguments, exits=1).tables["pages"] == healthy.tables["pages"]


def listen_again(site):
    """On the same port, after `site.close()`."""
    site._server = _Server(site._server.server_address, _Handler)
    site._server.site = site
    threading.Thread(target=site._server.serve_forever, args=(0.02,), daemon=True).start()


def serve_mixed_site(site):
    """Returns the arguments that audit it."""
    for number in range(24):
        links = f'<a href="/linked-{number % 3}">more</a>'
        site.add(f"/p{number}", markup(prose(number // 2 if number < 8 else number, 120)) + links)
    for number in range(3):
        site.add(f"/linked-{number}", prose(f"linked {number}", 120), listed=False)
        site.add(f"/short-{number}", prose(f"short {number}", 12))
        site.serve(f"/old-{number}", Answer("", 301, {"Location": "/p9"}))
    site.add("/variant", prose("original", 120), "/original")
    site.add("/original", prose("original", 120), "/original", listed=False)
    site.add("/", markup(prose("home", 120)) + '<a href="/p0">first</a>')
    site.serve("/broken", Answer("Oh", 500))
    site.add("/private", prose("private"))
    site.listed.append("/gone")
    halves = {"/a.xml": site.listed[::2], "/b.xml": site.listed[1::2]}
    for path, listed in halves.items():
        site.serve_file(path, urlset(map(site.url, listed)), "application/xml")
    children = "".join(f"<sitemap><loc>{site.url(path)}</loc></sitemap>" for path in halves)
    site.serve_file("/index.xml", f"<sitemapindex {XMLNS}>{children}</sitemapindex>", "application/xml")
    site.serve_file("/robots.txt", f"User-agent: *\nDisallow: /private\nSitemap: {site.url('/index.xml')}\n")
    return {"url": site.origin, "follow_links": True}


def break_at_random(site, seed, arguments, unbroken, requests):
    """Fails on a false verdict. Returns the way down, and whether the run came through it."""
    chance = random.Random(seed)
    way = list(WAYS_DOWN)[seed % len(WAYS_DOWN)]
    start = chance.randrange(requests - 2)
    # Scrapy slows down for each 429, so a lasting one would take a minute.
    length = chance.choice([1, 4] if way == "429" else [1, 4, 12, None, None])
    site.out = site.folder / f"audit-{seed}"
    print(f"Seed {seed}: {way} from request {start} on, for {length or 'good'}")
    with Running(site, site.command(*SHORT_WAIT, **arguments)) as running:
        on_start = {"kill": running.kill, "refusal": site.close}.get(way)
        outage = Outage(site, WAYS_DOWN[way], start, None if way == "refusal" else length, on_start)
        running.communicate(timeout=120)
    outage.end()
    if way == "refusal" and outage.has_begun:
        listen_again(site)
    assert outage.has_begun and running.returncode in (1, 2, -signal.SIGKILL)
    if running.returncode != 1:
        site.audit(**arguments, resume=True, exits=1)
    assert tables_in(site.out) == unbroken
    return way, running.returncode == 1
