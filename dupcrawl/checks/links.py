"""Checks that need the site's internal links."""

from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import not_listed
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.box_links import ChangingBoxes
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.link_faults import Detours, Unlinked, Unlisted
from dupcrawl.facts.structure.sitemaps import Sitemaps
from dupcrawl.messages.checks import links as say
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity
from dupcrawl.urls.paths import slug_of
from dupcrawl.urls.spellings import is_respelling

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.PAGE, Severity.WARNING, say.NOT_IN_SITEMAP, yields_to=("same_meaning", "untranslated_alternate"))
def not_in_sitemap(page: Page, site: Site, unlisted: Unlisted, sitemaps: Sitemaps) -> Iterator[Hit]:
    if page.id in unlisted.pages:
        fix = say.FIX_IF_PUBLIC if site.record.is_logged_in else None
        yield Hit(page.url, say.unlisted(not_listed(sitemaps)), fix=fix)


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
        yield Hit(page.url, say.IS_AN_ORPHAN_BESIDE_BOXES if site.get(ChangingBoxes).fixed_links else say.IS_AN_ORPHAN)


@TOPIC.check(About.PAGE, Severity.NOTICE, say.LINKS_TO_NON_CANONICAL)
def links_to_non_canonical(page: Page, site: Site, detours: Detours) -> Iterator[Hit]:
    if page.id not in detours.of_page:
        return
    first, total = detours.of_page[page.id]
    target = site.pages[first]
    redirect, canonical = target.signals.redirect, target.canonicalised_to
    # One template writes all such links, so their targets are one subject.
    is_by_category = (
        canonical and site.get(Kinds)[first] is PageKind.PRODUCT and slug_of(canonical) == slug_of(target.url)
    )
    subject = say.BY_CATEGORY_PATH if is_by_category and not is_respelling(target.url, canonical or "") else target.url
    yield Hit(page.url, say.detour(target.url, redirect, canonical, total - 1), target.url, subject=subject)
