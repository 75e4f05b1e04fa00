import hashlib
import re
import shutil
import subprocess

import pytest
from test_meaning import fake_audit

from dupcrawl.explain import trial
from dupcrawl.explain.explanation import explain
from dupcrawl.model.errors import AuditError
from meaning_fakes import needs, saying
from sites import PROJECT, Answer, Site, markup, prose, run, run_forked, swapped

PROMISE = "We ship every order on the day it arrives."
STRANGE = "[bold red]loud[/] \x1b[2J\x9b wiped"


def story(words, extra=""):
    return f'<div id="post-123" class="story">{markup(words)}</div><div class="extra">{extra}</div><p>{PROMISE}</p>'


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("shop"))
    for number in range(14):
        site.add(f"/unique-{number}", story(prose(number)))
    site.add("/tea", story(prose("tea"), "<nav>Jump to brewing</nav>"), "/tea")
    site.add("/tea/", story(prose("tea"), "<nav>Jump to brewing</nav>"), "/tea")
    site.add("/tea/print", story(prose("tea")), title="Print")
    site.add("/tea-offer", story(prose("tea"), markup(prose("offer", 150))))
    for step in range(3):
        site.add(f"/chain-{'abc'[step]}", story(swapped(prose("chain"), range(14 * step))))
    site.add("/short-a", story(prose("short", 40)))
    site.add("/short-b", story(swapped(prose("short", 40), {1})))
    site.add("/list", story(prose("list")))
    site.add("/list?page=2", story(swapped(prose("list"), {5})))
    alternates = "".join(f'<link rel="alternate" hreflang="en-{one}" href="/{one}/price">' for one in ("gb", "us"))
    site.add("/gb/price", story(prose("price")), head=alternates)
    site.add("/us/price", story(swapped(prose("price"), {9})), head=alternates)
    site.add("/чай", story([STRANGE, *prose("russian")]), title=STRANGE)
    site.serve("/moved", Answer(status=301, headers={"Location": "/tea"}))
    site.serve("/vanished", Answer(site.otherwise.body))
    site.done = site.audit(exits=1)
    site.close()
    return site


def said(shop, *paths, **arguments):
    return "\n".join(line.plain for line in explain({"out": str(shop.out)} | arguments, paths)).replace(shop.origin, "")


def test_a_page_shows_what_was_kept_and_why_the_rest_was_dropped(shop):
    text = said(shop, "/tea")
    assert f"Text: {shop.done.pages['/tea']['words']} words kept" in text
    assert " ".join(re.findall(r"^\+ kept: (.*)", text, re.MULTILINE)) == f"[[1: {' '.join(prose('tea'))}]]"
    assert "- dropped (navigation): Jump to brewing" in text
    assert f"- dropped (site template): {PROMISE}" in text
    assert "- dropped (outside the main content): Imprint" in text
    assert re.search(r"canonical +/tea \(self\)", text)
    assert re.search(r"indexable +no, it is canonicalised", said(shop, "/tea/"))


def test_it_suggests_selectors_that_other_pages_have_too(shop):
    text = said(shop, "/tea-offer")
    assert re.search(r"\.story +200 words  on (\d+) of \1 pages", text)
    assert re.search(r"\.extra +150 words", text)
    assert "post-123" not in text


@pytest.mark.parametrize(
    ("paths", "match", "reason"),
    [
        (("/tea", "/tea/"), "exact_html", "One cluster: they are the same, byte for byte"),
        (("/tea", "/tea/print"), "same_content", "One cluster: their main texts have the same words"),
        (("/chain-a", "/chain-b"), "near_duplicate", "One cluster: they are near duplicates by similarity."),
        (("/chain-a", "/chain-c"), "none", "One cluster, through a chain"),
        (("/tea", "/tea-offer"), "none", "Not one cluster: both scores are under their thresholds"),
        (("/short-a", "/short-b"), "none", "Not one cluster: A has 40 words, under min_words=50"),
        (("/list", "/list?page=2"), "near_duplicate", "Not one cluster: they are pages of one list"),
        (("/gb/price", "/us/price"), "near_duplicate", "Not one cluster: they are hreflang alternates"),
        (("/tea", "/moved"), "none", "Not one cluster: B is a redirect to /tea"),
        (("/vanished", "/tea"), "none", "Not one cluster: A is a soft 404"),
    ],
)
def test_two_pages_get_their_match_and_the_audits_verdict(shop, paths, match, reason):
    text = said(shop, *paths)
    assert re.search(rf"match +{match}\n", text)
    assert reason in text
    assert reason.startswith("One") == any(set(paths) <= set(cluster) for cluster in shop.done.clusters)


def test_scores_are_those_of_the_audit_and_the_diff_marks_the_words(shop):
    pair = next(row for row in shop.done.tables["pairs"] if row["url"] == "/list")
    text = said(shop, "/list", "/list?page=2")
    assert f"similarity  {float(pair['similarity']):.4f}" in text
    assert f"jaccard     {float(pair['jaccard']):.4f}" in text
    assert f"[-{prose('list')[5]}-]{{+new5+}}" in text


def test_a_chain_names_its_steps(shop):
    assert re.findall(r"-> (\S+)", said(shop, "/chain-c", "/chain-a")) == ["/chain-b", "/chain-a"]


def test_arguments_can_be_tried(shop):
    assert "match       same_content" in said(shop, "/tea", "/tea-offer", content_css=".story")
    assert "- dropped (drop_css): " in said(shop, "/tea-offer", drop_css=".extra")
    assert "content_css=#none matches nothing here" in said(shop, "/tea", content_css="#none")
    assert "One cluster" in said(shop, "/short-a", "/short-b", min_words="10")
    assert "Not one cluster" in said(shop, "/chain-a", "/chain-c", threshold="0.95", jaccard_threshold="0.95")
    assert "through a chain" in said(shop, "/chain-a", "/chain-c", drop_css=".extra")
    assert "Only a trial of min_words" in said(shop, "/tea", min_words="10")


def test_a_trial_gives_what_analyze_then_gives(shop, tmp_path):
    out = shutil.copytree(shop.out, tmp_path / "copy")
    tried = said(shop, "/tea-offer", content_css="body")
    words = shop.audit(verb="analyze", out=out, content_css="body", exits=1).pages["/tea-offer"]["words"]
    kept = said(shop, "/tea-offer", out=str(out))
    assert f"{words} words kept" in kept
    assert tried.startswith(kept + "\n\nOnly a trial of content_css")


def test_a_trial_on_a_large_site_says_what_it_cannot_know(shop, monkeypatch):
    monkeypatch.setattr(trial, "_MOST_READ_AGAIN", 8)
    monkeypatch.setattr(trial, "_NEIGHBOURS", 0)
    text = said(shop, "/chain-a", "/chain-c", content_css=".story")
    assert "only analyze can tell" in text
    assert "template was learned again from" in text


@pytest.mark.parametrize("spelling", ["{host}/чай", "HTTP://{host}/x/../%d1%87%d0%b0%d0%b9#top", " /чай", "чай"])
def test_any_spelling_finds_the_page(shop, spelling):
    assert said(shop, spelling.format(host=shop.origin.removeprefix("http://"))).startswith("/%D1%87%D0%B0%D0%B9\n")


@pytest.mark.parametrize(
    ("paths", "arguments", "message"),
    [
        (["/chain-x"], {}, r"/chain-x is not in this audit. Did you mean \S+/chain-a or"),
        (["/TEA/index.html"], {}, r"Did you mean \S+/tea or \S+/tea/ \?"),
        (["/zzzzzzzzzzzzzzzzzzzz"], {}, "pages.csv lists"),
        (["ftp://example.com/tea"], {}, "not an http or https address"),
        ([], {}, "Give one URL, or two"),
        (["/tea", "/tea/", "/list"], {}, "Give one URL, or two"),
        (["/tea", "/tea#top"], {}, "Both are the same URL"),
        (["/tea"], {"content_css": "div["}, "not a CSS selector"),
        (["/tea"], {"treshold": "1"}, "nearest valid name is threshold"),
        (["/tea"], {"out": "nowhere"}, "no stored crawl in nowhere"),
    ],
)
def test_what_cannot_be_explained_is_refused(shop, paths, arguments, message):
    with pytest.raises(AuditError, match=message):
        said(shop, *paths, **arguments)


@needs("py3langid", "stopwordsiso")
def test_a_match_by_meaning_is_named_with_its_passages(site):
    site.add("/tea", saying("tea1", "plain"))
    site.add("/tea-guide", saying("tea1", "formal"))
    site.add("/kayak", saying("kayak1"))
    (pair,) = fake_audit(site).tables["pairs"]
    text = said(site, "/tea-guide", "/tea")
    assert f"meaning     {float(pair['meaning_similarity']):.4f}\n  match       same_meaning" in text
    assert "Passages that say the same" in text
    assert "match       none" in said(site, "/tea", "/kayak")


def test_the_command_writes_nothing_and_prints_site_text_as_text(shop):
    def files():
        return {path.name: hashlib.sha256(path.read_bytes()).digest() for path in shop.out.rglob("*.*")}

    before = files()
    done = run(shop.command("/чай", verb="explain", content_css=".story"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "[bold red]loud[/]" in done.stdout
    assert not {"\x1b", "\x9b"} & set(done.stdout)
    assert files() == before


def test_the_command_exits_2_with_one_message(shop):
    done = run_forked(shop.command("/chain-x", verb="explain"))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_closed_pipe_is_no_failure(shop):
    command = shop.command("/tea", verb="explain")
    with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_decision_of_the_last_analysis_is_shown(site):
    for path in ("/knots", "/knots/"):
        site.add(path, prose("knots"))
    row = site.audit(exits=1).pages["/knots/"]
    for asked in (["/knots/"], ["/knots", "/knots/"]):
        said = run_forked(site.command(*asked, verb="explain")).stdout
        assert "alias" in said and "redirect" in said and row["action_reason"] in said
    assert "Decision" not in run_forked(site.command("/knots", verb="explain")).stdout
