"""Compares the findings with those of the run before."""

import zlib
from collections.abc import Iterator, Sequence

from dupcrawl.audit.job import Job
from dupcrawl.checks import clusters
from dupcrawl.checks.findings import active_codes
from dupcrawl.model.facts import Facts
from dupcrawl.model.options import without_secret
from dupcrawl.model.page import FoundBy
from dupcrawl.model.response import Outcome
from dupcrawl.model.run import PastFinding
from dupcrawl.model.tables import FindingRow, finding_id

_BY_LINK = "link"
# These are about the listing, which every run reads, whatever then becomes of the page.
_ABOUT_THE_LISTING = {"sitemap_duplicate_entry", "sitemap_foreign_url", "sitemap_invalid_url"}
_ABOUT_A_CLUSTER = {check.code for check in clusters.TOPIC.checks}


class Changes:
    def __init__(self, job: Job, facts: Facts, findings: Sequence[FindingRow]) -> None:
        """Also fills `change` in the findings."""
        self._facts, self._findings = facts, findings
        starts = [*sorted(job.options.url), without_secret(job.options.url_file or "")]
        self._start = f"{zlib.crc32(repr(starts).encode()):x}"
        self._saw_every_sitemap = facts.listing_is_whole and not job.run.listing_has_gaps
        self.fixed: list[FindingRow] = []
        self.not_rechecked: list[PastFinding] = []
        if job.run.previous is None:
            return
        self._sitemaps = job.store.frontier.sitemaps()
        self._not_audited = job.store.frontier.not_audited()
        self._any_page_read = any(page.is_real for page in facts.pages.values())
        codes = set(active_codes(job.options))
        current = {(finding.code, finding.url): finding for finding in findings}
        for finding in findings:
            finding.change = "new"
        for past in job.store.past_findings(job.run.previous):
            if still := current.get((past.code, past.url)):
                still.change = "persisting"
            elif past.code in codes and self._was_rechecked(past):
                self.fixed.append(_as_row(past))
            else:
                self.not_rechecked.append(past)

    def open_findings(self) -> Iterator[PastFinding]:
        for row in self._findings:
            sources = (self._source(row.url), self._source(row.related_url))
            closest = self._facts.strongest[row.url].other_url if row.code in _ABOUT_A_CLUSTER else None
            shown = (row.code, row.severity, row.url, row.related_url, row.cluster, row.detail, row.fix)
            yield PastFinding(*shown, *sources, None if closest == row.related_url else closest, self._start)
        yield from self.not_rechecked

    def _source(self, url: str | None) -> str | None:
        page = self._facts.pages.get(url or "")
        if page is None:
            return None
        return page.sitemap or (_BY_LINK if page.found_by is FoundBy.LINK else None)

    def _was_rechecked(self, past: PastFinding) -> bool:
        facts = self._facts
        if past.code.startswith("site_"):
            return self._any_page_read and facts.crawl_is_whole and past.start in (None, self._start)
        if past.code == "orphan" and not facts.crawl_is_whole:
            return False
        if past.code == "same_meaning" and not facts.meaning.is_whole:
            return False
        if past.code == "not_in_sitemap" and not self._saw_every_sitemap:
            return False
        page = facts.pages.get(past.url)
        if past.code == "canonical_changed_by_js" and page and page.is_real and not page.rendered:
            return False
        if past.code in _ABOUT_THE_LISTING:
            return past.url not in self._not_audited and self._has_left(past.related_url or past.source, past)
        involved = ((past.url, past.source), (past.related_url, past.related_source), (past.closest_url, None))
        return all(self._is_settled(url, source, past) for url, source in involved if url)

    def _is_settled(self, url: str, source: str | None, past: PastFinding) -> bool:
        """Whether the URL was read again, or has left the sitemap."""
        if url in self._sitemaps:
            return self._sitemaps[url]
        if page := self._facts.pages.get(url):
            if source and source != _BY_LINK and not page.in_sitemap:
                return self._has_left(source, past)
            return (page.was_read and not page.signals.render_problem) or page.outcome is Outcome.FOREIGN
        if url in self._not_audited:
            return False
        if source == _BY_LINK:
            facts = self._facts
            is_whole = facts.crawl_is_whole and self._any_page_read
            return facts.options.follow_links and is_whole and facts.scope.select(url) == url
        return self._has_left(source, past)

    def _has_left(self, sitemap: str | None, past: PastFinding) -> bool:
        """A URL has not left a sitemap that merely failed to load, whose index did, or that was not asked for."""
        if sitemap in self._sitemaps:
            return self._sitemaps[sitemap]
        # What no sitemap listed goes with the finding's other URL, which led to it.
        if sitemap is None and (past.source or past.related_source or past.url in self._sitemaps):
            return True
        return self._saw_every_sitemap and past.start in (None, self._start)


def _as_row(past: PastFinding) -> FindingRow:
    return FindingRow(
        id=finding_id(past.code, past.url),
        code=past.code,
        severity=past.severity,
        url=past.url,
        related_url=past.related_url,
        cluster=past.cluster,
        detail=past.detail,
        fix=past.fix,
        change="fixed",
    )
