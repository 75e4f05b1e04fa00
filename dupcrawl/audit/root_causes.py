"""Gives a finding that only follows from another fault the cause of that fault."""

from dataclasses import replace
from functools import cached_property

from dupcrawl.checks import Checks
from dupcrawl.decide.causes import Causes
from dupcrawl.decide.decisions import Decisions
from dupcrawl.decide.faults import RedirectedUrls, meant_canonical
from dupcrawl.decide.variants import VARIANTS
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.links import Links
from dupcrawl.messages import advice
from dupcrawl.model.causes import Cause, CauseKind, CheckCause
from dupcrawl.model.decisions import MOVES, Action
from dupcrawl.model.findings import Finding

_STRAY = "canonical_outside_head"
_OF_A_REDIRECTED_URL = (
    *("canonical_not_indexable", "canonical_not_in_sitemap", "sitemap_lists_non_canonical"),
    *("redirected", "hreflang_bad_target", "links_to_non_canonical"),
)
_OF_AN_INDEXABLE_VIEW = (
    *("duplicate_title", "duplicate_description", "duplicate_heading"),
    *("little_own_text", "not_in_sitemap", "thin_page"),
)


class RootCauses:
    def __init__(self, site: Site) -> None:
        self._site, self._redirected = site, site.get(RedirectedUrls).cause_of

    def applied_to(self, finding: Finding) -> Finding:
        redirected = self._redirected.get(finding.url) or self._redirected.get(finding.related_url or "")
        if redirected and (finding.code in _OF_A_REDIRECTED_URL or self._yields_to_a_redirected_url(finding)):
            return replace(finding, fix=advice.cause_fix(redirected, ()), cause=redirected)
        if self._follows_from_a_stray_canonical(finding):
            fix = self._site.get(Checks).of_code[_STRAY].fix
            return replace(finding, fix=fix, cause=CheckCause(_STRAY, "", fix))
        decision = self._site.get(Decisions).get(finding.url) if finding.code == "not_in_sitemap" else None
        if decision and decision.action is Action.ASK and decision.cause == VARIANTS:
            return replace(finding, fix=advice.page_fix(finding.url, decision), cause=VARIANTS)
        if isinstance(finding.cause, CheckCause) and (finding.code, finding.url) in self._displaced:
            return replace(finding, cause=self._displaced[finding.code, finding.url])
        return finding

    def _yields_to_a_redirected_url(self, finding: Finding) -> bool:
        return isinstance(finding.cause, CheckCause) and finding.cause.code in _OF_A_REDIRECTED_URL

    def _follows_from_a_stray_canonical(self, finding: Finding) -> bool:
        cause, site = finding.cause, self._site
        if isinstance(cause, Cause) and cause.kind is CauseKind.CANONICAL_OUTSIDE_HEAD:
            return True
        if finding.code == "no_canonical":
            page, decision = site.pages.find(finding.url), site.get(Decisions).get(finding.url)
            return bool(page and page.signals.stray_canonical) and (decision is None or decision.action is Action.NONE)
        if finding.code not in _OF_AN_INDEXABLE_VIEW or isinstance(cause, Cause):
            return False
        page, related = site.pages.find(finding.url), site.pages.find(finding.related_url)
        is_meant_by_related = related is not None and meant_canonical(related, site) == finding.url
        return is_meant_by_related or bool(page and meant_canonical(page, site))

    @cached_property
    def _displaced(self) -> dict[tuple[str, str], Cause]:
        """A page is an orphan, or missing from the sitemap, because its duplicate has the links or the entry."""
        site, found = self._site, dict[tuple[str, str], Cause]()
        if not site.options.follow_links:
            return found
        for url, cause in site.get(Causes).of_url.items():
            page, decision = site.pages.find(url), site.get(Decisions).of_url[url]
            if page and decision.target and decision.action in MOVES:
                if site.get(Links).inlinks(page.id):
                    found.setdefault(("orphan", decision.target), cause)
                if page.in_sitemap:
                    found.setdefault(("not_in_sitemap", decision.target), cause)
        return found
