"""Lists the sitemap's edits one by one, each with its reason, for whoever maintains the site's own sitemaps."""

from collections.abc import Iterator

from dupcrawl.decide.decisions import Decisions
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirects import permanent_end
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.messages import plan as say
from dupcrawl.model.decisions import MOVES, Action
from dupcrawl.model.listing import Fault
from dupcrawl.model.page import Page
from dupcrawl.model.plan import SitemapChange, SitemapEdits


def sitemap_changes(site: Site, edits: SitemapEdits) -> Iterator[SitemapChange]:
    pages, sitemaps = site.pages, site.get(Sitemaps)
    for page in filter(None, map(pages.find, sorted(edits.dropped))):
        yield SitemapChange("drop", page.url, page.sitemap, _why_dropped(site, page))
    for url, replaced in sorted(edits.added.items()):
        old = pages.find(replaced)
        reason = say.takes_the_place_of(old.url) if old else say.IS_UNLISTED
        if not sitemaps.are_all_of_the_sites:
            reason += f" {say.MAY_BE_LISTED_ELSEWHERE}"
        yield SitemapChange("add", url, old.sitemap if old else None, reason)
    for page in sorted(pages.where(pages.columns["listings"] > 1), key=lambda page: page.url):
        if page.url not in edits.dropped and not site.options.url_file:
            yield SitemapChange("list_once", page.url, page.sitemap, say.listed_often(page.listings))
    for fault in sitemaps.faults:
        if fault.code == Fault.INVALID_URL:
            yield SitemapChange("repair", fault.url, fault.related_url, fault.detail)
        else:
            yield SitemapChange("repair", None, fault.url, fault.detail)


def _why_dropped(site: Site, page: Page) -> str:
    decisions, end = site.get(Decisions), site.pages.find(permanent_end(site, page)) or page
    decision = decisions.get(end.url)
    if decision and decision.action in MOVES:
        return say.moved_by_the_plan(decisions.end_of(end.url))
    if decision and decision.action is Action.NOINDEX:
        return say.NOINDEX_BY_THE_PLAN
    if end.url != page.url:
        return say.redirects_to(end.url)
    if page.is_gone:
        return say.IS_GONE
    return say.canonical_is(page.canonicalised_to) if page.canonicalised_to else say.IS_NOINDEX
