"""Signals that stand on nearly every page. They have one cause, so they are reported once and then set aside."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from dupcrawl import urls
from dupcrawl.facts.page_table import Mask
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.build_robots import BuildBan
from dupcrawl.facts.structure.kinds import is_utility
from dupcrawl.model.page import Page, ShutOut

_LEAST_PAGES = 10
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class SiteWide(Fact):
    """A count is 0 unless its signal is on nearly all of the `pages` that the site wants found."""

    pages: int
    noindex_pages: int = 0
    canonicalised_pages: int = 0
    canonical_host: str | None = None
    banned_pages: int = 0

    @classmethod
    def compute(cls, site: Site) -> Self:
        columns = site.pages.columns
        wanted = _wanted(site)
        pages = int(np.count_nonzero(wanted))
        banned = int(np.count_nonzero(wanted & site.get(BuildBan).banned))
        found = cls(pages, banned_pages=banned if banned >= pages * _NEARLY_ALL else 0)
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
    site_wide, banned = served.get(SiteWide), served.get(BuildBan).banned
    if banned.any() and not site_wide.banned_pages:
        # A ban with many exceptions is a fault of each page that it still covers.
        served = served.with_changes(_shut_to_googlebot, banned).knowing(site_wide)
    if not site_wide.noindex_pages and not site_wide.canonical_host:
        return served
    return served.with_changes(site_wide.set_aside, served.pages.everywhere).knowing(site_wide)


def _shut_to_googlebot(page: Page) -> Page:
    return replace(page, shut_out=page.shut_out | ShutOut.GOOGLEBOT)
