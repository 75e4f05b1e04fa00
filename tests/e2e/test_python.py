"""`import dupcrawl`: running and reading audits, and checks of one's own."""

import asyncio
import json
from dataclasses import asdict

import pytest

import dupcrawl
from sites import prose

PRICE_CHECK = """
import dupcrawl

@dupcrawl.check(severity="error", fix="Show the price.")
def my_no_price(page):
    "Products without a price."
    if page.url.endswith("unique-1") and "€" not in page.text and "<main>" in page.html:
        return f"None of its {page.words} words is a price."
"""


def test_runs_in_an_event_loop_and_again_silently(site, capfd):
    site.add_unique(3)
    site.add("/copy", prose("unique 0"), title="=1+1")
    feed = site.folder / "rows.jsonl"

    async def cell():
        settings = {"FEEDS": {str(feed): {"format": "jsonlines"}}}
        return dupcrawl.run(site.origin, out=site.out, headers={"X-Token": "hush"}, settings=settings)

    first = asyncio.run(cell())
    assert (first.exit_code, capfd.readouterr(), site.asked("/copy")[0]["X-Token"]) == (1, ("", ""), "hush")
    assert list(map(asdict, first.pages)) == list(map(json.loads, feed.read_text().splitlines()))
    # Not at the top, where every worker would pay for it.
    import pandas as pd

    assert pd.DataFrame(first.pages).words.sum() == 800 and len(pd.DataFrame(first.findings)) > 0
    assert [len(list(rows)) for rows in (first.clusters, first.pairs, first.passages)] == [1, 1, 0]

    second = dupcrawl.run(site.origin, out=site.out, ignore=["unresolved_duplicate"], fail_on="never", verbose=True)
    assert (second.exit_code, second.summary["first_run"]) == (0, False) and "4 pages" in capfd.readouterr().out
    assert dupcrawl.open_audit(site.out) == second


def test_a_run_without_a_verdict_raises(site):
    with pytest.raises(dupcrawl.AuditError, match="max_pages"):
        dupcrawl.run(site.origin, max_page=3)
    with pytest.raises(dupcrawl.AuditError, match="no finished audit"):
        dupcrawl.open_audit(site.out)
    site.listed.append("/absent")
    with pytest.raises(dupcrawl.NoVerdict, match="404"):
        dupcrawl.run(site.origin, out=site.out)
    with pytest.raises(dupcrawl.NoVerdict):
        dupcrawl.open_audit(site.out)
    assert dupcrawl.open_audit(site.out, partial=True).exit_code == 2


def test_a_users_check_is_treated_like_ours(site):
    site.add_unique(3)
    (site.folder / "shop_rules.py").write_text(PRICE_CHECK, "utf-8")

    def audit(checks, *more, exits=0):
        return site.dupcrawl(site.origin, "--out", site.out, "--checks", checks, *more, exits=exits)

    first = audit("shop_rules.py", "--formats", "sarif,junit,codequality,markdown", exits=1)
    assert first.findings["my_no_price", "/unique-1"]["detail"] == "None of its 200 words is a price."
    assert [(row["cause"], row["fix"]) for row in first.table("causes")] == [
        ("Products without a price", "Show the price.")
    ]
    for name in ("findings.sarif", "junit.xml", "codequality.json", "summary.md", "report.html"):
        assert "my_no_price" in (site.out / name).read_text("utf-8")
    second = audit("shop_rules", "--baseline", site.out / "findings.csv")
    assert second.findings["my_no_price", "/unique-1"]["change"] == "persisting"
    without = audit("").summary
    assert (without["fixed"], without["not_rechecked"]) == (0, 1)
    site.add("/unique-1", [*prose("unique 1"), "3 €"], "/unique-1")
    assert [row["code"] for row in audit("shop_rules.py").table("fixed")] == ["my_no_price"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def my_rule(page):\n    return 1 / 0", "the check my_rule failed on http"),
        ("def my_rule(page):\n    return True", "it returned bool"),
        ("def thin_page(page): ...", "that code is taken"),
        ("def MyRule(page): ...", "only lower-case letters"),
        ("def my_rule(page): ...\ndel my_rule", "holds no function"),
        ("def my_rule(page)", "SyntaxError"),
    ],
)
def test_a_faulty_check_is_named_and_there_is_no_verdict(site, source, message):
    site.add_unique(2)
    (site.folder / "rules.py").write_text(f"import dupcrawl\n@dupcrawl.check\n{source}\n")
    assert message in site.audit(checks=site.folder / "rules.py", exits=2).said


def test_a_folder_is_analysed_again_in_this_process_and_a_users_check_does_not_linger(site):
    site.add_unique(3)
    site.audit()
    site.requests.clear()
    rules = site.folder / "shop_rules.py"
    rules.write_text(PRICE_CHECK, "utf-8")
    checked = dupcrawl.analyze(site.out, checks=[rules])
    assert (checked.exit_code, [row.code for row in checked.findings]) == (1, ["my_no_price"])
    assert (dupcrawl.analyze(site.out).exit_code, site.requests) == (0, [])
    with pytest.raises(dupcrawl.AuditError, match="my_no_price is not a code"):
        dupcrawl.analyze(site.out, ignore="my_no_price")
