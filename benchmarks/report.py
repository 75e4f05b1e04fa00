"""The cost of report.html: the time to write it, its size, and how soon it answers in Chromium.

Without an argument it uses made-up audits of 100,000 and 10,000 pages. Given the folder of a crawl, it uses that
crawl, and sets the time against the crawl's own.
"""

import json
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.made_up import stored_run
from dupcrawl.audit.analysis import analyse
from dupcrawl.audit.opening import open_analysis
from dupcrawl.config.limits import Limits
from dupcrawl.facts.duplicates.pairs import Pairs
from dupcrawl.model.plan import LIVE, PlannedRedirect, Question
from dupcrawl.report.result import Result
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import write_all
from dupcrawl.report.writers import html

_SITES = {
    "100,000 pages, 70% in clusters of 2 to 200": [200] * 50 + [20] * 1000 + [2] * 20_000 + [1] * 30_000,
    "10,000 pages in one cluster": [10_000],
}
_RUNS = 3
_LONG_PLAN = 100_000
_CHANCE = random.Random(0)
_WORDS = ["".join(_CHANCE.choices("abcdefghiklmnoprstuvwy", k=3 + number % 7)) for number in range(20_000)]


def _families(sizes: Sequence[int]) -> Iterator[tuple[str, str, list[str]]]:
    """The pages of a family differ only by their names, so each duplicate has two or three findings."""
    for size in sizes:
        shared = [" ".join(_CHANCE.choices(_WORDS, k=100)) for _ in range(6)]
        for _ in range(size):
            name = _CHANCE.choices(_WORDS, k=5)
            path = f"/{_CHANCE.choice(_WORDS[:50])}/{'-'.join(name)}-{_CHANCE.randrange(10**7)}"
            yield path, f"{' '.join(name).title()} | The Shop", [" ".join(name), *shared]


def with_a_long_plan(result: Result) -> Result:
    """As if every page had a question, and many old URLs a redirect."""
    pages, causes = result.site.pages.urls, [cause.id for cause in result.causes]
    questions, redirects = [], []
    for number in range(_LONG_PLAN):
        url, other, cause = pages[number % len(pages)], _CHANCE.choice(pages), causes[number % len(causes)]
        reason = " ".join(_CHANCE.choices(_WORDS, k=12))
        questions.append(Question(url, other, reason, "redirect", cause_id=cause))
        redirects.append(PlannedRedirect(f"{url}/{_CHANCE.choice(_WORDS)}", other, reason, cause, LIVE))
    return replace(result, plan=replace(result.plan, questions=questions, redirects=redirects))


def seconds_to_write(result: Result, folder: Path) -> tuple[float, float]:
    """By the clock, and of processor time."""
    staging, started, used = Staging(folder), time.perf_counter(), time.process_time()
    write_all([html.WRITER], result, staging, lambda: 0)
    staging.publish()
    return time.perf_counter() - started, time.process_time() - used


def seconds_to_open(report: Path) -> float:
    return _step_seconds(report, 1)["opens"]


def in_chromium(report: Path) -> str:
    return ", ".join(f"{name} {seconds:.2f} s" for name, seconds in _step_seconds(report).items())


def _step_seconds(report: Path, first: int | None = None) -> dict[str, float]:
    """Each step is timed until its result is on the screen."""
    steps = {
        "opens": (lambda tab: tab.goto(report.as_uri()), ".verdict"),
        "cause": (lambda tab: tab.click(".causes h3 a"), "th:has-text('What was found')"),
        "pages": (lambda tab: tab.click("#tabs a[href='#pages']"), "tbody tr"),
        "sort": (lambda tab: tab.click("th button:text('Closest page')"), "th[aria-sort]"),
        "search": (lambda tab: tab.fill("input", "abc"), ".count:has-text(' of ')"),
        "filter": (lambda tab: tab.click(".chip:has-text('Canonical problems')"), "td[data-label=Problem]"),
        "details": (lambda tab: tab.click("tbody a"), "dialog li"),
        "findings": (lambda tab: tab.goto(f"{report.as_uri()}#findings"), ".menu"),
        "search in findings": (lambda tab: tab.fill("input", "abc"), ".count:has-text(' of ')"),
        "clusters": (lambda tab: tab.click("#tabs a[href='#clusters']"), "th:has-text('Keeper')"),
        "first diff": (lambda tab: tab.click("tbody a"), ".comparison .sides p"),
        "plan": (lambda tab: tab.click("#tabs a[href='#plan']"), ".switch"),
        "review": (lambda tab: tab.click("#tabs a[href='#review']"), "text=Decisions in force"),
    }
    steps = dict(list(steps.items())[:first])
    times: dict[str, list[float]] = {name: [] for name in steps}
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for _ in range(_RUNS):
            tab = browser.new_page(offline=True)
            for name, (act, shown) in steps.items():
                started = time.perf_counter()
                act(tab)
                tab.wait_for_selector(shown)
                times[name].append(time.perf_counter() - started)
            tab.close()
        browser.close()
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def figures(result: Result, folder: Path, audit_seconds: float | None = None) -> str:
    seconds, processor = statistics.median_low(seconds_to_write(result, folder) for _ in range(_RUNS))
    share = f", {seconds / audit_seconds:.1%} of the audit's {audit_seconds} s" if audit_seconds else ""
    report = folder / "report.html"
    return (
        f"{len(result.findings):,} findings, {sum(1 for _ in result.site.get(Pairs)):,} pairs: "
        f"{report.stat().st_size / 1e6:.1f} MB, written in {seconds:.2f} s ({processor:.2f} s of CPU){share}"
        f"\n  {in_chromium(report)}"
    )


def measure(crawl: Path | None = None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        if crawl:
            audit_seconds = json.loads((crawl / "summary.json").read_text())["seconds"]
            with closing(open_analysis({"out": str(crawl)}, Limits())) as run:
                return f"{crawl.name}, {figures(analyse(run).result, Path(scratch), audit_seconds)}"
        lines = []
        for number, (name, family_sizes) in enumerate(_SITES.items()):
            with closing(stored_run(Path(scratch, str(number)), _families(family_sizes))) as run:
                result = analyse(run).result
                lines.append(f"{name}, {figures(result, run.store.folder)}")
                if len(result.site.pages) >= _LONG_PLAN:
                    lengthened = figures(with_a_long_plan(result), run.store.folder)
                    lines.append(f"The same with {_LONG_PLAN:,} questions and as many redirects, {lengthened}")
        return "\n".join(lines)


if __name__ == "__main__":
    print(measure(*map(Path, sys.argv[1:2])))
