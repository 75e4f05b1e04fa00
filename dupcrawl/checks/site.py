"""Checks of signals that stand on nearly every page."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.site_wide import SiteWide
from dupcrawl.model.tables import Severity

TOPIC = Topic("The whole site")

_IF_STAGING = "If this is a staging copy, audit it as the public site: give that as url, and this one as fetch_from."


@TOPIC.check(
    About.SITE,
    Severity.ERROR,
    "the start URL, when 90% of ten or more listed pages are noindex (with no listing, of all but the utility pages); "
    "the pages are then judged without their noindex",
    f"If this is the public site, remove the noindex. {_IF_STAGING}",
    cause="noindex on the whole site",
)
def site_noindex(site: Site, site_wide: SiteWide) -> Iterator[Hit]:
    if site_wide.noindex_pages:
        yield Hit(site.record.start_url, f"{site_wide.noindex_pages:,} of {site_wide.pages:,} pages are noindex.")


@TOPIC.check(
    About.SITE,
    Severity.ERROR,
    "the start URL, when 90% of ten or more such pages name canonicals on one outside host; "
    "the pages are then judged without those canonicals",
    f"If this is the public site, correct the host in its canonicals. {_IF_STAGING}",
    cause="canonicals that name another host, on the whole site",
)
def site_canonicalised(site: Site, site_wide: SiteWide) -> Iterator[Hit]:
    if site_wide.canonical_host:
        share = f"{site_wide.canonicalised_pages:,} of {site_wide.pages:,}"
        yield Hit(site.record.start_url, f"{share} pages name a canonical on {site_wide.canonical_host}.")
