"""Pages that stop being indexable: they are a finding for 30 days, and never good news."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from sites import Answer, html_page, prose, swapped

LOST = "became_non_indexable"
NOINDEX = '<meta name="robots" content="noindex">'


def lost(audit):
    return {url for code, url in audit.findings if code == LOST}


def counts(audit):
    return audit.summary["fixed"], audit.summary["not_rechecked"]


def let_days_pass(site, days):
    then = (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")
    with closing(sqlite3.connect(site.out / "store.sqlite")) as store, store:
        store.execute("UPDATE runs SET finished_at = ?", (then,))


def test_each_way_out_of_the_index_is_raised_until_the_page_is_back(site):
    site.add_unique(8)
    site.audit()
    site.add("/unique-0", prose("unique 0"), head=NOINDEX)
    site.add("/unique-1", prose("unique 1"), headers={"X-Robots-Tag": "noindex"})
    site.add("/unique-2", prose("unique 2"), "/unique-7")
    site.add("/unique-3", prose("unique 3"), "https://elsewhere.example/")
    site.serve_file("/robots.txt", "User-agent: *\nDisallow: /unique-4\n")
    site.add("/new", prose("new"), head=NOINDEX)
    expected = {f"/unique-{number}" for number in range(5)}
    assert lost(site.audit()) == expected
    del site.listed[:5]
    third = site.audit()
    assert {third.findings[LOST, url]["change"] for url in expected} == {"persisting"}
    assert lost(third) == lost(site.audit(verb="analyze")) == expected
    site.add_unique(8)
    site.serve_file("/robots.txt", "")
    back = site.audit()
    assert not lost(back)
    assert {row["url"]: row["resolution"] for row in back.table("fixed") if row["code"] == LOST} == dict.fromkeys(
        expected, "corrected"
    )


def test_a_page_that_is_blocked_as_it_leaves_the_sitemap(site):
    site.add_unique()
    site.audit()
    site.listed.remove("/unique-0")
    site.serve_file("/robots.txt", "User-agent: *\nDisallow: /unique-0\n")
    assert lost(site.audit()) == {"/unique-0"}


def test_findings_that_vanish_with_the_page_are_never_fixed(site):
    site.add_unique()
    for path in ("/hidden", "/stays"):
        site.add(path, prose(path), path, title="Tea")
    assert site.audit().codes == {"duplicate_title"}
    site.add("/hidden", prose("/hidden"), "/hidden", NOINDEX, "Tea")
    second = site.audit()
    assert (second.codes, counts(second)) == ({LOST, "sitemap_lists_noindex"}, (0, 2))
    site.listed.remove("/hidden")
    let_days_pass(site, 29)
    third = site.audit()
    assert (third.codes, counts(third)) == ({LOST}, (1, 2))
    assert [row["code"] for row in third.table("fixed")] == ["sitemap_lists_noindex"]
    let_days_pass(site, 31)
    assert lost(site.audit(verb="analyze")) == {"/hidden"}
    for _ in range(2):
        lapsed = site.audit()
        assert (lapsed.codes, counts(lapsed)) == (set(), (0, 0))


def test_to_hide_either_of_two_duplicates_is_a_fix(site):
    site.add_unique()
    for path in ("/a", "/a-copy", "/b", "/b-copy", "/c", "/c-copy"):
        site.add(path, prose(path[1]))
    site.audit(exits=1)
    site.add("/a-copy", prose("a"), head=NOINDEX)
    site.add("/b", prose("b"), head=NOINDEX)
    site.serve_file("/robots.txt", "User-agent: *\nDisallow: /c-copy\n")
    site.add("/unique-0", prose("unique 0"), "/moved")
    site.add("/moved", prose("unique 0"), "/moved")
    audit = site.audit()
    fixed = {row["url"]: row["resolution"] for row in audit.table("fixed") if row["code"] == "unresolved_duplicate"}
    assert (lost(audit), fixed) == (set(), {"/a-copy": "noindex", "/b-copy": "noindex"})


def test_a_run_that_did_not_read_the_page_does_not_hide_the_change(site):
    site.add_unique()
    site.audit()
    site.serve("/unique-0", Answer(html_page(prose("error"), NOINDEX), 500))
    assert not lost(site.audit("-sRETRY_TIMES=0", exclude="unique-1", exits=1))
    for number in range(2):
        site.add(f"/unique-{number}", prose(f"unique {number}"), head=NOINDEX)
    assert lost(site.audit()) == {"/unique-0", "/unique-1"}


def test_a_finding_that_other_arguments_hide_lapses_too(site):
    site.add("/a", prose("a"), "/a")
    site.add("/b", swapped(prose("a"), {3, 9}), "/b")
    found = len(site.audit().findings)
    strict = {"threshold": 1, "jaccard_threshold": 1}
    assert counts(site.audit(**strict)) == (0, found)
    let_days_pass(site, 31)
    assert counts(site.audit(**strict)) == (0, 0)
