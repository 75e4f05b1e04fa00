"""Phrases that several checks share."""

from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.messages.phrases import percent
from dupcrawl.model.matches import Match, MatchKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome


def likeness(match: Match, site: Site) -> str:
    other = site.pages.url(match.other)
    if match.kind is MatchKind.EXACT_HTML:
        same = "is the same file" if site.pages[match.other].is_pdf else "has the same HTML"
        return f"{same} as {other}"
    if match.kind is MatchKind.SAME_CONTENT:
        return f"has the same main text as {other}"
    if match.jaccard > match.similarity:
        return f"shares {percent(match.jaccard)} of its five-word runs with {other}"
    return f"is {percent(match.similarity)} like {other}"


def not_listed(sitemaps: Sitemaps) -> str:
    return "not listed" if sitemaps.all_read else "not listed in any sitemap that could be read"


def why_not_indexable(page: Page) -> str | None:
    """Apart from a canonical. None when the page is fine, or when it was not read and nothing is known."""
    if page.outcome is Outcome.REDIRECT:
        return f"redirects to {page.signals.redirect}"
    if page.outcome is Outcome.HTTP_ERROR:
        # A 429 is about this crawl, not about the page.
        return None if page.status == 429 else f"answers HTTP {page.status}"
    if page.outcome is Outcome.SOFT_404:
        return "is a soft 404"
    if page.blocked_for_google:
        return "is closed to Googlebot by robots.txt"
    return f"is noindex, by {page.signals.noindex}" if page.signals.noindex else None
