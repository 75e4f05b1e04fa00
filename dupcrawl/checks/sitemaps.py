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
from dupcrawl.messages.phrases import some_of
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.listing import Fault
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic("Sitemaps")

_RIGHTLY_NOINDEX = (PageKind.UTILITY, PageKind.ATTACHMENT, PageKind.ARCHIVE)


def is_rightly_noindex(page: Page, site: Site) -> bool:
    cluster = site.get(Clusters).of(page.id)
    return site.get(Kinds)[page.id] in _RIGHTLY_NOINDEX or (cluster is not None and cluster.keeper != page.id)


def _noted(sitemaps: Sitemaps, wanted: Fault) -> Iterator[Hit]:
    return (Hit(fault.url, fault.detail, fault.related_url) for fault in sitemaps.faults if fault.code == wanted)


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    "a listed page whose canonical points elsewhere",
    "List the canonical URL in its place, or correct the canonical.",
    cause="a sitemap that lists canonicalised pages",
    yields_to=(*WRONG_TARGET, "sitemap_lists_noindex"),
    only_if_listed=True,
)
def sitemap_lists_non_canonical(page: Page) -> Iterator[Hit]:
    target = page.canonicalised_to
    if target and page.in_sitemap:
        yield Hit(page.url, f"It is listed, but its canonical is {target}.", target)


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    "a listed page whose canonical is another URL that is inside the site and not listed",
    "Add the canonical URL to the sitemap, or correct the canonical.",
    cause="canonical URLs that are missing from the sitemap",
    yields_to=(*WRONG_TARGET, "sitemap_lists_non_canonical"),
    only_if_listed=True,
)
def canonical_not_in_sitemap(page: Page, site: Site, listed: ListedUrls, sitemaps: Sitemaps) -> Iterator[Hit]:
    url = page.canonicalised_to
    if not (url and page.in_sitemap and listed.is_known and url in site.scope) or url in listed:
        return
    target, fix = site.pages.find(url), None
    if target and why_not_indexable(target):
        fix = "Correct the canonical: its target is not indexable, so it belongs in no sitemap."
    yield Hit(page.url, f"Its canonical {url} is {not_listed(sitemaps)}.", url, fix)


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    "a listed noindex page",
    "Take it out of the sitemap, or remove the noindex.",
    cause="a sitemap that lists noindex pages",
    only_if_listed=True,
)
def sitemap_lists_noindex(page: Page, site: Site) -> Iterator[Hit]:
    if not (page.signals.noindex and page.in_sitemap):
        return
    fix = "Take it out of the sitemap, and leave it noindex." if is_rightly_noindex(page, site) else None
    yield Hit(page.url, f"It is listed, but noindex by {page.signals.noindex}.", fix=fix)


@TOPIC.check(
    About.LISTING,
    Severity.WARNING,
    "a listed URL outside the site; it is not requested",
    "List only the site's own URLs. If that host is part of the site, add it to hosts.",
    cause="listed URLs outside the site[, on {}]",
)
def sitemap_foreign_url(site: Site) -> Iterator[Hit]:
    hosts = some_of(sorted(site.scope.hosts))
    for page in site.pages.where(~site.pages.columns["is_real"]):
        if page.outcome is Outcome.FOREIGN and page.in_sitemap:
            yield Hit(
                page.url,
                f"{page.sitemap} lists it, but the site is {hosts}.",
                page.sitemap,
                subject=urls.host_key(page.url),
            )


@TOPIC.check(
    About.LISTING,
    Severity.WARNING,
    "an entry that is no absolute http(s) URL; a relative one is resolved and audited too",
    "Write the full URL, with scheme and host.",
    cause="sitemap entries that are no full URL",
)
def sitemap_invalid_url(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.INVALID_URL)


@TOPIC.check(
    About.LISTING,
    Severity.NOTICE,
    "a URL that is listed more than once",
    "List it once.",
    cause="URLs that are listed more than once",
)
def sitemap_duplicate_entry(site: Site) -> Iterator[Hit]:
    for page in site.pages.where(site.pages.columns["listings"] > 1):
        yield Hit(page.url, f"It is listed {page.listings:,} times, once in {page.sitemap}.")


@TOPIC.check(
    About.SITEMAP,
    Severity.ERROR,
    "a sitemap that failed to load, is empty, leads back to its index, or is not a sitemap",
    "Repair the sitemap, or stop naming it. Its pages were not audited.",
    cause="sitemaps that cannot be read",
)
def sitemap_unreadable(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.UNREADABLE)


@TOPIC.check(
    About.SITEMAP,
    Severity.WARNING,
    "a sitemap that was read in spite of faults, or that lists other sitemaps as pages",
    "Repair what generates it. A search engine may be stricter and reject the whole file.",
    cause="malformed sitemaps",
)
def sitemap_malformed(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.MALFORMED)


@TOPIC.check(
    About.SITEMAP,
    Severity.WARNING,
    "a sitemap over 50,000 URLs or 50 MB; it is still read",
    "Split it, and name the parts in a sitemap index.",
    cause="sitemaps over the size limit",
)
def sitemap_too_large(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.TOO_LARGE)


@TOPIC.check(
    About.SITEMAP,
    Severity.WARNING,
    "a sitemap of the site that robots.txt forbids to Googlebot, unless it forbids every page too; it is still read",
    "Allow the sitemap in robots.txt. Google does not fetch it otherwise.",
    cause="sitemaps that robots.txt forbids",
)
def sitemap_blocked_by_robots(site: Site, sitemaps: Sitemaps) -> Iterator[Hit]:
    hits = list(_noted(sitemaps, Fault.BLOCKED))
    if hits and not all(page.blocked_for_google for page in site.pages):
        yield from hits


@TOPIC.check(
    About.SITEMAP,
    Severity.WARNING,
    "a sitemap index that an index names; it is still read",
    "Name its sitemaps in the outer index, or name it in robots.txt instead. Google takes no index inside an index.",
    cause="sitemap indexes inside an index",
)
def sitemap_nested_index(sitemaps: Sitemaps) -> Iterator[Hit]:
    return _noted(sitemaps, Fault.NESTED)
