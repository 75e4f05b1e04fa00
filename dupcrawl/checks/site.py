"""Checks of signals that stand on nearly every page."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.build_robots import BuildBan
from dupcrawl.facts.structure.site_wide import SiteWide
from dupcrawl.messages.checks import site as say
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.SITE, Severity.ERROR, say.SITE_NOINDEX)
def site_noindex(site: Site, site_wide: SiteWide) -> Iterator[Hit]:
    if site_wide.noindex_pages:
        yield Hit(site.record.start_url, say.noindex(site_wide.noindex_pages, site_wide.pages))


@TOPIC.check(About.SITE, Severity.ERROR, say.SITE_CANONICALISED)
def site_canonicalised(site: Site, site_wide: SiteWide) -> Iterator[Hit]:
    if site_wide.canonical_host:
        detail = say.canonicalised(site_wide.canonicalised_pages, site_wide.pages, site_wide.canonical_host)
        yield Hit(site.record.start_url, detail)


@TOPIC.check(About.SITE, Severity.ERROR, say.SITE_BLOCKED)
def site_blocked(site: Site, site_wide: SiteWide, _ban: BuildBan) -> Iterator[Hit]:
    if site_wide.banned_pages:
        yield Hit(site.record.start_url, say.blocked(site_wide.banned_pages, site_wide.pages))
