"""Runs the checks on the stored crawl. A URL that only history leads to stays in the site while it has a finding."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dupcrawl.audit.findings import run_checks
from dupcrawl.audit.run import Run
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.moved_pages import successors_of
from dupcrawl.facts.duplicates.soft_404s import with_soft_404s
from dupcrawl.facts.duplicates.stand_ins import with_stand_ins
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirect_list import Departed
from dupcrawl.facts.structure.site_wide import as_judged
from dupcrawl.model.findings import Finding
from dupcrawl.model.page import Page, Purpose
from dupcrawl.model.response import Outcome

_FAULTLESS_UNLESS_LISTED = (Outcome.REDIRECT, Outcome.HTTP_ERROR, Outcome.FETCH_FAILED, Outcome.BLOCKED)


class Judged(NamedTuple):
    served: Site
    site: Site
    findings: Sequence[Finding]
    departed: Mapping[str, Page]
    """What was asked for again, and has no row."""


def judge(run: Run) -> Judged:
    history = {page.url: page for page in run.store.pages.from_history()}
    if all(page.outcome in _FAULTLESS_UNLESS_LISTED and not page.blocked_for_google for page in history.values()):
        judged = _judge_without(run, history)
        # The usual case, which needs no second pass.
        unreal = judged.site.pages.where(~judged.site.pages.columns["is_real"])
        may_fail_too = history and any(page.outcome is Outcome.STAND_IN for page in unreal)
        has_a_finding = history and any(finding.url in history for finding in judged.findings)
        if not may_fail_too and not has_a_finding and not successors_of(judged.site, history.values()):
            return judged
        del judged
    with_history = _judge_without(run, {})
    quiet = _without_findings(with_history)
    if not quiet:
        return with_history
    del with_history
    return _judge_without(run, quiet)


def served_site(run: Run, departed: Mapping[str, Page]) -> Site:
    """The stored pages, with those marked that only stand in for a page."""
    stored = run.stored_site(departed).knowing(Departed(departed))
    return with_stand_ins(with_soft_404s(stored, run.store.pages.probes(Purpose.SOFT_404), stored.pages.everywhere))


def _judge_without(run: Run, departed: Mapping[str, Page]) -> Judged:
    served = served_site(run, departed)
    site = as_judged(served)
    return Judged(served, site, run_checks(site), departed)


def _without_findings(judged: Judged) -> dict[str, Page]:
    """The pages that only history leads to, that have no finding, and that no other page's finding refers to."""
    pages = judged.served.pages
    quiet = {page.url: page for page in pages.where(pages.columns["from_history"])}
    needed = [url for finding in judged.findings for url in (finding.url, finding.related_url) if url in quiet]
    faulty_clusters = {finding.cluster for finding in judged.findings}
    for page in quiet.values():
        cluster = judged.site.get(Clusters).of(page.id)
        if page.indexable and cluster and cluster.id in faulty_clusters:
            needed.append(page.url)
    while needed:
        kept = quiet.pop(needed.pop(), None)
        if kept:
            needed += filter(None, (kept.signals.redirect, kept.canonicalised_to))
    return quiet
