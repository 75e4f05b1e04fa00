"""`compare --verify`: what the answers for an old URL amount to, and which requests carry secrets."""

import pytest

from dupcrawl.config.limits import Limits
from dupcrawl.migration.comparison import compared
from dupcrawl.migration.verifying import Hop, Verifier
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals
from dupcrawl.model.work import NO_PROGRESS
from sites import prose
from stored import ORIGIN, Audited, absolute, page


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


def test_redirects_are_followed_only_on_the_site_and_to_the_limit(verifier):
    asked = [(f"{ORIGIN}/a", 2), (f"{ORIGIN}/a", 3), ("https://elsewhere.example/a", 1)]
    assert [verifier.should_follow(*one) for one in asked] == [True, False, False]


def test_secrets_go_only_to_the_new_site_over_https(verifier):
    assert verifier.secrets_for(f"{ORIGIN}/a").keys() == {"Authorization", "X-Token"}
    assert verifier.secrets_for("http://shop.example/a") == verifier.secrets_for("https://elsewhere.example/a") == {}
