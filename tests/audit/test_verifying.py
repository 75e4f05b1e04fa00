"""`compare --verify`: what the answers for an old URL amount to, and which requests carry secrets."""

import pytest

from dupcrawl.config.limits import Limits
from dupcrawl.migration.comparison import compared
from dupcrawl.migration.totals import Totals
from dupcrawl.migration.verifying import CAMPAIGN, Hop, Verifier
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals
from dupcrawl.model.work import NO_PROGRESS
from dupcrawl.urls import without_tracking
from sites import prose
from stored import ORIGIN, Audited, absolute, page, short


@pytest.fixture(scope="module")
def audits():
    return [Audited({path: page(prose("moved"))}) for path in ("/old", "/new")]


@pytest.fixture
def comparison(audits):
    secrets = {"auth": "user:hush", "headers": {"X-Token": "hush"}}
    with compared([audit.folder for audit in audits], secrets, Limits(workers=0), NO_PROGRESS) as opened:
        yield opened


@pytest.fixture
def verifier(comparison):
    return Verifier(comparison, Limits(max_redirects=3))


def moved(target, status=301, delay=0):
    return Hop.of(status, Signals(Outcome.REDIRECT, redirect=absolute(target), delay=delay))


def answered(status, outcome=Outcome.PAGE):
    return Hop.of(status, Signals(outcome))


@pytest.mark.parametrize(
    ("hops", "verdict", "evidence"),
    [
        ({"/old": moved("https://elsewhere.example/new")}, "wrong", "elsewhere.example"),
        ({"/old": moved("/between", 302), "/between": moved("/new")}, "temporary", "not with 301"),
        ({"/old": moved("/new", 200, delay=5)}, "temporary", "not with 301"),
        ({"/old": moved("/1")} | {f"/{n}": moved(f"/{n + 1}") for n in (1, 2, 3)}, "loop", "never end"),
        ({"/old": answered(401)}, None, "HTTP 401"),
        ({"/old": answered(429)}, None, "HTTP 429"),
        ({"/old": answered(200, Outcome.BOT_CHALLENGE)}, None, "bot challenge"),
        ({"/old": moved("/never-asked")}, None, "cut short"),
        ({}, None, "cut short"),
    ],
)
def test_only_an_answer_that_tells_is_judged(comparison, verifier, hops, verdict, evidence):
    verifier.hops = {absolute(path): hop for path, hop in (hops | {"/new": answered(200)}).items()}
    why_no_verdict = verifier.judge()
    (row,) = comparison.rows
    assert (row.redirect, evidence in row.note, why_no_verdict is None) == (verdict, True, verdict is not None)


def verified(tmp_path, old, new, answers, tagged=None, **arguments):
    """URLs without an answer are not found. A campaign link gets the plain URL's answer, unless `tagged` has one."""
    audits = [Audited({"/stays": page(prose("stays"))} | pages) for pages in (old, new)]
    arguments |= {"out": str(tmp_path / "moves"), "verify": True}
    with compared([audit.folder for audit in audits], arguments, Limits(workers=0), NO_PROGRESS) as comparison:
        verifier, answers = Verifier(comparison, Limits()), {"/stays": answered(200)} | answers
        for url in (*verifier.starts, *map(absolute, answers)):
            given = answers | (tagged or {}) if CAMPAIGN in url else answers
            verifier.hops[url] = given.get(short(without_tracking(url)), answered(404))
        totals = Totals.of(comparison, verifier.judge())
        faults = {short(row.old_url): row.redirect for row in comparison.faults}
        return faults, totals, set(map(short, verifier.starts))


def written(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return str(tmp_path / name)


@pytest.mark.parametrize(
    ("answer", "decided", "faults"),
    [
        (answered(404), "", {"/removed": "broken"}),
        (answered(200, Outcome.SOFT_404), "", {"/removed": "broken"}),
        (moved("/"), "", {"/removed": "wrong"}),
        (moved("/stays"), "", {}),
        (answered(410), "/removed,", {}),
    ],
)
def test_an_error_on_a_url_with_clicks_fails_unless_a_person_decided(tmp_path, answer, decided, faults):
    old = {path: page(prose(path)) for path in ("/removed", "/unvisited")}
    files = {
        "traffic": written(tmp_path, "clicks.csv", "Page,Clicks\n/removed,70\n/stays,30\n"),
        "overrides": written(tmp_path, "edited.csv", f"old_url,new_url\n{decided}\n"),
    }
    found, totals, _ = verified(tmp_path, old, {}, {"/removed": answer, "/": answered(200)}, **files)
    assert (found, totals.exit_code, totals.clicks["kept"]) == (faults, len(faults), 30)


def test_a_page_that_was_to_stay_is_requested_too(tmp_path):
    assert verified(tmp_path, {}, {}, {"/stays": answered(404)})[0] == {"/stays": "broken"}


def test_a_redirect_has_to_work_for_a_campaign_link(tmp_path):
    old, new = ({path: page(prose("a"))} for path in ("/old", "/new"))
    answers = {"/old": moved("/new"), "/new": answered(200)}
    assert verified(tmp_path, old, new, answers)[0] == {}
    assert verified(tmp_path, old, new, answers, tagged={"/old": answered(404)})[0] == {"/old": "campaign"}


def test_actions_and_private_urls_are_not_requested(tmp_path):
    given = written(tmp_path, "own.csv", "from,to\n/logout,/stays\n/a?token=abc123,/stays\n")
    _, totals, requested = verified(tmp_path, {}, {}, {}, redirects=given)
    assert (requested, totals.exit_code) == ({"/stays", f"/stays?{CAMPAIGN}"}, 0)
    assert "Not requested" in " ".join(totals.notes)


def test_a_redirect_to_an_action_is_not_followed(verifier):
    assert not verifier.should_follow(f"{ORIGIN}/cart/add?id=7", 1)


def test_redirects_are_followed_only_on_the_site_and_to_the_limit(verifier):
    asked = [(f"{ORIGIN}/a", 2), (f"{ORIGIN}/a", 3), ("https://elsewhere.example/a", 1)]
    assert [verifier.should_follow(*one) for one in asked] == [True, False, False]


def test_secrets_go_only_to_the_new_site_over_https(verifier):
    assert verifier.secrets_for(f"{ORIGIN}/a").keys() == {"Authorization", "X-Token"}
    assert verifier.secrets_for("http://shop.example/a") == verifier.secrets_for("https://elsewhere.example/a") == {}
