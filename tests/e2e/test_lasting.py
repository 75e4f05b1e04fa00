"""The list of redirects, through real crawls."""

import contextlib
import csv
import sqlite3

import pytest

from sites import Answer, prose


def statuses(audit):
    return {row["from"]: (row["to"], row["status"]) for row in audit.table("redirects")}


def redirect(site, path, target):
    site.serve(path, Answer(status=301, headers={"Location": target}), listed=False)
    if path in site.listed:
        site.listed.remove(path)


@pytest.fixture
def twins(site):
    site.add_unique()
    for path in ("/a", "/a/"):
        site.add(path, prose("a"), title="A")
    return site


def test_a_lost_redirect_is_fixed_only_when_it_is_seen_again(twins):
    twins.audit(exits=1)
    redirect(twins, "/a/", "/a")
    twins.audit()
    quiet = twins.audit()
    assert (statuses(quiet), "/a/" in quiet.pages) == ({"/a/": ("/a", "live")}, False)
    del twins.answers["/a/"]
    assert twins.audit().issues("/a/") == {"redirect_lost"}
    twins.serve("/a/", Answer(status=403), listed=False)
    assert twins.audit().summary["not_rechecked"] == 1
    redirect(twins, "/a/", "/a")
    assert [(row["code"], row["resolution"]) for row in twins.audit().table("fixed")] == [
        ("redirect_lost", "redirected")
    ]


def test_either_plan_of_one_crawl_may_be_deployed(twins):
    twins.audit(exits=1)
    assert statuses(twins.audit(verb="analyze", prefer="/a/$", exits=1)) == {"/a": ("/a/", "new")}
    redirect(twins, "/a/", "/a")
    assert statuses(twins.audit()) == {"/a/": ("/a", "live")}


def test_a_run_without_a_verdict_keeps_the_list(twins):
    twins.audit(exits=1)
    redirect(twins, "/a/", "/a")
    twins.audit()
    answers, twins.answers = twins.answers, {}
    assert statuses(twins.audit(exits=2)) == {"/a/": ("/a", "live")}
    twins.answers = answers
    assert statuses(twins.audit()) == {"/a/": ("/a", "live")}


@pytest.mark.parametrize("first_verb", ["crawl", "analyze"])
def test_a_folder_of_the_last_release_seeds_the_list(twins, first_verb):
    """Of its plan's three redirects, one gets deployed, one was never right, and one is another site's."""
    twins.audit(exits=1)
    with contextlib.closing(sqlite3.connect(twins.out / "store.sqlite")) as store, store:
        store.execute("DELETE FROM meta WHERE key LIKE 'redirect%'")
    (twins.out / ".dupcrawl-files.json").unlink()
    rows = [f"{twins.url(old)},{twins.url('/a')}" for old in ("/unique-0", "/unique-1")]
    rows = ["from,to", *rows, "https://other.example/a,https://other.example/b", ""]
    (twins.out / "redirects.csv").write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    if first_verb == "analyze":
        assert statuses(twins.audit(verb="analyze", exits=1)) == {"/a/": ("/a", "new")}
    redirect(twins, "/unique-0", "/a")
    assert statuses(twins.audit(exits=1)) == {"/a/": ("/a", "new"), "/unique-0": ("/a", "live")}


def test_a_long_list_is_checked_in_turns(site):
    site.add_unique()
    with (site.folder / "own.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("from", "to"), *((f"/old-{n}", "/unique-0") for n in range(25))])
    for number in range(25):
        redirect(site, f"/old-{number}", "/unique-0")
    live = []
    for given in (site.folder / "own.csv", None, None):
        site.requests.clear()
        audit = site.audit("-s", "DUPCRAWL_REDIRECT_CHECKS=10", redirects=given)
        assert sum(len(site.asked(f"/old-{number}")) for number in range(25)) == 10
        assert "checked 10 of the 25 redirects" in " ".join(audit.summary["notes"]) and len(statuses(audit)) == 25
        live.append(sum(status == "live" for _, status in statuses(audit).values()))
    assert live == [10, 20, 25]


def test_a_committed_copy_of_the_list_is_enough_to_notice_a_loss(twins):
    (twins.folder / "kept.csv").write_text("from,to,status\n/old,/unique-0,live\n/older,/unique-0,live\n")
    redirect(twins, "/older", "/unique-0")
    audit = twins.audit(redirects=twins.folder / "kept.csv", server="wordpress", exits=1)
    to_import = (twins.out / "plan/wordpress.csv").read_text()
    assert ("/old," in to_import, "/older" in to_import, "keeps 1 live redirect" in audit.said) == (True, False, True)
    assert (audit.issues("/old"), statuses(audit)["/old"]) == ({"redirect_lost"}, ("/unique-0", "new"))


def test_a_file_that_was_named_in_a_run_without_a_verdict_still_joins_the_list(site):
    (site.folder / "own.csv").write_text("from,to\n/old,/unique-0\n")
    site.serve("/unique-0", Answer(status=404))
    site.audit(redirects=site.folder / "own.csv", exits=2)
    site.add_unique(2)
    assert statuses(site.audit()) == {"/old": ("/unique-0", "new")}
