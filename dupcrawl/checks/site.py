"""Checks of signals that stand on nearly every page."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.site_wide import SiteWide
from dupcrawl.messages.checks import site as say
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.SITE, Severity.ERROR, say.SITE_NOINDEX)
def site_noindex(site: Site, site_wide: SiteWide) -> Iterator[Hit]:
    if site_wide.noindex_pages:
        yield Hit(site.record.start_url, f"{site_wide.noindex_pages:,} of {site_wide.pages:,} pages are noindex.")


@TOPIC.check(About.SITE, Severity.ERROR, say.SITE_CANONICALISED)
def site_canonicalised(site: Site, site_wide: SiteWide) -> Iterator[Hit]:
    if site_wide.canonical_host:
        share = f"{site_wide.canonicalised_pages:,} of {site_wide.pages:,}"
        yield Hit(site.record.start_url, f"{share} pages name a canonical on {site_wide.canonical_host}.")
