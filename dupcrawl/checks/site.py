"""Signals that stand on nearly every page. They have one cause, so they get one finding."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.model import urls
from dupcrawl.model.facts import Facts, SiteWide
from dupcrawl.model.page import Page
from dupcrawl.model.scope import Scope
from dupcrawl.model.tables import Severity

TOPIC = Topic("The whole site")

_LEAST_PAGES = 10
_NEARLY_ALL = 0.9
_IF_STAGING = "If this is a staging copy, audit it as the public site: give that as url, and this one as fetch_from."


def find_site_wide(pages: Mapping[str, Page], scope: Scope) -> SiteWide:
    real = [page for page in pages.values() if page.is_real]
    least = len(real) * _NEARLY_ALL if len(real) >= _LEAST_PAGES else float("inf")
    noindex = sum(bool(page.signals.noindex) for page in real)
    hosts = Counter(urls.host_key(url) for page in real if (url := page.canonicalised_to) and url not in scope)
    host, count = next(((host, count) for host, count in hosts.items() if count >= least), (None, 0))
    return SiteWide(len(real), noindex if noindex >= least else 0, count, host)


def set_aside(pages: Mapping[str, Page], site_wide: SiteWide) -> Mapping[str, Page]:
    """The pages as they would be without the site-wide signals."""
    if not site_wide.noindex_pages and not site_wide.canonical_host:
        return pages

    def without(page: Page) -> Page:
        signals = page.signals
        if site_wide.noindex_pages:
            signals = signals._replace(noindex=None)
        if signals.canonical and urls.host_key(signals.canonical) == site_wide.canonical_host:
            # The state stays "other": the page does have a canonical, so no_canonical must not fire.
            signals = signals._replace(canonical=None, canonical_faults=())
        return replace(page, signals=signals)

    return {url: without(page) for url, page in pages.items()}


@TOPIC.check(
    Severity.ERROR,
    "the start URL, when 90% of ten or more pages are noindex; the pages are then judged without their noindex",
    f"If this is the public site, remove the noindex. {_IF_STAGING}",
)
def site_noindex(facts: Facts) -> Iterator[Hit]:
    if count := facts.site_wide.noindex_pages:
        yield Hit(facts.start_url, f"{count:,} of {facts.site_wide.pages:,} pages are noindex.")


@TOPIC.check(
    Severity.ERROR,
    "the start URL, when 90% of ten or more pages name canonicals on one outside host; "
    "the pages are then judged without those canonicals",
    f"If this is the public site, correct the host in its canonicals. {_IF_STAGING}",
)
def site_canonicalised(facts: Facts) -> Iterator[Hit]:
    pages, _, count, host = facts.site_wide
    if host:
        yield Hit(facts.start_url, f"{count:,} of {pages:,} pages name a canonical on {host}.")
