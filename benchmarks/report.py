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
from itertools import combinations
from pathlib import Path

from playwright.sync_api import sync_playwright

from dupcrawl.audit.analysis import analyse
from dupcrawl.audit.opening import open_analysis
from dupcrawl.checks.causes import find_causes
from dupcrawl.checks.findings import run_checks
from dupcrawl.model.facts import Facts
from dupcrawl.model.limits import Limits
from dupcrawl.model.matches import FULLY_SCORED, Cluster, Match, MatchKind
from dupcrawl.model.options import Options
from dupcrawl.model.page import Page
from dupcrawl.model.relations import Relations
from dupcrawl.model.response import Outcome
from dupcrawl.model.result import Result, Summary
from dupcrawl.model.scope import Scope
from dupcrawl.model.signals import CanonicalState, Signals
from dupcrawl.model.text import Blocks, Content, Reading
from dupcrawl.report.html import stage_report
from dupcrawl.report.staging import Staging
from dupcrawl.similarity.clusters import form_cluster
from dupcrawl.store.store import Store

_HOST = "shop.example"
_SITES = {
    "100,000 pages, 70% in clusters of 2 to 200": [200] * 50 + [20] * 1000 + [2] * 20_000 + [1] * 30_000,
    "10,000 pages in one cluster": [10_000],
}
_RUNS = 3
_CHANCE = random.Random(0)
_WORDS = ["".join(_CHANCE.choices("abcdefghiklmnoprstuvwy", k=3 + number % 7)) for number in range(20_000)]


def made_up_audit(store: Store, family_sizes: Sequence[int]) -> Result:
    """Every page names itself as canonical, so each duplicate has two or three findings."""
    families = [_family(store, size) for size in family_sizes]
    store.commit()
    pages = dict(sorted((page.url, page) for family in families for page in family))
    relations, options = Relations(pages), Options()
    clusters = [form_cluster(family, MatchKind.NEAR_DUPLICATE, relations) for family in families if len(family) > 1]
    cluster_of = {page.url: cluster for cluster in clusters for page in cluster.members}
    strongest = {}
    for cluster in clusters:
        for place, page in enumerate(cluster.members):
            strongest[page.url] = _match(page, cluster.members[place - _CHANCE.randrange(1, len(cluster.members))])
    facts = Facts(
        options=options,
        scope=Scope(options, [_HOST]),
        start_url=f"https://{_HOST}/",
        pages=pages,
        relations=relations,
        clusters=clusters,
        cluster_of=cluster_of,
        strongest=strongest,
        keeper_similarity={url: _CHANCE.uniform(0.9, 1) for url in cluster_of},
    )
    findings, causes = run_checks(facts), find_causes(facts)
    pairs = [pair for cluster in clusters for pair in _pairs(cluster)]
    summary = Summary(
        complete=True,
        truncated=False,
        exit_code=0,
        problem=None,
        site=[_HOST],
        failing=0,
        first_run=True,
        new=0,
        fixed=0,
        not_rechecked=0,
        notes=[],
        codes={},
        pages=len(pages),
        clusters=len(clusters),
        findings={"error": 0, "warning": len(findings), "notice": 0},
        causes=[{"cause": cause.text, "pages": count, "fix": cause.fix} for cause, count in causes.ranked],
    )
    return Result(
        facts=facts,
        pages=pages,
        findings=findings,
        fixed=[],
        open_findings=lambda: iter(()),
        cause_of=causes.of_cluster,
        redirects=[],
        matches=pairs.__iter__,
        texts=store.texts,
        summary=summary,
    )


def _family(store: Store, size: int) -> list[Page]:
    shared = [" ".join(_CHANCE.choices(_WORDS, k=100)) for _ in range(6)]
    pages = []
    for _ in range(size):
        name = _CHANCE.choices(_WORDS, k=5)
        url = f"https://{_HOST}/{_CHANCE.choice(_WORDS[:50])}/{'-'.join(name)}-{_CHANCE.randrange(10**7)}"
        title, lines = f"{' '.join(name).title()} | The Shop", [" ".join(name), *shared]
        signals = Signals(Outcome.PAGE, title=title, canonical=url, canonical_state=CanonicalState.SELF)
        if size > 1:
            store.pages.put_reading(url, "", Reading(signals, Blocks.of(lines, lines)))
            store.pages.put_content(url, Content())
        figures = {"size": _CHANCE.randrange(20_000, 90_000), "words": _CHANCE.randrange(550, 650)}
        pages.append(Page(url, signals, 200, listings=1, content_hash=url, text_bytes=len("\n".join(lines)), **figures))
    return pages


def _match(page: Page, other: Page) -> Match:
    return Match(page.url, other.url, MatchKind.NEAR_DUPLICATE, _CHANCE.uniform(0.9, 1), _CHANCE.uniform(0.5, 1))


def _pairs(cluster: Cluster) -> Iterator[Match]:
    if len(cluster.members) <= FULLY_SCORED:
        return (_match(*pair) for pair in combinations(cluster.members, 2))
    return (_match(cluster.keeper, page) for page in cluster.members[1:])


def seconds_to_write(result: Result, folder: Path) -> tuple[float, float]:
    """By the clock, and of processor time."""
    staging, started, used = Staging(folder), time.perf_counter(), time.process_time()
    stage_report(result, staging)
    staging.publish()
    return time.perf_counter() - started, time.process_time() - used


def in_chromium(report: Path) -> str:
    """Each step is timed until its result is on the screen."""
    steps = {
        "opens": (lambda tab: tab.goto(report.as_uri()), ".verdict"),
        "pages": (lambda tab: tab.click("#tabs a[href='#pages']"), "tbody tr"),
        "sort": (lambda tab: tab.click("th button:text('Closest page')"), "th[aria-sort]"),
        "search": (lambda tab: tab.fill("input", "ab"), ".count:has-text(' of ')"),
        "details": (lambda tab: tab.click("tbody a"), "dialog li"),
        "findings": (lambda tab: tab.goto(f"{report.as_uri()}#findings"), ".menu"),
        "clusters": (lambda tab: tab.click("#tabs a[href='#clusters']"), "th:has-text('Keeper')"),
        "first diff": (lambda tab: tab.click("tbody a"), ".comparison .sides p"),
    }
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
    return ", ".join(f"{name} {statistics.median(seconds):.2f} s" for name, seconds in times.items())


def figures(result: Result, folder: Path, audit_seconds: float | None = None) -> str:
    seconds, processor = statistics.median_low(seconds_to_write(result, folder) for _ in range(_RUNS))
    share = f", {seconds / audit_seconds:.1%} of the audit's {audit_seconds} s" if audit_seconds else ""
    report = folder / "report.html"
    return (
        f"{len(result.findings):,} findings, {sum(1 for _ in result.matches()):,} pairs: "
        f"{report.stat().st_size / 1e6:.1f} MB, written in {seconds:.2f} s ({processor:.2f} s of CPU){share}"
        f"\n  {in_chromium(report)}"
    )


def measure(crawl: Path | None = None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        if crawl:
            audit_seconds = json.loads((crawl / "summary.json").read_text())["seconds"]
            job = open_analysis({"out": str(crawl)}, Limits())
            try:
                return f"{crawl.name}, {figures(analyse(job), Path(scratch), audit_seconds)}"
            finally:
                job.close()
        lines = []
        for number, (name, family_sizes) in enumerate(_SITES.items()):
            store = Store(Path(scratch, str(number)), create=True)
            lines.append(f"{name}, {figures(made_up_audit(store, family_sizes), store.folder)}")
            store.close()
        return "\n".join(lines)


if __name__ == "__main__":
    print(measure(*map(Path, sys.argv[1:2])))
