"""Checks of the sitemaps, and of whether they agree with the canonicals."""

from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.canonicals import WRONG_TARGET
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import not_listed, why_not_indexable
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.sitemaps import ListedUrls, Sitemaps
from dupcrawl.messages.checks import sitemaps as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.listing import Fault
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)

_RIGHTLY_NOINDEX = (PageKind.UTILITY, PageKind.ATTACHMENT, PageKind.ARCHIVE)


def is_rightly_noindex(page: Page, site: Site) -> bool:
    cluster = site.get(Clusters).of(page.id)
    return site.get(Kinds)[page.id] in _RIGHTLY_NOINDEX or (cluster is not None and cluster.keeper != page.id)


def _noted(sitemaps: Sitemaps, wanted: Fault) -> Iterator[Hit]:
    return (Hit(fault.url, fault.detail, fault.related_url) for fault in sitemaps.faults if fault.code == wanted)


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    say.SITEMAP_LISTS_NON_CANONICAL,
    yields_to=(*WRONG_TARGET, "sitemap_lists_noindex"),
    only_if_listed=True,
)
def sitemap_lists_non_canonical(page: Page) -> Iterator[Hit]:
    target = page.canonicalised_to
    if target and page.in_sitemap:
        yield Hit(page.url, say.non_canonical(target), target)


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    say.CANONICAL_NOT_IN_SITEMAP,
    yields_to=(*WRONG_TARGET, "sitemap_lists_non_canonical"),
    only_if_listed=True,
)
def canonical_not_in_sitemap(page: Page, site: Site, listed: ListedUrls, sitemaps: Sitemaps) -> Iterator[Hit]:
    url = page.canonicalised_to
    if not (url and page.in_sitemap and listed.is_known and url in site.scope) or url in listed:
        return
    target, fix = site.pages.find(url), None
    if target and why_not_indexable(target):
        fix = say.FIX_TARGET_NOT_INDEXABLE
    yield Hit(page.url, say.canonical_missing(url, not_listed(sitemaps)), url, fix)


@TOPIC.check(About.PAGE, Severity.WARNING, say.SITEMAP_LISTS_NOINDEX, only_if_listed=True)
def sitemap_lists_noindex(page: Page, site: Site) -> Iterator[Hit]:
    if not (page.signals.noindex and page.in_sitemap):
        return
    fix = say.FIX_KEEP_NOINDEX if is_rightly_noindex(page, site) else None
    yield Hit(page.url, say.noindex(page.signals.noindex), fix=fix)


@TOPIC.check(About.LISTING, Severity.WARNING, say.SITEMAP_FOREIGN_URL)
def sitemap_foreign_url(site: Site) -> Iterator[Hit]:
    hosts = some_of(sorted(site.scope.hosts))
    for page in site.pages.where(~site.pages.columns["is_real"]):
        if page.outcome is Outcome.FOREIGN and page.in_sitemap:
            yield Hit(
                page.url,
                say.foreign(page.sitemap, hosts),
                page.sitemap,
                subject=urls.host_key(page.url),
            )


@TOPIC.check(About.LISTING, Severity.WARNING, say.SITEMAP_INVALID_URL)
def sitemap_invalid_url(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.INVALID_URL)


@TOPIC.check(About.LISTING, Severity.NOTICE, say.SITEMAP_DUPLICATE_ENTRY)
def sitemap_duplicate_entry(site: Site) -> Iterator[Hit]:
    for page in site.pages.where(site.pages.columns["listings"] > 1):
        yield Hit(page.url, say.repeated(page.listings, page.sitemap))


@TOPIC.check(About.SITEMAP, Severity.ERROR, say.SITEMAP_UNREADABLE)
def sitemap_unreadable(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.UNREADABLE)


@TOPIC.check(About.SITEMAP, Severity.WARNING, say.SITEMAP_MALFORMED)
def sitemap_malformed(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.MALFORMED)


@TOPIC.check(About.SITEMAP, Severity.WARNING, say.SITEMAP_TOO_LARGE)
def sitemap_too_large(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.TOO_LARGE)


@TOPIC.check(About.SITEMAP, Severity.WARNING, say.SITEMAP_BLOCKED_BY_ROBOTS)
def sitemap_blocked_by_robots(site: Site, sitemaps: Sitemaps) -> Iterator[Hit]:
    hits = list(_noted(sitemaps, Fault.BLOCKED))
    if hits and not all(page.blocked_for_google for page in site.pages):
        yield from hits


@TOPIC.check(About.SITEMAP, Severity.WARNING, say.SITEMAP_NESTED_INDEX)
def sitemap_nested_index(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.NESTED)
