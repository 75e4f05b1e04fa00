"""Findings that are gone without being fixed. Some wait for their page to come back, and all of these lapse."""

from collections.abc import Iterable, Sequence

from dupcrawl.facts.lost_pages import OldRuns
from dupcrawl.facts.site import Site
from dupcrawl.model.findings import Finding
from dupcrawl.model.history import LOST, PastFinding
from dupcrawl.model.page import Page


class HiddenPages:
    """The pages that have become non-indexable. Their other findings vanish with them, which is no good news."""

    def __init__(self, site: Site, findings: Sequence[Finding], departed: Iterable[Page]) -> None:
        self._old_runs = site.get(OldRuns).numbers
        self._since = site.store.history.first_seen(site.record.previous or 0, LOST)
        for page in (*departed, *filter(None, map(site.pages.find, self._since))):
            if page.indexable or page.signals.redirect:
                self._since.pop(page.url, None)
        for finding in findings:
            if finding.code == LOST:
                self._since.setdefault(finding.url, site.record.number)

    def hide(self, past: PastFinding) -> bool:
        return self._hidden_since(past) is not None

    def has_lapsed(self, past: PastFinding) -> bool:
        return self._hidden_since(past) in self._old_runs

    def _hidden_since(self, past: PastFinding) -> int | None:
        """A finding that came with the noindex or after it, such as its sitemap entry, can be fixed as usual."""
        if past.code == LOST:
            return self._since.get(past.url)
        runs = (self._since.get(url or "", 0) for url in (past.url, past.related_url, past.closest_url))
        return next((run for run in runs if run > past.first_seen), None)
