"""The same site, week after week."""

import time
from email.utils import formatdate

import pytest

from sites import Answer, html_page, markup, prose, swapped, urlset

TEXT = prose("text")


def conditional(body, validator="ETag", **headers):
    value, asked = {
        "ETag": ('W/"1"', "If-None-Match"),
        "Last-Modified": (formatdate(0, usegmt=True), "If-Modified-Since"),
    }[validator]
    return lambda request: Answer(
        *(("", 304) if request.headers[asked] == value else (body, 200)), {validator: value, **headers}
    )


def test_unchanged_pages_are_confirmed_and_not_downloaded(site):
    site.serve("/a", conditional(html_page(TEXT, "<link rel=canonical href=/c>")))
    site.serve("/b", conditional(html_page(f"{markup(TEXT)}<p class=x>extra</p>"), "Last-Modified"))
    site.serve("/c", conditional(html_page(TEXT)), listed=False)
    first, second = site.audit(), site.audit("-L", "INFO")
    assert second.tables["pages"] == first.tables["pages"] and "'dupcrawl/pages_unchanged': 3" in second.said
    assert site.audit(drop_css=".x", exits=1).pages["/b"]["match"] == "same_content"


def test_a_304_does_not_hide_a_changed_header(site):
    site.serve("/a", conditional(html_page(TEXT), **{"X-Robots-Tag": "noindex"}))
    assert site.audit().pages["/a"]["noindex"] == "true"
    site.serve("/a", conditional(html_page(TEXT)))
    assert site.audit().pages["/a"]["noindex"] == "false"


def test_the_store_does_not_grow(site):
    sizes = []
    for week in range(4):
        site.listed.clear()
        site.answers.clear()
        for number in range(60):
            site.add(f"/week-{week}/{number}", prose(f"{week} {number // 2}", 600))
        site.audit(exits=1)
        sizes.append((site.out / "store.sqlite").stat().st_size)
    # From the second run on, it also holds the words of the pages that have just gone.
    assert sizes[-1] < 1.05 * sizes[1] < 1.6 * sizes[0]


def test_new_persisting_fixed_and_not_rechecked(site):
    names = ("mended", "delisted", "down", "kept", "skipped")
    for name in names:
        site.add(f"/{name}", prose(name), f"/{name}")
        site.add(f"/{name}-copy", prose(name))
    first = site.audit(exits=1)
    assert {row["change"] for row in first.findings.values()} == {""}

    site.add("/mended-copy", prose("rewritten"))
    site.listed.remove("/delisted-copy")
    site.serve("/down-copy", Answer(status=500))
    second = site.audit(exclude="skipped", exits=1)
    assert {row["url"] for row in second.tables["fixed"]} == {"/mended-copy"}
    assert {key: row["change"] for key, row in second.findings.items()} == {
        ("http_error", "/down-copy"): "new",
        ("unresolved_duplicate", "/kept-copy"): "persisting",
        ("no_canonical", "/kept-copy"): "persisting",
        ("unresolved_duplicate", "/delisted-copy"): "persisting",
        ("no_canonical", "/delisted-copy"): "persisting",
    }
    assert [second.summary[name] for name in ("new", "fixed", "not_rechecked")] == [1, 2, 4]

    site.add("/down-copy", prose("down"))
    site.audit(verb="analyze", ignore="no_canonical", exits=1)
    third = site.audit(exits=1)
    assert {row["change"] for row in third.findings.values()} == {"persisting"}
    assert [row["code"] for row in third.tables["fixed"]] == ["http_error"]


def test_a_sitemap_that_fails_fixes_nothing(site):
    site.add_unique(1)
    site.serve("/gone", Answer(status=404), listed=False)
    site.serve_file("/second.xml", urlset([site.url("/gone")]))
    both = f"{site.url('/sitemap.xml')} {site.url('/second.xml')}"
    site.audit(url=both, exits=1)
    site.serve("/second.xml", Answer(status=502), listed=False)
    summary = site.audit(url=both, exits=1).summary
    assert (summary["fixed"], summary["not_rechecked"]) == (0, 1)


def counts(audit):
    return audit.summary["fixed"], audit.summary["not_rechecked"]


@pytest.mark.parametrize(("status", "follow_links"), [(500, True), (403, True), (500, False)])
def test_a_sitemap_at_a_usual_location_that_fails_fixes_nothing(site, status, follow_links):
    site.add("/", prose("home"), listed=False)
    site.add("/a", TEXT)
    site.add("/b", TEXT)
    arguments = {"url": site.origin, "follow_links": follow_links, "ignore": "orphan,not_in_sitemap"}
    site.audit(**arguments, exits=1)
    site.serve("/sitemap.xml", Answer(status=status), listed=False)
    second = site.audit(**arguments, exits=1 if follow_links else 2)
    assert counts(second) == (0, 0 if follow_links else 3) and f"HTTP {status}" in second.said


def test_one_of_two_sites_that_is_down_does_not_pass(site, other_site):
    site.add_unique(1)
    other_site.add("/a", TEXT)
    other_site.add("/b", TEXT)
    both = f"{site.origin} {other_site.origin}"
    site.audit(url=both, exits=1)
    other_site.answers["/sitemap.xml"] = other_site.otherwise = lambda _request: None
    second = site.audit(url=both, exits=1)
    assert (second.codes, counts(second)) == ({"sitemap_unreadable"}, (0, 3))


def test_spot_checks_fix_nothing_that_they_did_not_read(site):
    site.add("/a", TEXT)
    site.add("/b", TEXT)
    site.audit(exits=1)
    site.serve_file("/one.xml", urlset([site.url("/a")]))
    for _ in range(2):
        assert counts(site.audit(url=site.url("/one.xml"))) == (0, 3)
    assert site.audit(exits=1).summary["new"] == 0


def test_a_failing_link_of_a_chain_fixes_nothing(site):
    for place, path in enumerate(("/a", "/bb", "/ccc")):
        site.add(path, swapped(TEXT, range(15 * place)))
    assert site.audit(ignore="no_canonical").clusters == [["/a", "/bb", "/ccc"]]
    site.serve("/bb", Answer(status=500))
    assert counts(site.audit(ignore="no_canonical", exits=1)) == (0, 2)


def test_a_baseline_from_a_url(site, other_site):
    site.add("/a", TEXT)
    site.add("/b", TEXT)
    site.audit(exits=1)
    other_site.serve_file("/findings.csv?key=SECRET", (site.out / "findings.csv").read_bytes())
    baseline = other_site.url("/findings.csv?key=SECRET")
    site.audit(baseline=baseline, fail_on="notice", exits=0)
    site.add("/c", TEXT)
    failed = site.audit(baseline=baseline, exits=1)
    assert failed.summary["failing"] == 1
    other_site.requests.clear()
    assert (site.audit(verb="analyze", exits=1).summary["failing"], other_site.requests) == (1, [])
    assert b"SECRET" not in (site.out / "store.sqlite").read_bytes()


def test_analyze_equals_a_crawl_and_needs_no_network(site):
    site.add_unique()
    site.add("/a", f"<div class=text>{markup(TEXT)}</div>{markup(prose('a'))}")
    site.add("/b", f"<div class=text>{markup(swapped(TEXT, range(30)))}</div>{markup(prose('b'))}")
    arguments = {"threshold": 0.8, "content_css": ".text"}
    assert site.audit().clusters == []
    crawled = site.audit(out=site.folder / "fresh", **arguments)
    site.requests.clear()
    analysed = site.audit(verb="analyze", **arguments)
    assert (analysed.tables, analysed.clusters, site.requests) == (crawled.tables, [["/a", "/b"]], [])
    assert site.audit(verb="analyze").clusters == []
    assert "decides what is fetched" in site.audit(verb="analyze", max_pages=1, exits=2).said


@pytest.mark.parametrize(
    ("status", "wait", "least"),
    [(429, lambda: "2", 2), (503, lambda: formatdate(time.time() + 4, usegmt=True), 2), (429, lambda: "86400", 3)],
)
def test_retry_after_pauses_the_host(site, status, wait, least):
    site.add_unique(30)
    times, page = [], site.answers["/unique-0"]

    def throttled(_):
        times.append(time.monotonic())
        return page if len(times) > 1 else Answer(status=status, headers={"Retry-After": wait()})

    site.serve("/unique-0", throttled)
    audit = site.audit("-sDUPCRAWL_MAX_RETRY_AFTER=3")
    assert audit.codes == set()
    assert times[1] - times[0] >= least


def test_a_rate_limit_costs_no_page(site):
    site.add_unique(40)
    served = [0.0]

    def limited(request):
        if time.monotonic() - served[-1] < 0.05:
            return Answer(status=429)
        served.append(time.monotonic())
        return pages[request.path]

    pages, site.answers = site.answers, dict.fromkeys(site.answers, limited)
    audit = site.audit()
    assert ({path: row["status"] for path, row in audit.pages.items()}, audit.codes) == (
        dict.fromkeys(pages, "200"),
        set(),
    )
    assert sum(len(site.asked(path)) for path in pages) > len(pages), "The limit was never reached."
