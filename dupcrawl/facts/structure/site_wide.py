"""Signals that stand on nearly every page. They have one cause, so they are reported once and then set aside."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from dupcrawl import urls
from dupcrawl.facts.page_table import Mask
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.kinds import is_utility
from dupcrawl.model.page import Page

_LEAST_PAGES = 10
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class SiteWide(Fact):
    """A count is 0 unless its signal is on nearly all of the `pages` that the site wants found."""

    pages: int
    noindex_pages: int = 0
    canonicalised_pages: int = 0
    canonical_host: str | None = None

    @classmethod
    def compute(cls, site: Site) -> Self:
        columns = site.pages.columns
        wanted = _wanted(site)
        pages = int(np.count_nonzero(wanted))
        found = cls(pages)
        if pages < _LEAST_PAGES:
            return found
        noindex = int(np.count_nonzero(wanted & columns["noindex"]))
        if noindex >= pages * _NEARLY_ALL:
            found = replace(found, noindex_pages=noindex)
        targets = (page.canonicalised_to for page in site.pages.where(wanted & columns["canonicalised"]))
        hosts = Counter(urls.host_key(url) for url in targets if url and url not in site.scope)
        for host, count in hosts.most_common(1):
            if count >= pages * _NEARLY_ALL:
                found = replace(found, canonicalised_pages=count, canonical_host=host)
        return found

    def set_aside(self, page: Page) -> Page:
        signals = page.signals
        if self.noindex_pages and (page.in_sitemap or not is_utility(page)):
            signals = signals._replace(noindex=None)
        if signals.canonical and urls.host_key(signals.canonical) == self.canonical_host:
            # The state stays "other": the page does have a canonical, so no_canonical must not fire.
            signals = signals._replace(canonical=None, canonical_faults=())
        return replace(page, signals=signals)


def _wanted(site: Site) -> Mask:
    """A wiki has ten noindex views for each of its articles."""
    columns = site.pages.columns
    listed: Mask = site.pages.is_html & (columns["listings"] > 0)
    if listed.any():
        return listed
    return site.pages.mask_of(page.id for page in site.pages.where(site.pages.is_html) if not is_utility(page))


def as_judged(served: Site) -> Site:
    """The site as it would be without its site-wide signals. Its `SiteWide` still tells of them."""
    site_wide = served.get(SiteWide)
    if not site_wide.noindex_pages and not site_wide.canonical_host:
        return served
    return served.with_changes(site_wide.set_aside, served.pages.everywhere).knowing(site_wide)
