"""Whether a run saw enough to call a finding fixed that it did not raise, and how it was fixed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from dupcrawl import urls
from dupcrawl.audit.history.arguments import SELECTORS, changed_arguments, deciding_arguments
from dupcrawl.checks import CHECKS, Checks
from dupcrawl.checks.check import About, Check
from dupcrawl.config.starts import start_checksum
from dupcrawl.decide.decisions import Decisions
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.lost_pages import OldRuns
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.model.history import LOST, MOVED, PastFinding
from dupcrawl.model.listing import SitemapState
from dupcrawl.model.page import BY_LINK, FoundBy, Page
from dupcrawl.model.response import Outcome
from dupcrawl.similarity.scoring import Text, jaccard, similarity

_A_PLACE_TO_LAND = (Outcome.PAGE, Outcome.NOT_HTML, Outcome.NEEDS_JAVASCRIPT, Outcome.NO_CONTENT)
_LOWEST_THRESHOLD = 0.5
_NEED_A_REAL_PAGE = frozenset(
    {
        "thin_page",
        "repeats_other_pages",
        "little_own_text",
        "canonical_content_mismatch",
        "orphan",
        "not_in_sitemap",
        "hreflang_no_return",
    }
)
"""These are not raised on a teaser, so a paywall must not pass for their fix."""


class Resolution(StrEnum):
    REDIRECTED = "redirected"
    REMOVED = "removed"
    NOINDEX = "noindex"
    CANONICALISED = "canonicalised"
    REWRITTEN = "rewritten"
    CORRECTED = "corrected"


NO_LONGER_SERVED = (Resolution.REDIRECTED, Resolution.REMOVED)


@dataclass(frozen=True)
class Rechecks:
    site: Site
    departed: Mapping[str, Page]

    def resolution(self, past: PastFinding) -> Resolution | None:
        """None unless it was seen to be fixed."""
        resolution, changed = self._as_judged_now(past), self._changed_arguments(past)
        if resolution is None or self._has_only_lost_its_clicks(past):
            return None
        return resolution if not changed or self._holds_for_any_arguments(past, resolution, changed) else None

    def has_lapsed(self, past: PastFinding) -> bool:
        """Whether it is to be forgotten: its redirect has left the list, or other inputs hid it for 30 days."""
        check = self.site.get(Checks).of_code.get(past.code)
        if check and check.about is About.REDIRECT:
            reviewed = self.site.get(Decisions).of_listed.get(past.url)
            return reviewed is None or not reviewed.entry.was_live
        is_out_of_sight = self._changed_arguments(past) or self._has_only_lost_its_clicks(past)
        return bool(is_out_of_sight) and past.last_raised in self.site.get(OldRuns).numbers

    def _changed_arguments(self, past: PastFinding) -> set[str]:
        """Those that differ from when it was last raised, and that have a say in it."""
        check = self.site.get(Checks).of_code.get(past.code)
        changed = self._changed_since.get(past.last_raised, self._changed_since[self.site.record.number])
        return changed & deciding_arguments(check) if check and changed else set()

    def _holds_for_any_arguments(self, past: PastFinding, resolution: Resolution, changed: set[str]) -> bool:
        """Whether the site has changed in a way that would have ended the finding under the old arguments too."""
        page, partners = self._page(past.url), list(filter(None, map(self._page, _partners(past))))
        if page is None:
            return False
        if past.code == LOST:
            return page.indexable or resolution is Resolution.REDIRECTED
        if past.code == MOVED:
            return resolution is Resolution.REDIRECTED and page.signals.redirect == past.related_url
        if resolution is Resolution.REWRITTEN:
            is_same_text = changed.isdisjoint((*SELECTORS, "render"))
            return is_same_text and bool(past.cluster) and all(self._are_unalike(page, one) for one in partners)
        history, previous = self.site.store.history, self.site.record.previous or 0
        return resolution is not Resolution.CORRECTED and any(
            (one.is_gone or one.signals.redirect or one.signals.noindex or one.canonicalised_to)
            and (history.page(previous, one.url) or (one is page and page.is_gone))
            for one in (page, *partners)
        )

    def _are_unalike(self, page: Page, other: Page) -> bool:
        if not (page.words and other.words):
            return False
        texts = self.site.tools.texts
        with texts:
            ours, theirs = Text(texts.words(page.id)), Text(texts.words(other.id))
        return not similarity(ours, theirs, _LOWEST_THRESHOLD) and jaccard(ours, theirs) < _LOWEST_THRESHOLD

    def _has_only_lost_its_clicks(self, past: PastFinding) -> bool:
        """A page that cannot rank drops out of the next traffic file by itself."""
        page = self._page(past.url) if past.code == "traffic_to_non_indexable" else None
        return page is not None and not (page.indexable or page.signals.redirect)

    def _as_judged_now(self, past: PastFinding) -> Resolution | None:
        site, check = self.site, self.site.get(Checks).of_code.get(past.code)
        if check is None or not check.applies(site.options):
            return None
        if check.about not in (About.SITE, About.SITEMAP) and site.scope.excludes(past.url):
            return None
        page = self._page(past.url)
        if not all(site.get(fact).covers(page) for fact in check.needs):
            return None
        if check.is_about_a_page:
            return self._of_page(check, past, page)
        if check.about is About.REDIRECT:
            reviewed = site.get(Decisions).of_listed.get(past.url)
            is_seen = reviewed and reviewed.entry.checked == site.record.number and reviewed.entry.seen
            return Resolution.REDIRECTED if is_seen and reviewed and not reviewed.entry.is_faulty else None
        if check.about is About.SITE:
            is_fixed = self._read_the_site and self._has_same_start(past)
        elif check.about is About.LISTING:
            is_fixed = past.url not in self._not_audited and self._has_left(past.related_url or past.source, past)
        else:
            is_fixed = self._has_left(past.url, past)
        return Resolution.CORRECTED if is_fixed else None

    def has_gone_astray(self, past: PastFinding) -> bool:
        """Whether its URL has no row, and answers with what is no fix."""
        page = self.departed.get(past.url)
        return page is not None and self._fate(page, _partners(past)) is None

    def _of_page(self, check: Check, past: PastFinding, page: Page | None) -> Resolution | None:
        if not self._listing_is_known(past.url, past.source, past):
            return None
        fate = self._fate(page, _partners(past)) if page else None
        if check.only_if_listed and not (page and page.in_sitemap):
            return fate if fate in NO_LONGER_SERVED else Resolution.CORRECTED
        if page is None or fate is None or fate in NO_LONGER_SERVED:
            return fate
        if not self._listing_is_known(past.related_url, past.related_source, past):
            return None
        if check.code == LOST:
            return fate if page.indexable else None
        if check.compares_text:
            return self._of_duplicate(past, page, fate)
        if not self._target_was_read(past.related_url):
            return None
        if page.outcome is Outcome.NO_CONTENT and _needs_a_real_page(check) and fate is not Resolution.NOINDEX:
            return None
        return fate if fate is Resolution.NOINDEX else Resolution.CORRECTED

    def _of_duplicate(self, past: PastFinding, page: Page, fate: Resolution) -> Resolution | None:
        """The finding may stand on the page that was kept, and the fix be made on the other."""
        named = _partners(past)
        partners = [self._page(url) for url in named if url in self.site.scope]
        fates = [self._fate(partner, [past.url, *named]) if partner else None for partner in partners]
        pages = [page, *filter(None, partners)]
        if None in fates or any(one.is_real and not one.words and self._was_rewritten(one) for one in pages):
            return None
        if (
            fate is Resolution.CORRECTED
            and set(fates) <= {fate}
            and any(one.outcome is Outcome.NO_CONTENT or (one.is_pdf and not one.is_real) for one in pages)
        ):
            return None
        for found in (fate, *fates):
            if found is not Resolution.CORRECTED:
                return found
        is_still_a_copy = self._cluster(page) and all(self._cluster(one) == self._cluster(page) for one in pages)
        if not is_still_a_copy and any(map(self._was_rewritten, pages)):
            return Resolution.REWRITTEN
        return Resolution.CORRECTED

    def _fate(self, page: Page, partners: Collection[str]) -> Resolution | None:
        """What has become of a URL. None if that is not known, or is no fix."""
        if page.signals.redirect:
            return Resolution.REDIRECTED if self._lands_well(page, partners) else None
        if not page.was_read or page.signals.render_problem:
            return None
        if page.outcome in (Outcome.HTTP_ERROR, Outcome.SOFT_404):
            return Resolution.REMOVED
        if page.canonicalised_to:
            return Resolution.CANONICALISED
        return Resolution.NOINDEX if page.signals.noindex else Resolution.CORRECTED

    def _lands_well(self, page: Page, partners: Collection[str]) -> bool:
        """A redirect that is temporary, or ends at the home page, does so only at the page's own duplicate."""
        step: Page | None = page
        end, is_temporary = page.url, False
        for _ in range(self.site.limits.max_redirects):
            if step is None or not step.signals.redirect:
                break
            end, is_temporary = step.signals.redirect, is_temporary or step.redirects_temporarily
            step = self._page(end)
        if end in self.site.scope and not (step and step.outcome in _A_PLACE_TO_LAND):
            return False
        is_respelled = urls.address_of(end) == urls.address_of(page.url) and "?" not in urls.without_tracking(page.url)
        return end in partners or is_respelled or not (is_temporary or urls.is_home(end))

    def _target_was_read(self, url: str | None) -> bool:
        """One that no page names any more may answer as it likes."""
        page = self._page(url)
        if page is None:
            return url not in self._not_audited
        if page.found_by is FoundBy.HISTORY or page.outcome is Outcome.FOREIGN:
            return True
        return page.was_read and not page.signals.render_problem

    def _was_rewritten(self, page: Page) -> bool:
        assert self.site.record.previous
        return page.content_hash != self.site.store.history.content_hash(self.site.record.previous, page.url)

    def _cluster(self, page: Page) -> str | None:
        cluster = None if page.url in self.departed else self.site.get(Clusters).of(page.id)
        return cluster.id if cluster else None

    def _page(self, url: str | None) -> Page | None:
        return self.site.pages.find(url) or self.departed.get(url or "")

    def _listing_is_known(self, url: str | None, source: str | None, past: PastFinding) -> bool:
        """Whether a URL that was listed still is, or has truly left its sitemap."""
        page = self._page(url)
        if url in self._not_audited:
            return False
        return source in (None, BY_LINK) or bool(page and page.in_sitemap) or self._has_left(source, past)

    def _has_left(self, sitemap: str | None, past: PastFinding) -> bool:
        """A URL has not left a sitemap that merely failed to load, whose index did, or that was not asked for."""
        if sitemap is not None and sitemap in self._sitemaps.states:
            return self._sitemaps.states[sitemap] is SitemapState.READ
        return self._sitemaps.none_overlooked and self._has_same_start(past)

    def _has_same_start(self, past: PastFinding) -> bool:
        return past.start in (None, self._start)

    @cached_property
    def _changed_since(self) -> dict[int, set[str]]:
        """By run. The crawl's own arguments stand in for those of a run that an older release made."""
        record, now = self.site.record, self.site.options.to_store()
        earlier = self.site.store.history.arguments() | {record.number: record.arguments}
        return {run: changed_arguments(arguments, now) for run, arguments in earlier.items()}

    @cached_property
    def _sitemaps(self) -> Sitemaps:
        return self.site.get(Sitemaps)

    @cached_property
    def _not_audited(self) -> set[str]:
        return self.site.store.frontier.not_audited()

    @cached_property
    def _read_the_site(self) -> bool:
        return self.site.crawl_is_whole and bool(self.site.pages.columns["is_real"].any())

    @cached_property
    def _start(self) -> str:
        return start_checksum(self.site.options)


def _needs_a_real_page(check: Check) -> bool:
    """Users' own checks all do."""
    return check.code in _NEED_A_REAL_PAGE or check.code not in CHECKS


def _partners(past: PastFinding) -> list[str]:
    return [url for url in (past.related_url, past.closest_url) if url]
