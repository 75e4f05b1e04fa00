"""The report's Plan and Review views in a real browser. What they download is given to `decide`."""

import random
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from browser import chromium, first_column, follow, opened, visit
from dupcrawl.audit.analysis import analyse
from dupcrawl.audit.deciding import open_decided
from dupcrawl.config.limits import Limits
from dupcrawl.model.work import NO_PROGRESS
from dupcrawl.report import plan_lists, review, shown
from dupcrawl.report.commands import command_for
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import write_all
from dupcrawl.report.writers import html, plan, sitemap_changes, tables
from reviewing import asked, is_cut_off, progress, rows_in, saved, shown_command
from sites import prose, swapped
from stored import NOINDEX, Audited, absolute, page, raw, short

MARKUP = "</script><img src=x onerror=alert(1)>"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
CLICKS = {"/tea-2024": 70, "/tea-2026": 1200, "/gone": 9}


def edition(name, year, changed=None):
    """Editions with `changed` words also have their own pictures, which gives their question another cause."""
    path, content = f"/{name}-{year}", prose(name)
    if changed is not None:
        content = [*swapped(content, changed), f'<img src="{path}.jpg">']
    return path, page(content, path, title=f"{name} {year} {MARKUP.replace('<', '&lt;')}")


def shop_pages():
    return {
        **{f"/unique-{number}": page(prose(number), f"/unique-{number}") for number in range(8)},
        **dict([edition("tea", 2024, {7}), edition("tea", 2026, set())]),
        **dict(edition(name, year) for name in ("cups", "mugs") for year in (2025, 2026)),
        **{
            path: page(prose(path.strip("/")), title=path.strip("/"))
            for path in ("/a", "/a/", "/b", "/b/", "/c", "/c/")
        },
        "/a?utm_source=x": page(prose("a"), title="a"),
        "/pots": page(prose("pots"), "/pots"),
        "/teapots": page(prose("pots"), "/pots"),
        "/pots-draft": page(prose("pots"), head=NOINDEX, listings=0),
        "/hidden": page(prose("hidden"), head=NOINDEX),
        "/gone": raw(status=404),
    }


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def shop():
    return Audited(shop_pages(), clicks=CLICKS)


def written(result, folder):
    folder.mkdir(exist_ok=True)
    staging = Staging(folder)
    for module in (html, plan, sitemap_changes, tables):
        write_all([module.WRITER], result, staging, lambda: 0)
    staging.publish()
    return folder / "report.html"


@pytest.fixture(scope="module")
def report(shop, tmp_path_factory):
    return written(shop.result, tmp_path_factory.mktemp("report"))


def ask_about(tab, path):
    visit(tab, f"review?url={absolute(path)}")
    tab.wait_for_selector(f".question[aria-label='{path}']")


def answers_file(tab):
    visit(tab, "review?show=answers")
    name, content = saved(tab, lambda: tab.click("[data-key=download]"))
    assert shown_command(tab)[-1] == f"~/Downloads/{name}"
    return name, content


def answers(tab):
    heading, *rows = rows_in(answers_file(tab)[1])
    assert heading == ["url", "action", "target", "reason"]
    return {short(url): (action, short(target)) for url, action, target, _ in rows}


def decided(audit, content, tmp_path):
    """The result of `decide`, which raises an error for a row that it refuses."""
    (tmp_path / "answers.csv").write_bytes(content)
    audit.site.store.close()
    with closing(open_decided(str(tmp_path / "answers.csv"), {"out": str(audit.folder)}, Limits(), NO_PROGRESS)) as run:
        result = analyse(run).result
        return result.plan, written(result, tmp_path / "after")


def test_the_plan_lists_each_change_and_downloads_the_files_themselves(browser, report, shop):
    files = {"redirects": "redirects", "canonicals": "plan/canonicals", "sitemap": "plan/sitemap_changes"}
    with opened(browser, report, "plan") as tab:
        for name, file in files.items():
            visit(tab, f"plan?list={name}")
            given, content = saved(tab, lambda: tab.click("text=Download CSV"))
            assert (given, content) == (
                f"{file.removeprefix('plan/')}.csv",
                (report.parent / f"{file}.csv").read_bytes(),
            )
            assert tab.locator("tbody tr").count() == len(rows_in(content)) - 1 > 0
        visit(tab, "plan?list=redirects")
        tab.fill("input[type=search]", "/b/")
        assert first_column(tab) == ["/b/"] and shop.result.plan.redirects[1].reason in tab.inner_text("tbody")
        assert saved(tab, lambda: tab.click("text=Download CSV"))[0] == "redirects-only-1-of-3.csv"
        left = sum(shop.result.summary.after_plan.findings.values())
        assert f"do not resolve {left} findings" in tab.inner_text(".card:has(h2:text('What remains after the plan'))")


def test_a_question_shows_what_differs_and_keys_answer_it_or_its_whole_cause(browser, report, shop):
    with opened(browser, report, "review") as tab:
        ask_about(tab, "/tea-2024")
        assert tab.inner_text("#tabs .badge") == str(len(shop.questions)) == "5"
        facts = {row[0]: row[1:] for row in (line.split("\t") for line in tab.locator(".differs").all_inner_texts())}
        assert facts["Title"] == [f"tea 2024 {MARKUP}", f"tea 2026 {MARKUP}"]
        assert (facts["Picture"], facts["Clicks"]) == (["/tea-2024.jpg", "/tea-2026.jpg"], ["70", "1,200"])
        assert tab.inner_text(".evidence .sides del") == "new7"
        tab.fill("[data-key=reason]", '=1+1, "so" \ufffd')
        tab.keyboard.type("r")
        assert progress(tab) == "0 of 5 answered"
        for key in ("Backspace", "Enter", "Control+l", "c"):
            tab.keyboard.press(key)
        assert progress(tab) == "1 of 5 answered"
        ask_about(tab, "/mugs-2025")
        tab.keyboard.press("Shift+R")
        assert progress(tab) == "3 of 5 answered"
        name, content = answers_file(tab)
        assert rows_in(content)[1:] == [
            [absolute("/cups-2025"), "redirect", absolute("/cups-2026"), ""],
            [absolute("/mugs-2025"), "redirect", absolute("/mugs-2026"), ""],
            [absolute("/tea-2024"), "canonical", absolute("/tea-2026"), '\'=1+1, "so"'],
        ]
        tab.click("text=Undo the last change")
        assert answers(tab) == {"/tea-2024": ("canonical", "/tea-2026")} and answers_file(tab)[0] != name


@pytest.mark.parametrize("has_storage", [True, False])
def test_answers_and_their_undoing_outlast_a_reload(browser, report, has_storage):
    with opened(browser, report, "review") as tab:
        if not has_storage:
            tab.add_init_script(NO_STORAGE)
            tab.reload()
        ask_about(tab, "/tea-2024")
        tab.keyboard.type("ll")
        assert tab.locator("text=does not store your answers").count() == (not has_storage)
        follow(tab, "#tabs a[href='#pages']")
        tab.reload()
        tab.wait_for_selector("tbody")
        visit(tab, "review")
        assert progress(tab) == "2 of 5 answered"
        tab.keyboard.type("uu")
        assert "/tea-2024" in asked(tab)
        tab.reload()
        assert progress(tab) == "0 of 5 answered"


def test_each_report_has_its_own_answers_and_a_later_one_offers_those_that_were_not_downloaded(
    browser, report, shop, tmp_path
):
    def another(name, **changes):
        return written(replace(shop.result, summary=replace(shop.result.summary, **changes)), tmp_path / name).as_uri()

    with opened(browser, report, "review") as tab:
        ask_about(tab, "/hidden")
        tab.keyboard.press("y")
        tab.goto(another("other", site=["other.example"]) + "#review")
        assert (progress(tab), tab.locator("text=Use them here").count()) == ("0 of 5 answered", 0)
        tab.goto(another("later", finished="2099-01-01T00:00:00+00:00") + "#review")
        assert progress(tab) == "0 of 5 answered"
        tab.click("text=Use them here")
        assert answers(tab) == {"/hidden": ("noindex", "")}


def test_a_target_that_decide_would_refuse_cannot_be_given(browser, report):
    with opened(browser, report, "review") as tab:
        ask_about(tab, "/gone")
        for typed, why in (
            ("", "Name its target"),
            ("/gone", "to itself"),
            ("/nowhere", "not a page of this report"),
            ("hidden", "not an indexable page"),
            ("shop.example/teapots", "not an indexable page"),
        ):
            tab.fill("[data-key=target]", typed)
            tab.keyboard.press("Enter")
            tab.keyboard.press("r")
            assert why in tab.inner_text(".said") and progress(tab) == "0 of 5 answered"
        tab.fill("[data-key=target]", "/cups-2025")
        tab.click("[data-key='choice r']")
        ask_about(tab, "/cups-2025")
        tab.keyboard.press("n")
        assert "has to stay indexable" in tab.inner_text(".said")
        assert answers(tab) == {"/gone": ("redirect", "/cups-2025")}


def test_any_keeper_can_be_changed_and_a_decision_taken_back(browser, tmp_path):
    audit = Audited(shop_pages(), clicks=CLICKS)
    cluster = f"cluster?id={audit.pages['/pots'].cluster}&member="
    with opened(browser, written(audit.result, tmp_path), cluster + absolute("/pots-draft")) as tab:
        assert "cannot be the keeper" in tab.inner_text(".keeper-choice")
        visit(tab, cluster + absolute("/teapots"))
        tab.click("text=Make it the keeper")
        assert "You chose /teapots in place of /pots" in tab.inner_text(".keeper-choice")
        ask_about(tab, "/cups-2025")
        tab.keyboard.press("n")
        after, later = decided(audit, answers_file(tab)[1], tmp_path)
    assert ("/pots", "/teapots") in [(short(row.url), short(row.target)) for row in after.canonicals]
    with opened(browser, later, "plan?list=noindex") as tab:
        assert saved(tab, lambda: tab.click("text=Download CSV"))[1] == (later.parent / "plan/noindex.csv").read_bytes()
        assert first_column(tab) == ["/cups-2025"]
        visit(tab, "review?show=decided")
        tab.click("tr:has-text('/cups-2025') button")
        assert answers(tab) == {"/cups-2025": ("forget", "")}
        after, _ = decided(audit, answers_file(tab)[1], tmp_path)
    assert (after.noindex, absolute("/cups-2025") in [one.url for one in after.questions]) == ([], True)


def test_a_loop_with_an_earlier_decision_stops_the_download(browser, tmp_path):
    """The redirect to /tea-2024 is outdated, as the texts differ, so that page is still asked about."""
    audit = Audited(shop_pages(), decided="/unique-1,redirect,/tea-2024,,\n")
    with opened(browser, written(audit.result, tmp_path), "review?show=decided") as tab:
        assert "Outdated" in tab.inner_text("tbody")
        tab.click("tbody button")
        ask_about(tab, "/tea-2024")
        tab.fill("[data-key=target]", "/unique-1")
        tab.click("[data-key='choice r']")
        assert answers(tab) == {"/tea-2024": ("redirect", "/unique-1"), "/unique-1": ("forget", "")}
        tab.click("tr:has-text('Take back') button")
        assert "would be a loop" in tab.inner_text("#view .alert.bad")
        assert tab.locator("[data-key=download]").count() == 0


@pytest.mark.parametrize("seed", range(2))
def test_decide_takes_whatever_keys_are_pressed(browser, tmp_path, seed):
    audit, chance = Audited(shop_pages(), clicks=CLICKS), random.Random(seed)
    report = written(audit.result, tmp_path)
    for is_first in (True, False):
        with opened(browser, report, "review") as tab:
            tab.wait_for_selector(".switch")
            for _ in range(12):
                tab.keyboard.press("ArrowLeft")
                if chance.random() < 0.4 and tab.locator("[data-key=target]").count():
                    tab.fill("[data-key=target]", chance.choice(["/tea-2024", "/mugs-2025", "/cups-2025", "/hidden"]))
                    tab.keyboard.press("Enter")
                tab.keyboard.press(chance.choice([*"rrcckkknnu", "Shift+R", "Shift+N", "ArrowLeft"]))
            visit(tab, f"cluster?id={audit.pages['/a'].cluster}" if is_first else "review?show=decided")
            tab.click("text=Make it the keeper" if is_first else "tr:has-text('Keeper'):has-text('/a') button")
            given = answers(tab)
            after, report = decided(audit, answers_file(tab)[1], tmp_path)
        assert not {short(one.url) for one in after.questions} & set(given)


def test_what_is_left_out_is_said_and_never_downloads_as_the_whole_file(browser, shop, tmp_path, monkeypatch):
    monkeypatch.setattr(plan_lists, "MOST_ROWS", 2)
    monkeypatch.setattr(review, "MOST_QUESTIONS", 4)
    monkeypatch.setattr(shown, "WHOLE_UP_TO", (1, 1))
    monkeypatch.setattr(shown, "PART", (2, 2))
    with opened(browser, written(shop.result, tmp_path), "plan", viewport={"width": 390, "height": 800}) as tab:
        assert "lists 2 of 3 redirects. All of them are in redirects.csv" in tab.inner_text("#view .alert.info")
        assert (first_column(tab), tab.locator(".toolbar button").count(), is_cut_off(tab)) == (
            ["/a/", "/b/"],
            0,
            False,
        )
        visit(tab, "plan?list=sitemap")
        total = len(rows_in((tmp_path / "plan/sitemap_changes.csv").read_bytes())) - 1
        assert saved(tab, lambda: tab.click(".toolbar button"))[0] == f"sitemap_changes-only-2-of-{total}.csv"
        visit(tab, "review")
        assert "holds 4 of 5 questions" in tab.inner_text("#view .alert.info")
        assert set(tab.locator(".waiting .url").all_inner_texts()) == set(shop.questions) - {"/mugs-2025"}
        ask_about(tab, "/tea-2024")
        tab.keyboard.press("r")
        assert answers(tab) == {"/tea-2024": ("redirect", "/tea-2026")}


def test_a_late_question_gets_its_diff_from_the_clusters_texts(browser, shop, tmp_path, monkeypatch):
    monkeypatch.setattr(review, "_TEXT_BYTES", 0)
    with opened(browser, written(shop.result, tmp_path), f"review?url={absolute('/tea-2024')}") as tab:
        assert tab.inner_text(".evidence .sides del") == "new7"


def test_an_audit_without_a_verdict_offers_no_plan(browser, shop, tmp_path):
    staging = Staging(tmp_path)
    write_all(
        [html.WRITER],
        replace(shop.result, summary=replace(shop.result.summary, problem="It was stopped.")),
        staging,
        lambda: 0,
    )
    staging.publish()
    with opened(browser, tmp_path / "report.html", "plan") as tab:
        assert "has no plan" in tab.inner_text("#view") and "Review" not in tab.inner_text("#tabs")


@pytest.mark.parametrize(
    ("out", "means"),
    [
        (None, "audits/shop.example"),
        ("it's $(id) & `more`", "it's $(id) & `more`"),
        ("-x", "./-x"),
        ("/home/someone/my audits", "/elsewhere/my audits"),
    ],
)
def test_a_shell_reads_the_folder_as_it_was_given_and_the_users_home_is_not_named(shop, monkeypatch, out, means):
    monkeypatch.setenv("HOME", "/home/someone")
    monkeypatch.setitem(vars(shop.site), "options", shop.site.options.model_copy(update={"out": out}))
    command = command_for("decide", shop.site)
    read = subprocess.run(f"printf '%s\\n' {command}", shell=True, env={"HOME": "/elsewhere"}, capture_output=True)
    assert read.stdout.decode().splitlines() == ["dupcrawl", "decide", "--out", means]
