"""Compares the findings with those of the run before."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from dupcrawl.audit.history.lapses import HiddenPages
from dupcrawl.audit.history.moved_keepers import keeper_moves
from dupcrawl.audit.history.rechecks import NO_LONGER_SERVED, Rechecks, Resolution
from dupcrawl.checks import Checks
from dupcrawl.checks.check import About
from dupcrawl.config.starts import start_checksum
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.lost_pages import is_disallowed
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.sitemaps import ListedUrls, Sitemaps
from dupcrawl.model.findings import Finding
from dupcrawl.model.history import LOST, PastFinding, PastPage
from dupcrawl.model.listing import SitemapState
from dupcrawl.model.page import BY_LINK, Page
from dupcrawl.model.tables import FixedRow, Severity, finding_id
from dupcrawl.model.work import tracked


@dataclass(frozen=True)
class Changes:
    site: Site
    findings: Sequence[Finding]
    fixed: Sequence[FixedRow]
    not_rechecked: Sequence[PastFinding]
    first_seen: Mapping[str, int]
    """By id, for the findings that persist."""
    astray: Sequence[str] = ()
    """The URLs without a row that fail, or redirect in a way that is no fix."""
    graver: Container[str] = ()
    """The ids of the findings that persist with a higher severity."""

    def open_findings(self) -> Iterator[PastFinding]:
        """What the next run is compared with."""
        start, number = start_checksum(self.site.options), self.site.record.number
        for row in tracked(self.site.tools.progress, "Storing the findings", self.findings, len(self.findings)):
            shown = (row.code, row.severity, row.url, row.related_url, row.cluster, row.detail, row.fix)
            sources = (self.site.pages.source_of(row.url), self.site.pages.source_of(row.related_url))
            first_seen = self.first_seen.get(row.id, number)
            yield PastFinding(*shown, *sources, self._closest(row), start, first_seen, row.cause_id, number)
        yield from self.not_rechecked

    def indexable_pages(self) -> Iterator[PastPage]:
        """A listed page that this run did not read stays as it was, or it could turn noindex unseen."""
        start, unread = start_checksum(self.site.options), set(self.site.get(ListedUrls).left_out)
        for page in self.site.each_page("Storing the pages"):
            if page.indexable:
                yield PastPage(page.url, page.source, start, page.content_hash)
            elif page.in_sitemap and not page.was_read and not is_disallowed(page):
                unread.add(page.url)
        yield from (past._replace(content_hash=None) for past in self._as_they_were(unread))

    def _as_they_were(self, unread: set[str]) -> list[PastPage]:
        previous, history, sitemaps = self.site.record.previous, self.site.store.history, self.site.get(Sitemaps)
        if previous is None:
            return []
        pages = list(filter(None, (history.page(previous, url) for url in sorted(unread))))
        if not sitemaps.none_overlooked:
            listed = (past for past in history.pages_not_met_again(previous) if past.source not in (None, BY_LINK))
            pages += (past for past in listed if sitemaps.states.get(past.source or "") is not SitemapState.READ)
        return pages

    def _closest(self, finding: Finding) -> str | None:
        page = self.site.pages.id_of(finding.url)
        if page is None or self.site.get(Checks).of_code[finding.code].about is not About.CLUSTER:
            return None
        closest = self.site.pages.url(self.site.get(Matches).of_member(page).other)
        return None if closest == finding.related_url else closest


def compare_with_history(
    site: Site, findings: Sequence[Finding], departed: Mapping[str, Page], has_verdict: bool
) -> Changes:
    """Also fills `change` in the findings. A run without a verdict calls nothing fixed."""
    if site.record.previous is None:
        return Changes(site, findings, [], [], {})
    current: defaultdict[str, dict[str, Finding]] = defaultdict(dict)
    for finding in findings:
        current[finding.code][finding.url] = finding
    first_seen, gone, rechecks, history = {}, {}, Rechecks(site, departed), site.store.history
    graver, ranks = set(), {severity.value: rank for rank, severity in enumerate(Severity)}
    earlier_findings, count = history.findings(site.record.previous), history.count(site.record.previous)
    for past in tracked(site.tools.progress, "Comparing with the last findings", earlier_findings, count):
        same = current[past.code].get(past.url)
        if same:
            first_seen[same.id] = past.first_seen
            if ranks[same.severity] < ranks[past.severity]:
                graver.add(same.id)
        else:
            gone[finding_id(past.code, past.url)] = past
    del current
    known: dict[str, str | None] = dict.fromkeys(first_seen)
    known.update((key, past.related_url) for key, past in gone.items())
    moves = keeper_moves(site, findings, known)
    for moved, earlier in moves.earlier_id.items():
        first_seen[moved] = gone[earlier].first_seen if earlier in gone else first_seen[earlier]
    fixed, not_rechecked, hidden = [], [], HiddenPages(site, findings, departed.values())
    for key, past in gone.items():
        if key in moves.handed_over:
            continue
        resolution = rechecks.resolution(past) if has_verdict else None
        if hidden.hide(past) and (past.code == LOST or resolution not in NO_LONGER_SERVED):
            resolution = None
        if resolution:
            fixed.append(_as_row(past, resolution))
        elif not (hidden.has_lapsed(past) or rechecks.has_lapsed(past)):
            not_rechecked.append(past)
    for finding in findings:
        finding.change = "persisting" if finding.id in first_seen else "new"
    astray = sorted({past.url for past in not_rechecked if rechecks.has_gone_astray(past)})
    return Changes(site, findings, fixed, not_rechecked, first_seen, astray, graver)


def _as_row(past: PastFinding, resolution: Resolution) -> FixedRow:
    return FixedRow(
        id=finding_id(past.code, past.url),
        code=past.code,
        severity=past.severity,
        url=past.url,
        related_url=past.related_url,
        cluster=past.cluster,
        detail=past.detail,
        fix=past.fix,
        cause_id=past.cause,
        resolution=resolution.value,
    )
