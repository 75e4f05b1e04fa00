"""The report of `compare` in a real browser: from its questions to a passing `verify`."""

import shlex
from html import escape
from pathlib import Path
from urllib.parse import quote

import pytest

from browser import chromium, first_column, follow, following, opened, visit
from dupcrawl.config.commands import parse_for_compare
from dupcrawl.config.limits import Limits
from dupcrawl.migration import page_data
from dupcrawl.migration.comparison import compared
from dupcrawl.migration.invocation import Invocation
from dupcrawl.migration.outputs import write_outputs
from dupcrawl.migration.totals import Totals
from dupcrawl.migration.verifying import CAMPAIGN
from dupcrawl.model.work import NO_PROGRESS
from reviewing import asked, is_cut_off, progress, rows_in, saved, shown_command, tab_to
from sites import Answer, markup, prose, swapped
from stored import Audited, absolute, page, short

HOSTILE = "</script><img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


def relaunch(site):
    """Audits a site before and after its relaunch, and writes the files that the comparison is given."""
    for name in ("stays", "moves", "held", "decided", "part-1", "part-2", "lost", "swapped", "swapped-2"):
        site.add(f"/{name}", prose(name), title=name)
    site.add("/twin", [*prose("twin"), escape(HOSTILE)], title=escape(HOSTILE))
    site.add("/hours", prose("hours", 8), title="Opening hours")
    site.add("/team", prose("team", 8), title="Our team")
    site.serve("/twin-before", Answer("", 301, {"Location": "/twin"}))
    site.audit(out=site.folder / "old site")
    site.listed.clear()
    site.answers.clear()
    site.add("/stays", prose("stays"))
    for path in ("/swapped", "/swapped-2"):
        site.add(path, prose(f"another {path}"))
    for name in ("moves", "held"):
        site.add(f"/new/{name}", prose(name))
    site.add("/new/both", markup(prose("part-1")) + markup(prose("part-2")), title="Both parts")
    site.add("/new/twin-a", swapped(prose("twin"), {20}), title="Twin A")
    site.add("/new/twin-b", swapped(prose("twin"), {120, 121}), title="Twin B")
    site.add("/new/hours", ["quite", "different"], title="Opening hours")
    site.add("/new/team", ["other", "people"], title="Our team")
    site.add("/new/größe", prose("sizes"), title="Sizes")
    site.audit(out=site.folder / "new")
    clicks = {"twin": 500, "hours": 90, "team": 80, "swapped": 70, "part-1": 60, "lost": 50, "unread": 40}
    (site.folder / "clicks.csv").write_text("Page,Clicks\n" + "".join(f"/{p},{n}\n" for p, n in clicks.items()))
    (site.folder / "own.csv").write_text("from,to\n/flyer,/stays\n")
    (site.folder / "earlier.csv").write_text("old_url,new_url,confidence\n/decided,/stays,\n/held,/new/held,review\n")


def run_shown_command(site, tab, download):
    name, content = saved(tab, download)
    (site.folder / name).write_bytes(content)
    program, *words, file = shown_command(tab)
    assert (program, file) == ("dupcrawl", f"~/Downloads/{name}")
    return rows_in(content), site.dupcrawl(*words, name)


def test_from_the_questions_to_a_passing_verify(site, browser):
    relaunch(site)
    report, compare = site.out / "report.html", ("compare", "old site", "new", "--out", site.out)
    files = ("--traffic", "clicks.csv", "--redirects", "own.csv", "--overrides", "earlier.csv")
    first = site.dupcrawl(*compare, *files, "--server", "netlify", env={"DUPCRAWL_AUTH": "user:hunter2"})
    assert "hunter2" not in report.read_text("utf-8")
    redirects = {row["from"]: row["to"] for row in first.table("redirects")}

    with opened(browser, report) as tab:
        waiting = tab.locator("section", has_text="No redirect until they are reviewed: 3").inner_text()
        assert "/twin → /new/twin-a" in waiting and HOSTILE in waiting and "/moves" not in waiting
        assert tab.inner_text("h1") == "890 clicks: 60 kept, 780 at risk, 50 lost"
        follow(tab, "#tabs >> text=Old URLs")
        assert len(first_column(tab)) > tab.locator("tbody tr").count() == len(first.table("moves"))
        _, content = saved(tab, lambda: tab.click("text=Download CSV"))
        in_the_file = rows_in((site.out / "moves.csv").read_bytes())
        assert [row[:3] + row[4:] for row in rows_in(content)] == [row[:3] + row[4:] for row in in_the_file]
        tab.click(".chip:has-text('Merged')")
        assert first_column(tab) == ["/part-1", "/new/both", "/part-2", "/new/both"]
        tab.fill("input[type=search]", "both parts part-2")
        assert first_column(tab) == ["/part-2", "/new/both"]
        assert saved(tab, lambda: tab.click("text=Download CSV"))[0] == f"moves-1-of-{len(in_the_file) - 1}.csv"
        follow(tab, "#tabs >> text=Apply")
        in_force = rows_in(saved(tab, lambda: tab.click("text=Download the overrides"))[1])
        assert [row[4] for row in in_force] == ["confidence", "confirmed", "review"]
        whole = saved(tab, lambda: tab.click("[data-key=redirects]"))
        assert whole == ("redirects.csv", (site.out / "redirects.csv").read_bytes())

    with opened(browser, report, **PHONE) as tab:
        press = tab.keyboard.press
        tab_to(tab, "a.primary")
        assert not is_cut_off(tab)
        following(tab, lambda: press("Enter"))
        assert (asked(tab), progress(tab)) == ("Redirect /twin to /new/twin-a?", "0 of 7 answered")
        assert "/new/twin-b\nTwin B · score 9" in tab.inner_text("[data-key='choice b']")
        assert "500 clicks" in tab.inner_text(".wording") and "the 1 old URL that led to it" in tab.inner_text(
            ".wording"
        )
        assert (tab.inner_text(".sides ins"), HOSTILE in tab.inner_text(".evidence")) == ("new20", True)
        tab_to(tab, "[data-key='compare b']")
        press("Enter")
        assert tab.inner_text(".sides ins") == "new120 new121" and not is_cut_off(tab)
        press("b")
        assert asked(tab) == "Redirect /hours to /new/hours?"
        press("y")
        assert "/new/team\nOur team" in tab.inner_text("[data-key='choice b']")
        press("b")
        press("Shift+G")
        assert progress(tab) == "5 of 7 answered"
        press("u")
        tab.reload()
        assert (asked(tab), progress(tab)) == ("Keep /swapped without a redirect?", "3 of 7 answered")
        press("a")
        assert asked(tab) == "Where should /unread lead?"
        press("y")
        for typed, answered in (("/typo", 5), ("new/größe/", 6)):
            tab_to(tab, "[data-key=target]")
            press("Control+A")
            tab.keyboard.type(typed)
            press("Enter")
            press("t")
            assert progress(tab) == f"{answered} of 7 answered"
        assert asked(tab) == "Redirect /held to /new/held?"

        # A row that is sure can be changed too, but not into a loop.
        visit(tab, "overview")
        follow(tab, "[aria-label='Change /lost']")
        tab.fill("[data-key=reason]", "=sold out")
        press("Enter")
        press("y")
        visit(tab, f"row?url={site.url('/stays')}")
        tab.fill("[data-key=target]", "/swapped")
        tab.click("[data-key='choice t']")
        visit(tab, f"row?url={site.url('/swapped')}")
        tab.fill("[data-key=target]", "/stays")
        assert "would form a loop" in tab.inner_text("[data-key='choice t']")
        visit(tab, "urls")
        assert not is_cut_off(tab)
        visit(tab, "apply")
        tab.click(f"[data-key='change {site.url('/stays')}']")
        assert "from before your answers" in tab.inner_text("[data-key=redirects]") and not is_cut_off(tab)
        tab_to(tab, "[data-key=download]")
        overrides, second = run_shown_command(site, tab, lambda: press("Enter"))
        assert overrides[0] == in_the_file[0]

    answered = {"/twin": "/new/twin-b", "/twin-before": "/new/twin-b", "/unread": quote("/new/größe")}
    redirects |= answered | {"/hours": "/new/hours", "/team": "/new/team"}
    assert {row["from"]: row["to"] for row in second.table("redirects")} == redirects
    assert {"/flyer", "/decided", "/part-1", "/part-2"} < redirects.keys() and "/held" not in redirects
    assert (second.summary["to_review"], second.summary["clicks"]) == (1, {"kept": 840, "at_risk": 0, "lost": 50})

    def deploy():
        for line in (site.out / "plan/netlify_redirects").read_text("utf-8").splitlines():
            if line.startswith("/"):
                source, target, _ = line.split()
                for query in ("", f"?{CAMPAIGN}"):
                    site.serve(source + query, Answer("", 301, {"Location": target}), listed=False)

    for path in list(site.listed):
        site.serve(f"{path}?{CAMPAIGN}", site.answers[path], listed=False)
    deploy()
    # This names no files, and yet the command in its report has to.
    site.dupcrawl(*compare, "--verify", exits=1)
    with opened(browser, report) as tab:
        assert "missing /held" in tab.locator("section", has_text="need fixing: 1").inner_text()
        follow(tab, "a.primary")
        tab.click("[data-key='choice r']")
        overrides, third = run_shown_command(site, tab, lambda: tab.click("[data-key=download]"))
        assert {row[0]: row[7] for row in overrides[1:] if row[7]} == {site.url("/lost"): "'=sold out"}
        visit(tab, "apply")
        verify = shlex.split(tab.locator(".to-paste code").last.inner_text())
    assert {row["from"]: row["to"] for row in third.table("redirects")} == redirects | {"/held": "/new/held"}
    assert (third.summary["to_review"], third.summary["clicks"]) == (0, second.summary["clicks"])
    deploy()
    assert site.dupcrawl(*verify[1:]).summary["verified"]["right"] == len(redirects) + 1


def test_a_report_past_its_limits_says_what_it_lacks(tmp_path, browser, monkeypatch):
    for name, limit in {"MOST_ROWS": 3, "MOST_CHARACTERS": 1, "CHARACTERS_OF_A_TEXT": 300}.items():
        monkeypatch.setattr(page_data, name, limit)
    old = {f"/{n}": page(prose(n)) for n in range(5)} | {path: page(prose(path)) for path in ("/x", "/y")}
    new = {f"/new/{n}": page(prose(n)) for n in range(5)} | {path: page(prose(f"new {path}")) for path in ("/x", "/y")}
    audits = [Audited(old), Audited(new)]
    (tmp_path / "earlier.csv").write_text("old_url,new_url\n/4,/x\n")
    arguments = {"out": str(tmp_path), "overrides": str(tmp_path / "earlier.csv")}

    def compare():
        with compared([audit.folder for audit in audits], arguments, Limits(workers=0), NO_PROGRESS) as comparison:
            write_outputs(comparison, Totals.of(comparison, None))
            return {short(url): short(target) for url, target in comparison.redirects.items()}

    assert compare() == {f"/{n}": f"/new/{n}" for n in range(4)} | {"/4": "/x"}
    with opened(browser, tmp_path / "report.html", "review") as tab:
        assert "Only the first 300 characters of the old page" in tab.inner_text(".evidence p.fold")
        assert "lists 3 of 7 old URLs" in tab.inner_text("#alerts")
        tab.keyboard.press("k")
        assert "was left out" in tab.inner_text(".evidence p.fold")
        visit(tab, "apply")
        assert "cannot hold all 5 redirects" in tab.inner_text("#view") and not tab.is_visible("[data-key=redirects]")
        _, content = saved(tab, lambda: tab.click("[data-key=download]"))
        assert [row[0].rpartition("/")[2] for row in rows_in(content)[1:]] == ["4", "x"]
        tab.click("text=Take back")
        visit(tab, f"row?url={absolute('/0')}")
        tab.keyboard.press("h")
        (tmp_path / "earlier.csv").write_bytes(saved(tab, lambda: tab.click("[data-key=download]"))[1])
    assert compare() == {f"/{n}": f"/new/{n}" for n in range(1, 5)}


def test_the_command_repeats_the_arguments_without_secrets():
    arguments = {
        "traffic": "https://user:hunter2@files.example/clicks.csv?signature=hunter2",
        "traffic_url_column": "--the page",
        "redirects": "-a.csv,b;c.csv",
        "server": "nginx,apache",
        "launch_url": "https://new.example",
        "auth": "user:hunter2",
        "headers": '{"Cookie": "hunter2"}',
        "overrides": "last.csv",
    }
    invocation = Invocation.of([Path.home() / "old", Path("new")], *parse_for_compare(arguments), {})
    assert invocation.command == (
        "dupcrawl compare ~/old new --out audits/comparison --traffic https://files.example/clicks.csv "
        "--redirects ./-a.csv --redirects 'b;c.csv' --traffic-url-column='--the page' --server nginx,apache "
        "--launch-url https://new.example"
    )
    assert invocation.incomplete_addresses == ["https://files.example/clicks.csv"]
    assert "hunter2" not in repr(invocation)
