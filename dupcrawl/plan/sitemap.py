"""The edits that bring the site's sitemap in line with the plan. What was not seen to be wrong stays."""

from collections.abc import Iterable, Iterator

from dupcrawl.checks.sitemaps import is_rightly_noindex
from dupcrawl.facts.duplicates.moved_pages import MovedPages
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.canonicals import HeldByCanonical
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.facts.structure.views import is_view_of
from dupcrawl.messages.phrases import counted
from dupcrawl.model.page import Page
from dupcrawl.model.plan import Question, SitemapEdits
from dupcrawl.model.work import tracked
from dupcrawl.plan.moves import Moves, permanent_end


def why_no_sitemap(site: Site) -> str | None:
    sitemaps = site.get(Sitemaps)
    if site.options.url_file:
        return "the pages came from url_file"
    if not sitemaps.none_overlooked:
        return "not every sitemap was read whole, so URLs would be lost"
    if not sitemaps.states:
        return "the site has none to edit"
    if site.record.has_entries is None:
        return "this crawl was stored without the entries' lastmod and images; crawl again"
    if not site.record.has_entries:
        return "a sitemap is broken XML, so its images, videos or news would be lost"
    return None


def edit_sitemap(site: Site, moves: Moves, unlisted: Iterable[str]) -> SitemapEdits:
    """`unlisted` are the pages that belong in it."""
    pages, dropped = site.pages, set()
    added: dict[str, str | None] = {}
    for entry in tracked(site.tools.progress, "Planning the sitemap", site.store.frontier.entries(), len(pages)):
        place = pages.place_of_url(entry.url)
        if entry.url not in pages or (pages.columns["indexable"][place] and moves.end_of(entry.url) == entry.url):
            continue
        successor = _successor(site, moves, pages.at(place))
        if successor != entry.url:
            dropped.add(entry.url)
            if successor and not pages.columns["listings"][pages.place_of_url(successor)]:
                added.setdefault(successor, entry.url)
    for url in unlisted:
        if moves.end_of(url) == url and url not in moves.questions:
            added.setdefault(url, None)
    return SitemapEdits(frozenset(dropped), added)


def doubts_about(edits: SitemapEdits, site: Site) -> Iterator[Question]:
    for page in filter(None, map(site.pages.find, edits.dropped)):
        clicks = site.get(Traffic).of(page.url)
        if page.signals.noindex and not is_rightly_noindex(page, site):
            yield Question(page.url, None, "Is it meant to be noindex? If not, lift that, and keep it in the sitemap.")
        elif page.is_gone and clicks and page.url not in site.get(MovedPages).successors:
            text = f"It is gone, and had {counted(clicks, 'click')}. Should it be restored, or redirected?"
            yield Question(page.url, None, text)


def _successor(site: Site, moves: Moves, page: Page) -> str | None:
    """What to list in its place: itself, another URL, or nothing."""
    if site.scope.excludes(page.url):
        return page.url
    end = site.pages.find(permanent_end(site, page)) or page
    if end.is_gone and end.url not in moves.redirects:
        return None
    # Its entry may hold the hreflang that its alternates need in return.
    if site.get(Declarations).is_named_by_hreflang(page.url) and page.url not in moves.canonicals:
        return page.url
    if end.signals.noindex and end.was_read:
        return None
    if end.url in moves.redirects or end.url in moves.canonicals or end.indexable:
        return moves.end_of(end.url)
    return end.canonicalised_to if _has_a_sound_canonical(site, end) else page.url


def _has_a_sound_canonical(site: Site, page: Page) -> bool:
    """If not, it is the canonical that has to change, and the page belongs in the sitemap."""
    target, declarations = site.pages.find(page.canonicalised_to), site.get(Declarations)
    if target is None or not target.indexable or (page.url.startswith("https:") and target.url.startswith("http:")):
        return False
    if declarations.in_one_list(page.url, target.url) and declarations.is_later_page(page.url):
        return False
    return site.get(HeldByCanonical).holds_most_of(page.id) or is_view_of(page.url, target.url, declarations)
