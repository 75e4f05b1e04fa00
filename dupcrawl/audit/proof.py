"""Runs the checks again, on the site as the plan would leave it."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from dupcrawl.audit.causes import TOP_CAUSES, ranked_causes
from dupcrawl.audit.findings import Finding, run_checks
from dupcrawl.audit.judging import Judged
from dupcrawl.facts.duplicates.matches import Matches, PagesToMatch
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.remembered import Remembered
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.links import Links
from dupcrawl.facts.structure.site_wide import as_judged
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.facts.text.passages import EarlierPassages, Passages
from dupcrawl.model.listing import Fault
from dupcrawl.model.page import FoundBy, Page
from dupcrawl.model.plan import Plan, SitemapEdits
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import CanonicalState, Signals
from dupcrawl.model.tables import CauseRow, count_by_severity
from dupcrawl.model.work import Within
from dupcrawl.report.result import AfterPlan


def after_plan(judged: Judged, plan: Plan, causes: Sequence[CauseRow]) -> AfterPlan:
    before = findings = judged.findings
    if site := _deployed(judged, plan):
        findings = run_checks(site, before)
        causes = [cause for cause, _ in ranked_causes(site, findings)]
    del site
    persisting = len(np.intersect1d(_ids(before), _ids(findings), assume_unique=True))
    return AfterPlan(
        findings=count_by_severity(finding.row for finding in findings),
        codes=dict(Counter(finding.row.code for finding in findings)),
        resolved=len(before) - persisting,
        raised=len(findings) - persisting,
        top_causes=list(causes[:TOP_CAUSES]),
    )


def _ids(findings: Sequence[Finding]) -> NDArray[np.bytes_]:
    """A set of them would take several times the memory."""
    return np.fromiter((finding.row.id for finding in findings), "S16", len(findings))


def _deployed(judged: Judged, plan: Plan) -> Site | None:
    """None if the plan changes nothing."""
    now, pages = judged.site, judged.served.pages
    sitemaps, edits = now.get(Sitemaps), plan.sitemap or SitemapEdits(frozenset(), {})
    changed = pages.mask_of(
        filter(None, map(pages.id_of, [*plan.redirects, *plan.canonicals, *edits.dropped, *edits.added]))
    )
    if plan.sitemap:
        changed |= pages.columns["listings"] > 1
        # The one new file takes the place of all the old ones.
        blocked = [one for one in sitemaps.faults if one.code == Fault.BLOCKED and one.url.endswith("/sitemap.xml")]
        sitemaps = replace(sitemaps, faults=blocked)
    if not changed.any() and sitemaps == now.get(Sitemaps):
        return None
    ways = _other_ways(now, plan, edits.dropped)
    site = judged.served.with_changes(lambda page: _relisted(_moved(page, plan), plan.sitemap, ways), changed)
    tools = site.tools._replace(progress=Within("Trying the plan", site.tools.progress))
    site = as_judged(replace(site, tools=tools))
    matched = PagesToMatch(now.get(Matches).has_a_near_match)
    site = site.knowing(sitemaps, matched, EarlierPassages(now.get(Passages)), _remembered(site, judged.findings))
    return site.knowing(now.get(Meaning).among_the_indexable(site))


def _moved(page: Page, plan: Plan) -> Page:
    if page.url in plan.redirects:
        signals = Signals(Outcome.REDIRECT, "HTTP 301", plan.redirects[page.url])
        return Page(page.id, page.url, signals, 301, page.found_by, page.listings, page.sitemap, page.shut_out)
    if page.url in plan.canonicals:
        canonical = plan.canonicals[page.url]
        state = CanonicalState.SELF if canonical == page.url else CanonicalState.OTHER
        signals = page.signals._replace(canonical=canonical, canonical_state=state, canonical_faults=())
        return replace(page, signals=signals)
    return page


def _relisted(page: Page, edits: SitemapEdits | None, ways: Mapping[str, FoundBy]) -> Page:
    if edits is None:
        return page
    if page.url in edits.added:
        return replace(page, listings=1, found_by=FoundBy.SITEMAP)
    if page.url in edits.dropped:
        return replace(page, listings=0, sitemap=None, found_by=ways.get(page.url, FoundBy.HISTORY))
    return replace(page, listings=min(1, page.listings))


def _other_ways(now: Site, plan: Plan, dropped: Container[str]) -> dict[str, FoundBy]:
    """How a page would still be found without its entry. History alone leads to the others."""
    ways = dict.fromkeys(now.get(Traffic).clicks, FoundBy.TRAFFIC)
    columns = now.pages.columns
    if now.options.follow_links:
        ways |= {now.pages.urls[place]: FoundBy.LINK for place in now.get(Links).counts.nonzero()[0].tolist()}
    for page in now.pages.where(columns["canonicalised"] | columns["redirects"]):
        signals = _moved(page, plan).signals
        if page.url not in dropped or page.url in ways:
            ways[signals.redirect or signals.canonical or ""] = FoundBy.CANONICAL
    return ways


def _remembered(site: Site, findings: Sequence[Finding]) -> Remembered:
    """This run will be the next one's history."""
    codes: dict[str, set[str]] = {page.url: set() for page in site.pages.where(site.pages.columns["from_history"])}
    for row, _ in findings:
        if row.url in codes:
            codes[row.url].add(row.code)
    return Remembered(codes)
