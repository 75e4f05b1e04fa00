"""Phrases that several checks share."""

from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.messages import indexing as say
from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome


def likeness(match: Match, site: Site) -> str:
    other = site.pages.url(match.other)
    if match.kind is MatchKind.EXACT_HTML:
        return say.same_file(other) if site.pages[match.other].is_pdf else say.same_html(other)
    if match.kind is MatchKind.SAME_CONTENT:
        return say.same_text(other)
    if match.jaccard > match.similarity:
        return say.shares_runs(match.jaccard, other)
    return say.similar(match.similarity, other)


def not_listed(sitemaps: Sitemaps) -> str:
    return say.NOT_IN_SITEMAP if sitemaps.all_read else say.NOT_IN_A_READABLE_SITEMAP


def why_not_indexable(page: Page) -> str | None:
    """Canonicals are left aside. The result is None when the page is fine, or when it was not read."""
    if page.outcome is Outcome.REDIRECT:
        return say.redirects_to(page.signals.redirect)
    if page.outcome is Outcome.HTTP_ERROR:
        # A 429 is about this crawl, not about the page.
        return None if page.status == 429 else say.returns_status(page.status)
    # An empty list is still the right target for its own views and translations.
    if page.outcome is Outcome.SOFT_404:
        return say.IS_A_SOFT_404
    if page.blocked_for_google:
        return say.IS_BLOCKED
    return say.is_noindex(page.signals.noindex) if page.signals.noindex else None
