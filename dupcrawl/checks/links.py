"""Checks that need the site's internal links."""

from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import not_listed
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.link_faults import Detours, Unlinked, Unlisted
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.messages.checks import links as say
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.PAGE, Severity.WARNING, say.NOT_IN_SITEMAP, yields_to=("same_meaning", "untranslated_alternate"))
def not_in_sitemap(page: Page, unlisted: Unlisted, sitemaps: Sitemaps) -> Iterator[Hit]:
    if page.id in unlisted.pages:
        yield Hit(page.url, f"It is indexable, but {not_listed(sitemaps)}.")


@TOPIC.check(
    About.PAGE,
    Severity.NOTICE,
    say.ORPHAN,
    yields_to=(
        "unresolved_duplicate",
        "untranslated_alternate",
        "same_meaning",
        "sitemap_lists_noindex",
        "sitemap_lists_non_canonical",
        "blocked_by_robots",
    ),
    only_if_listed=True,
)
def orphan(page: Page, site: Site, unlinked: Unlinked) -> Iterator[Hit]:
    if not (page.is_real and page.in_sitemap and page.id in unlinked):
        return
    if not urls.is_home(page.url) and page.url != site.record.start_url:
        yield Hit(page.url, "It is listed, but none of the pages that were read links to it.")


@TOPIC.check(About.PAGE, Severity.NOTICE, say.LINKS_TO_NON_CANONICAL)
def links_to_non_canonical(page: Page, site: Site, detours: Detours) -> Iterator[Hit]:
    if page.id not in detours.of_page:
        return
    first, total = detours.of_page[page.id]
    target = site.pages[first]
    redirect = target.signals.redirect
    how = f"redirects to {redirect}" if redirect else f"is canonicalised to {target.canonicalised_to}"
    more = f" It has {total - 1:,} more like that." if total > 1 else ""
    yield Hit(page.url, f"It links to {target.url}, which {how}.{more}", target.url, subject=target.url)
