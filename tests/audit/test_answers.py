"""A person's decisions drive the plan, for as long as they hold."""

import pytest

from dupcrawl.model.page import FoundBy
from sites import prose
from stored import NOINDEX, Audited, page, raw, redirect, short

OLD = {"listings": 0, "found_by": FoundBy.HISTORY}
OTHERS = {f"/other-{number}": page(prose(f"other {number}"), f"/other-{number}") for number in range(3)}
TEXT = prose("guide")
EDITIONS = {f"/guide-{year}": page(TEXT, f"/guide-{year}", title=f"Guide {year}") for year in (2024, 2026)}
TWINS = {path: page(TEXT, path, title="A") for path in ("/a", "/a/")}
REDIRECT = "/guide-2024,redirect,/guide-2026,Superseded"


def audit(pages, decided="", **more):
    return Audited(OTHERS | pages, decided=decided, **more)


def left_after_the_plan(audited):
    return audited.result.summary.after_plan.codes


def dropped(audited):
    return set(map(short, audited.result.plan.sitemap.dropped))


def test_without_a_decision_the_plan_asks():
    assert set(audit(EDITIONS).questions) == {"/guide-2024"}


@pytest.mark.parametrize("action", ["redirect", "canonical"])
@pytest.mark.parametrize(("source", "target"), [("/guide-2024", "/guide-2026"), ("/guide-2026", "/guide-2024")])
def test_a_move_goes_into_the_plan_and_its_proof_whatever_the_clicks(action, source, target):
    audited = audit(EDITIONS, f"{source},{action},{target},Because", clicks={source: 900})
    moves = audited.redirects if action == "redirect" else audited.canonicals
    assert (moves, audited.questions, dropped(audited)) == ([(source, target)], {}, {source})
    cluster = audited.rows["clusters"][0]
    assert (short(cluster.keeper), cluster.keeper_basis) == (target, "decided")
    assert audited.pages[source].decided and "Because" in audited.pages[source].action_reason
    assert "unresolved_duplicate" not in left_after_the_plan(audited)


def test_keep_turns_the_plan_round_and_ends_the_doubts():
    audited = audit(TWINS, "/a/,keep", clicks={"/a": 900})
    assert (audited.redirects, audited.questions) == ([("/a", "/a/")], {})


def test_keep_on_a_canonicalised_page_turns_the_canonicals_round_only_if_it_was_so_when_decided():
    pages = {"/a": page(TEXT, "/a"), "/b": page(TEXT, "/a", listings=0), "/c": page(TEXT, "/a", listings=0)}
    turned = audit(pages, "/b,keep,,,canonical")
    assert (turned.canonicals, left_after_the_plan(turned)) == ([("/a", "/b"), ("/b", "/b"), ("/c", "/b")], {})
    overtaken = audit(pages, "/b,keep")
    assert (overtaken.canonicals, set(overtaken.raised("decision_outdated"))) == ([], {"/b"})


def test_noindex_takes_a_page_out_of_the_index_and_the_sitemap():
    audited = audit(EDITIONS, "/guide-2026,noindex")
    assert [short(row.url) for row in audited.result.plan.noindex] == ["/guide-2026"]
    assert (dropped(audited), audited.questions, left_after_the_plan(audited)) == ({"/guide-2026"}, {}, {})


@pytest.mark.parametrize("rows", ["/a/,leave,,On leaflets", "/a*,leave,,On leaflets"])
def test_a_page_that_is_left_is_not_moved_and_fails_nothing(rows):
    audited = audit(TWINS, rows)
    assert (audited.redirects, audited.canonicals, audited.questions, dropped(audited)) == ([], [], {}, set())
    assert {row.accepted for row in audited.rows["findings"]} == {"On leaflets"}
    assert audited.result.summary.exit_code == 0


def test_leaving_one_copy_accepts_nothing_about_another():
    audited = audit(TWINS | {"/A": page(TEXT, "/A", title="A")}, "/a/,leave")
    assert {short(row.url) for row in audited.rows["findings"] if not row.accepted} == {"/a", "/A"}
    assert audited.redirects == [("/A", "/a")]


def test_leaving_a_page_does_not_accept_its_other_faults():
    audited = audit({"/broken": raw(status=500)}, "/*,leave")
    assert audited.result.summary.exit_code == 1


def test_edit_ends_the_question_and_keeps_the_finding():
    audited = audit(EDITIONS, "/guide-2024,edit")
    assert (audited.questions, audited.pages["/guide-2024"].action, audited.result.summary.exit_code) == ({}, "edit", 1)


def test_an_accepted_duplicate_is_not_moved_until_the_entry_expires():
    entry = {"url": "/a/", "reason": "On leaflets"}
    assert audit(TWINS, accept=[entry]).redirects == []
    for other in (entry | {"until": "2020-01-01"}, entry | {"code": "no_canonical"}):
        assert audit(TWINS, accept=[other]).redirects == [("/a/", "/a")]


@pytest.mark.parametrize(
    "target",
    [raw(status=404), page(TEXT, head=NOINDEX), page(TEXT, "/other-0"), page(prose("rewritten")), redirect("/")],
    ids=["gone", "noindex", "canonicalised", "rewritten", "sent home"],
)
def test_a_decision_whose_ground_has_gone_is_not_applied(target):
    earlier = audit(EDITIONS, REDIRECT)
    audited = audit(EDITIONS | {"/guide-2026": target, "/": page(prose("home"))}, REDIRECT, after=earlier)
    assert (audited.redirects, set(audited.raised("decision_outdated"))) == ([], {"/guide-2024"})
    assert not audited.pages["/guide-2024"].decided


def test_a_decision_follows_a_target_that_has_moved_and_outlasts_one_that_fails_for_a_day():
    moved = audit(EDITIONS | {"/guide-2026": redirect("/guide"), "/guide": page(TEXT)}, REDIRECT)
    failing = audit(EDITIONS | {"/guide-2026": raw(status=503)}, REDIRECT)
    assert (moved.redirects, failing.redirects) == ([("/guide-2024", "/guide")], [("/guide-2024", "/guide-2026")])


def test_a_glob_fills_its_target_and_moves_only_the_pages_that_are_alike():
    pages = {f"/{folder}/{name}": page(prose(name)) for folder in ("old", "new") for name in ("a", "b")}
    pages |= {"/old/c": page(prose("c")), "/new/c": page(prose("not c"))}
    audited = audit(pages, "/old/*,redirect,/new/*\n/old/b,leave")
    assert (audited.redirects, set(audited.raised("decision_outdated"))) == ([("/old/a", "/new/a")], {"/old/c"})


def test_the_proof_does_not_overrule_a_person_but_says_what_it_saw():
    home = {"/": raw('<a href="/other-0">Other</a>')}
    audited = audit(home, "/other-0,canonical,/other-1,,other_text", follow_links=True)
    assert audited.canonicals == [("/other-0", "/other-1")] and audited.result.summary.after_plan.raised
    assert "canonical_content_mismatch" in " ".join(audited.result.summary.notes)


def test_a_decided_redirect_joins_the_list_and_is_held_again_when_it_is_lost():
    planned = audit(EDITIONS, REDIRECT)
    live = audit(EDITIONS | {"/guide-2024": redirect("/guide-2026", **OLD)}, REDIRECT, after=planned)
    assert [one.status for one in live.result.plan.redirects] == ["live"]
    lost = audit(EDITIONS, REDIRECT, after=live)
    assert (lost.redirects, lost.questions, set(lost.raised("redirect_lost"))) == (
        planned.redirects,
        {},
        {"/guide-2024"},
    )
    assert audit(EDITIONS, after=planned).redirects == []


def test_an_answer_ends_a_listed_redirect_and_a_glob_does_not_end_a_live_one():
    live = audit(TWINS | {"/a/": redirect("/a", **OLD)}, after=audit(TWINS))
    again = audit(TWINS | {"/a/": page(prose("new"))}, "/a/,leave", after=live)
    assert (again.result.plan.redirect_list, again.questions, again.raised("redirect_lost")) == ([], {}, {})
    gone = TWINS | {"/a/": raw(status=404, **OLD)}
    assert audit(gone, "/a/,leave,/a", after=live).result.plan.redirect_list == []
    for rows in ("/*,leave", "/a/,leave"):
        assert audit(gone, rows, after=live).redirects == [("/a/", "/a")]


def test_a_question_about_a_noindex_page_is_asked_once():
    pages = {"/hidden": page(prose("hidden"), head=NOINDEX)}
    assert (set(audit(pages).questions), audit(pages, "/hidden,noindex").questions) == ({"/hidden"}, {})


@pytest.fixture(scope="module")
def live():
    return audit(TWINS | {"/a/": redirect("/a", **OLD)}, after=audit(TWINS))


def test_a_glob_moves_no_page_to_a_url_that_it_has_only_made_up():
    pages = {"/blog/x": page(TEXT), "/news/x": page(TEXT), "/blog/new": page(prose("new"))}
    audited = audit(pages, "/blog/*,redirect,/news/*")
    assert (audited.redirects, set(audited.raised("decision_outdated"))) == ([("/blog/x", "/news/x")], {"/blog/new"})


def test_a_decided_target_wins_over_an_earlier_proposal_for_that_target():
    pages = TWINS | {"/A": page(TEXT, "/A", title="A")}
    assert audit(pages, "/A,redirect,/a/\n/a,leave", after=audit(pages)).redirects == [("/A", "/a/")]


def test_a_live_redirect_returns_to_its_target_when_a_decision_is_taken_back(live):
    pages = TWINS | {"/a/": redirect("/a", **OLD)}
    changed = audit(pages, "/a/,redirect,/other-0", after=live)
    assert (changed.redirects, changed.raised("redirect_lost")) == ([("/a/", "/other-0")], {})
    assert [(short(one.target), one.status) for one in audit(pages, after=changed).result.plan.redirects] == [
        ("/a", "live")
    ]


@pytest.mark.parametrize("row", ["/a*,leave", "/a/,canonical,/a", "/a/,edit"])
def test_an_older_answer_does_not_hide_a_lost_redirect(live, row):
    lost = audit(TWINS, row, after=live)
    assert (lost.redirects, set(lost.raised("redirect_lost"))) == ([("/a/", "/a")], {"/a/"})


def test_an_answer_in_view_of_a_redirect_ends_it(live):
    ended = audit(TWINS, "/a/,canonical,/a,,redirect", after=live)
    assert (ended.redirects, ended.canonicals, ended.raised("redirect_lost")) == ([], [("/a/", "/a")], {})


def test_a_decided_redirect_to_other_text_hides_no_later_page():
    row, meant = "/x,redirect,/other-0,,other_text", {"/x": page(prose("old"))}
    deployed = audit({"/x": redirect("/other-0", **OLD)}, row, after=audit(meant, row))
    assert audit(meant, row, after=deployed).redirects == [("/x", "/other-0")]
    reused = audit({"/x": page(prose("new"))}, row, after=deployed)
    assert (reused.redirects, set(reused.questions)) == ([], {"/x"})


def test_a_file_that_a_decision_overrules_is_named():
    audited = audit({}, "/x,redirect,/other-0", given={"/x": "/other-1"})
    assert audited.redirects == [("/x", "/other-0")] and "own.csv and a decision" in " ".join(
        audited.result.summary.notes
    )
