"""What a recurring audit remembers: the trend, first sightings, changed texts and moved pages."""

from browser import chromium, opened
from sites import Answer, prose, swapped

MOVED = "moved_without_redirect"


def remove(site, path):
    site.listed.remove(path)
    del site.answers[path]


def test_three_runs(site):
    site.add_unique()
    site.add("/copy", prose("unique 0"), "/copy")
    first = site.audit(exits=1)
    site.add("/unique-1", swapped(prose("unique 1"), range(0, 200, 4)), "/unique-1")
    site.add("/fresh", prose("unique 2"), "/fresh")
    second = site.audit(exits=1)
    site.audit(verb="analyze", fail_on="never")
    site.audit("-sCLOSESPIDER_PAGECOUNT=1", "-sCONCURRENT_REQUESTS=1", exits=2)
    site.serve("/copy", Answer("", 301, {"Location": "/unique-0"}), listed=False)
    site.listed.remove("/copy")
    third = site.audit(exits=1)

    summaries = [audit.summary for audit in (first, second, third)]
    assert [(row["finished"], int(row["errors"]), int(row["clusters"])) for row in third.table("history")] == [
        (summary["finished"], summary["findings"]["error"], summary["clusters"]) for summary in summaries
    ]
    assert int(third.table("history")[-1]["fixed"]) == third.summary["fixed"] > 0
    seen = {url: row["first_seen"] for (_, url), row in second.findings.items()}
    assert (seen["/copy"], seen["/fresh"]) == (first.summary["finished"], second.summary["finished"])
    assert {row["first_seen"] for row in third.findings.values()} == {second.summary["finished"]}

    assert {row["text_change"] for row in first.pages.values()} == {""}
    changes = {path: row["text_change"] for path, row in second.pages.items()}
    assert (float(changes["/unique-1"]), float(changes["/unique-0"]), changes["/fresh"]) == (0.25, 0, "")
    assert float(third.pages["/unique-1"]["text_change"]) == 0
    with chromium() as browser, opened(browser, site.out / "report.html") as tab:
        assert tab.locator("#view .trend").count() == 1


def test_a_moved_page_is_raised_until_it_redirects(site):
    site.add_unique()
    names = ("same", "edited", "sent-away", "redirected", "deleted")
    for name in names:
        site.add(f"/2026/{name}", prose(name), f"/2026/{name}")
    site.audit()
    for name in names:
        remove(site, f"/2026/{name}")
    for name in names[:-1]:
        site.add(f"/{name}", swapped(prose(name), range(0, 200 * (name == "edited"), 25)), f"/{name}")
    site.serve("/2026/sent-away", Answer("", 301, {"Location": "/unique-0"}), listed=False)
    site.serve("/2026/redirected", Answer("", 301, {"Location": "/redirected"}), listed=False)

    def moved(audit):
        return {url: row["related_url"] for (code, url), row in audit.findings.items() if code == MOVED}

    expected = {f"/2026/{name}": f"/{name}" for name in names[:3]}
    second = site.audit()
    assert moved(second) == expected
    # A redirect that is there already was someone's choice, and the plan leaves it.
    assert [row["to"] for row in second.table("redirects")] == ["/edited", "/same"]
    assert second.summary["after_plan"]["codes"][MOVED] == 1
    assert moved(site.audit(verb="analyze")) == moved(site.audit()) == expected
    site.serve("/2026/same", Answer("", 301, {"Location": "/same"}), listed=False)
    last = site.audit()
    assert [(row["url"], row["resolution"]) for row in last.table("fixed")] == [("/2026/same", "redirected")]
    assert moved(last).keys() == expected.keys() - {"/2026/same"}


def test_a_deleted_page_has_not_moved_to_its_old_sibling(site):
    site.add_unique()
    for name in ("york", "leeds"):
        site.add(f"/{name}", swapped(prose("plumber"), [3], name), f"/{name}")
    site.audit(fail_on="never")
    remove(site, "/york")
    assert MOVED not in site.audit().codes


def test_the_store_does_not_grow_with_runs_that_change_every_page(site):
    sizes = []
    for run in range(5):
        for number in range(20):
            site.add(f"/{number}", prose(f"{number} in run {run}", 2000), f"/{number}")
        site.audit()
        sizes.append((site.out / "store.sqlite").stat().st_size)
    assert sizes[-1] <= 1.05 * sizes[2]
