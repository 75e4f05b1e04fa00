"""A site that goes down gives no verdict, and one with broken pages does."""

import contextlib
import os
import sqlite3
import time

import pytest

from outages import (
    PARTIAL_FAILURES,
    SHORT_WAIT,
    WAYS_DOWN,
    Outage,
    break_at_random,
    fail_a_share,
    maintenance,
    serve_mixed_site,
)
from sites import Answer, html_page, prose, tables_in
from stored import Audited, page

SEEDS = range(int(os.environ.get("FIRST_SEED", 0)), int(os.environ.get("SEEDS", len(WAYS_DOWN))))


def serve_pairs(site, count=15):
    for number in range(2 * count):
        site.add(f"/p{number}", prose(number // 2))


def stored_bodies(site):
    with contextlib.closing(sqlite3.connect(site.out / "store.sqlite")) as store:
        return set(store.execute("SELECT url, body FROM responses JOIN urls ON urls.id = page"))


def rows_asked(site):
    return [path for path, headers in site.requests if "X-Dupcrawl-Purpose" not in headers and path in site.listed]


def test_no_fault_gives_a_false_verdict(site):
    arguments = serve_mixed_site(site)
    site.audit(**arguments, exits=1)
    unbroken, requests = tables_in(site.out), len(site.requests)
    outcomes = [break_at_random(site, seed, arguments, unbroken, requests) for seed in SEEDS]
    print(f"{len(outcomes)} seeds, of which {sum(came_through for _, came_through in outcomes)} needed no resume")


@pytest.mark.parametrize("seed", SEEDS[: len(PARTIAL_FAILURES)] if "SEEDS" not in os.environ else SEEDS)
def test_no_partial_failure_moves_drops_or_fixes_a_page(site, seed):
    arguments = serve_mixed_site(site)
    fail_a_share(site, seed, arguments, site.audit(**arguments, exits=1))


def test_a_limiters_page_is_no_content_on_a_first_run(site):
    site.add_unique()
    for path in ("/tea", "/cups"):
        site.add(path, prose("limiter", 60), title="Too many requests")
    audit = site.audit(exits=1)
    assert (audit.clusters, audit.summary["codes"]) == ([], {"failed_at_once": 2})
    assert "a notice or an error" in site.dupcrawl("explain", "--out", str(site.out), "/tea", "/cups").said


def test_many_pages_that_stay_gone_are_believed_after_six_days(site):
    site.add_unique(12)
    site.audit()
    for number in range(6):
        del site.answers[f"/unique-{number}"]
    assert site.audit(exits=1).summary["codes"] == {"failed_at_once": 6}
    with contextlib.closing(sqlite3.connect(site.out / "store.sqlite")) as store, store:
        store.execute("UPDATE runs SET finished_at = '2020-01-01T00:00:00+00:00'")
    for _ in range(2):
        assert site.audit(exits=1).summary["codes"] == {"http_error": 6}
    assert "/unique-0<" not in (site.out / "plan/sitemap.xml").read_text()


def test_many_pages_that_are_deleted_and_unlisted_are_fixed(site):
    serve_pairs(site, 6)
    site.audit(exits=1)
    for path in site.listed[::2]:
        del site.answers[path]
        site.listed.remove(path)
    audit = site.audit()
    assert "failed_at_once" not in audit.codes and audit.summary["fixed"] and not audit.summary["not_rechecked"]


@pytest.mark.parametrize(
    ("down", "said"),
    [
        (Answer("", 302, {"Location": "/maintenance"}), "redirects to"),
        (Answer(html_page(prose("a long notice in words that we do not know"), title="Notice")), "shows another page"),
        (Answer("Forbidden", 403), "returns HTTP 403"),
    ],
    ids=["redirect", "long notice", "ban"],
)
def test_a_lasting_outage_overwrites_nothing_and_is_resumed(site, down, said):
    serve_pairs(site)
    good = site.audit(exits=1)
    before, findings = stored_bodies(site), (site.out / "findings.csv").read_bytes()
    outage = Outage(site, down, start=18)
    for resume in (False, True):
        cut = site.audit(*SHORT_WAIT, resume=resume, exits=2)
        assert "the site went down" in cut.said and said in cut.said
        assert (cut.summary["fixed"], cut.summary["new"], stored_bodies(site)) == (0, 0, before)
        assert (site.out / "last-verdict/findings.csv").read_bytes() == findings
    outage.end()
    assert site.audit(resume=True, exits=1).tables["pages"] == good.tables["pages"]
    assert not (site.out / "last-verdict").exists()


def test_the_last_page_of_a_run_is_checked_too(site):
    site.add_unique(3)
    site.add("/a", prose("a"), "/target")
    healthy = site.answer_for
    notice = Answer(html_page(["wij", "zijn", "zo", "terug"], title="Helaas"))
    site.answer_for = lambda path: notice if site.asked("/target") else healthy(path)
    assert "/target" not in site.audit(*SHORT_WAIT, exits=2).pages


def test_a_site_that_comes_back_is_waited_for(site):
    serve_pairs(site)
    outage = Outage(site, maintenance, start=15, length=22)
    audit = site.audit(exits=1)
    assert outage.has_begun and len(audit.clusters) == 15 and "was down for a while" in audit.said


def test_a_broken_section_is_no_outage(site):
    site.add_unique(4)
    for number in range(20):
        site.serve(f"/shop/{number}", Answer("Oh", 500))
    audit = site.audit(exits=1)
    assert (audit.summary["codes"], audit.summary["notes"]) == ({"http_error": 20}, [])


def test_pages_that_change_with_every_request_or_vanish_are_no_outage(site):
    for number in range(4):
        site.serve(f"/p{number}", lambda _: Answer(html_page(prose(time.monotonic_ns()))))
    site.serve("/p0", lambda _: Answer(html_page(prose("once")), 200 if len(site.asked("/p0")) == 1 else 404))
    assert site.audit().summary["notes"] == []


def test_a_healthy_site_is_asked_for_each_page_once_and_checked_once(site):
    serve_pairs(site)
    site.audit(exits=1)
    checks = [path for path, headers in site.requests if headers["X-Dupcrawl-Purpose"] == "check"]
    *_, last = (path for path, headers in site.requests if headers["X-Dupcrawl-Purpose"] in (None, "check"))
    assert (sorted(rows_asked(site)), checks) == (sorted(site.listed), [last])


def test_a_page_that_brings_the_site_down_each_time_ends_the_run(site):
    site.add_unique(3)
    healthy, down_for = site.answer_for, [0]

    def answer_for(path):
        down_for[0] = 4 if path == "/crash" else down_for[0] - 1
        return Answer("", 502) if down_for[0] > 0 else healthy(path)

    site.add("/a", prose("a"), "/crash")
    site.answer_for = answer_for
    assert "keeps going down" in site.audit("-s", "RETRY_TIMES=0", exits=2).said


@pytest.mark.parametrize(
    "down", [Answer("", 502), Answer(html_page(["wij", "zijn", "zo", "terug"]))], ids=["502", "200"]
)
def test_an_application_that_is_down_behind_a_static_sitemap(site, down):
    for number in range(6):
        site.serve(f"/p{number}", Answer(html_page(prose(number // 2)), headers={"ETag": '"1"'}))
    site.audit(exits=1)
    pages, site.answers = site.answers, dict.fromkeys(site.answers, down)
    assert site.audit(*SHORT_WAIT, exits=2).summary["fixed"] == 0
    site.answers = pages
    site.requests.clear()
    assert site.audit(exits=1).summary["new"] == 0
    assert site.asked("/p0")[0]["If-None-Match"] == '"1"'


def test_a_notice_on_every_page_is_no_verdict_and_short_pages_of_their_own_are():
    def problem(text_of):
        return Audited({f"/p{number}": page(text_of(number)) for number in range(5)}).result.summary.problem

    assert "one short notice" in problem(lambda _: ["wij", "zijn", "zo", "terug"])
    assert "one short notice" in problem(lambda number: f"<p>Down for maintenance. Request {number}</p>")
    assert problem(lambda number: prose(number // 4, 8)) is None
    assert problem(lambda _: prose("one long text")) is None
