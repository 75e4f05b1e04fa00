"""What becomes of the list of redirects from one audit to the next."""

import random

import pytest

from dupcrawl.model.page import FoundBy
from sites import prose
from stored import ORIGIN, Audited, page, raw, redirect, short

OLD = {"listings": 0, "found_by": FoundBy.HISTORY}
GONE = raw(status=404, **OLD)
OTHERS = {f"/other-{number}": page(prose(f"other {number}"), f"/other-{number}") for number in range(3)}
PREVIEW = {"fetch_from": "http://127.0.0.1:1"}


def audit(pages, after=None, **more):
    return Audited(OTHERS | {"/a": page(prose("a"), title="A")} | pages, after=after, **more)


def copy(**more):
    return page(prose("a"), title="A", **more)


def listed(audited):
    return {short(one.url): (short(one.target), one.status) for one in audited.result.plan.redirects}


def faults(audited):
    return {(row.code, short(row.url)) for row in audited.rows["findings"] if row.code.startswith("redirect_")}


@pytest.fixture(scope="module")
def planned():
    first = audit({"/a/": copy()})
    assert listed(first) == {"/a/": ("/a", "new")}
    return first


@pytest.fixture(scope="module")
def live(planned):
    second = audit({"/a/": redirect("/a", **OLD)}, planned)
    assert (listed(second), faults(second)) == ({"/a/": ("/a", "live")}, set())
    return second


@pytest.mark.parametrize("answer", [None, raw(status=503, **OLD), raw(status=403, **OLD)])
def test_an_answer_that_tells_nothing_changes_nothing(planned, live, answer):
    pages = {"/a/": answer} if answer else {}
    assert listed(audit(pages, planned)) == {"/a/": ("/a", "new")}
    later = audit(pages, live)
    assert (listed(later), faults(later)) == ({"/a/": ("/a", "live")}, set())


@pytest.mark.parametrize(
    "answer",
    [GONE, copy(**OLD), copy(names="/a", **OLD), redirect("/a", 302, **OLD), redirect("/other-0", **OLD)],
    ids=["gone", "copy", "canonicalised", "temporary", "elsewhere"],
)
def test_a_lost_redirect_is_raised_and_planned_again_until_it_is_back(live, answer):
    lost = live
    for _ in range(2):
        lost = audit({"/a/": answer}, lost)
        assert (listed(lost), faults(lost)) == ({"/a/": ("/a", "new")}, {("redirect_lost", "/a/")})
    assert "redirect_lost" not in lost.result.summary.after_plan.codes
    back = audit({"/a/": redirect("/a", **OLD)}, lost)
    assert (listed(back), faults(back)) == ({"/a/": ("/a", "live")}, set())


def test_a_url_that_is_a_page_again_is_asked_about_and_not_forgotten(live):
    again = audit({"/a/": page(prose("something new"), "/a/")}, live)
    assert (listed(again), faults(again)) == ({}, {("redirect_lost", "/a/")})
    assert short(again.questions["/a/"].related_url) == "/a" and again.questions["/a/"].suggestion == "none"
    assert listed(audit({}, again)) == {}
    assert listed(audit({"/a/": GONE}, again)) == {"/a/": ("/a", "new")}


def test_a_proposal_that_was_not_deployed_and_is_not_needed_leaves_the_list(planned):
    for answer in (page(prose("something new")), copy(names="/a")):
        later = audit({"/a/": answer}, planned)
        assert (later.result.plan.redirect_list, later.questions) == ([], {})


def test_a_redirect_is_never_turned_round():
    first = audit({"/b": GONE}, given={"/b": "/a"})
    deployed = audit({"/b": redirect("/a", **OLD)}, first)
    back = audit({"/a": copy(listings=0), "/b": copy()}, deployed, clicks={"/b": 500})
    assert listed(back) == {"/b": ("/a", "new")} and back.rows["clusters"][0].keeper_basis == "redirect"


def test_a_target_that_redirects_makes_a_chain_that_the_plan_ends(live):
    moved = {"/a": redirect("/new", listings=0), "/new": copy()}
    chain = audit(moved | {"/a/": redirect("/a", **OLD)}, live)
    assert (listed(chain), faults(chain)) == ({"/a/": ("/new", "new")}, {("redirect_chain", "/a/")})
    assert "redirect_chain" not in chain.result.summary.after_plan.codes
    straight = audit(moved | {"/a/": redirect("/new", **OLD)}, chain)
    assert (listed(straight), faults(straight)) == ({"/a/": ("/new", "live")}, set())


def test_a_redirect_that_was_not_requested_follows_a_target_that_the_plan_moves():
    first = audit({"/b/": page(prose("b")), "/old": redirect("/b/", **OLD)}, given={"/old": "/b/"})
    second = audit({"/b/": page(prose("b"), title="B"), "/b": page(prose("b"), title="B")}, first)
    assert listed(second) == {"/old": ("/b", "new"), "/b/": ("/b", "new")}
    not_deployed = audit({"/b/": page(prose("b")), "/b": page(prose("another"))}, second)
    assert listed(not_deployed) == {"/old": ("/b/", "live")}


def test_a_dead_target_is_raised_and_the_redirect_stays(live):
    dead = audit({"/a": GONE, "/a/": redirect("/a", **OLD)}, live)
    assert (listed(dead), faults(dead)) == ({"/a/": ("/a", "live")}, {("redirect_target_gone", "/a/")})
    mended = audit({"/a": GONE, "/a/": redirect("/other-1", **OLD)}, dead)
    assert (listed(mended), faults(mended)) == ({"/a/": ("/other-1", "live")}, set())


def test_a_hop_that_only_respells_the_url_is_no_chain():
    pages = {"/old": redirect("/old/", 308, **OLD), "/old/": redirect("/a", **OLD)}
    seen = audit(pages, given={"/old": "/a"})
    assert (listed(seen), faults(seen)) == ({"/old": ("/a", "live")}, set())


def test_a_preview_neither_loses_nor_confirms_a_redirect(planned, live):
    for answer in (GONE, copy()):
        preview = audit({"/a/": answer}, live, **PREVIEW)
        assert (listed(preview), faults(preview)) == ({"/a/": ("/a", "live")}, set())
    assert listed(audit({"/a/": redirect("/a", **OLD)}, planned, **PREVIEW)) == {"/a/": ("/a", "new")}


def test_a_new_page_in_a_preview_is_not_hidden_by_a_redirect_that_may_be_deployed(planned, live):
    for earlier in (planned, live):
        preview = audit({"/a/": page(prose("something new"))}, earlier, **PREVIEW)
        assert (listed(preview), set(preview.questions), faults(preview)) == ({}, {"/a/"}, set())


def test_the_users_redirects_stay_and_follow_their_targets():
    first = audit({"/x": GONE}, given={"/x": "/y", "/y": "/a", "/partner": "https://partner.example/"})
    expected = {"/x": ("/a", "new"), "/y": ("/a", "new"), "/partner": ("https://partner.example/", "new")}
    assert (listed(first), faults(first)) == (expected, set())
    assert listed(audit({"/x": GONE}, first)) == expected


def test_a_users_redirect_that_would_do_harm_is_a_question():
    given = {"/other-0": "/a", "/x": "/missing", "/y": "/z"}
    audited = audit({"/missing": GONE, "/z": redirect("/y", **OLD)}, given=given)
    assert (listed(audited), set(audited.questions)) == ({}, set(given))


def test_a_row_that_leaves_the_users_file_leaves_the_list_only_if_it_was_seen_not_to_be_deployed():
    first = audit({}, given=dict.fromkeys(("/typo", "/deployed", "/unseen"), "/a"))
    second = audit({"/typo": GONE, "/deployed": redirect("/a", **OLD)}, first, given={})
    assert listed(second) == {"/deployed": ("/a", "live"), "/unseen": ("/a", "new")}


def test_the_user_can_give_a_live_redirect_another_target(live):
    changed = audit({"/a/": redirect("/a", **OLD)}, live, given={"/a/": "/other-2"})
    assert (listed(changed), faults(changed)) == ({"/a/": ("/other-2", "new")}, set())


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_site_does_the_plan_has_no_chain_and_hides_no_page_and_forgets_no_live_redirect(seed):
    chance, paths = random.Random(seed), ["/p", "/p/", "/q", "/q/", "/r", "/s"]
    earlier, was_live = None, set()
    for _ in range(4):
        deployed = {path: target for path, (target, _) in listed(earlier).items()} if earlier else {}
        pages, texts = {}, {}
        for path in paths:
            fate = chance.choice(["deploy"] * 4 + ["page", "own", "gone", "redirect", "unread"])
            if fate == "deploy" and path in deployed:
                pages[path] = redirect(deployed[path], **OLD)
                was_live.add(path)
            elif fate in ("deploy", "page", "own"):
                texts[path] = path if fate == "own" else path.strip("/") + " shared"
                pages[path] = page(prose(texts[path]), title=texts[path])
            elif fate != "unread":
                pages[path] = GONE if fate == "gone" else redirect(chance.choice(paths), **OLD)
        earlier = audit(pages, earlier, given=None if earlier else {"/r": "/p/", "/s": "/r"})
        plan = {path: target for path, (target, _) in listed(earlier).items()}
        assert not plan.keys() & set(plan.values())
        assert all(texts[path] == texts.get(target) for path, target in plan.items() if path in texts)
        assert was_live <= {one.source.removeprefix(ORIGIN) for one in earlier.result.plan.redirect_list}


def test_a_question_stands_until_the_page_is_seen_to_be_gone(live):
    new_page = {"/a/": page(prose("something new"))}
    failing = audit({"/a/": raw(status=503)}, audit(new_page, live))
    assert (listed(failing), set(failing.questions)) == ({}, {"/a/"})
    later_build = audit({}, audit(new_page, live, **PREVIEW), **PREVIEW)
    assert (listed(later_build), later_build.questions) == ({"/a/": ("/a", "live")}, {})


def test_one_build_that_lacks_the_target_costs_no_redirect(planned):
    assert listed(audit({}, audit({"/a": GONE}, planned, **PREVIEW), **PREVIEW)) == {"/a/": ("/a", "new")}


def test_an_accepted_duplicate_is_not_asked_about_in_a_build(planned):
    accepted = audit({"/a/": copy()}, planned, accept=[{"url": "/a/", "reason": "On leaflets"}], **PREVIEW)
    assert (listed(accepted), accepted.questions) == ({}, {})
