"""What the sitemaps list, and how far that can be relied on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from dupcrawl.facts.page_table import NOWHERE, PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.listing import Fault, ListingFault, SitemapState
from dupcrawl.model.page import Page


@dataclass(frozen=True)
class Sitemaps(Fact):
    """A `url_file` counts as one."""

    states: Mapping[str, SitemapState]
    faults: Sequence[ListingFault]
    all_read: bool
    """If not, a URL that seems unlisted may be in one that was not."""
    none_overlooked: bool
    """All were read, and every place where another might be named or stand gave a clear answer."""
    not_asked_for: Sequence[str] = ()
    """The site's other sitemaps, when the audit was started on only some."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        states = site.store.frontier.sitemaps()
        all_read = site.record.listed and all(state is SitemapState.READ for state in states.values())
        noted = site.store.frontier.faults()
        faults = [one for one in noted if one.code != Fault.NOT_ASKED_FOR]
        others = [one.url for one in noted if one.code == Fault.NOT_ASKED_FOR]
        return cls(states, faults, all_read, all_read and not site.record.listing_has_gaps, others)

    @property
    def are_all_of_the_sites(self) -> bool:
        return self.none_overlooked and not self.not_asked_for


@dataclass(frozen=True)
class ListedUrls(Fact):
    pages: PageTable
    left_out: Collection[str]
    """Listed URLs that were kept from being audited."""
    is_known: bool
    """False when a sitemap was skipped or not asked for. That is no fault of the site's, and any URL may be in it."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        sitemaps = site.get(Sitemaps)
        skipped_one = SitemapState.SKIPPED in sitemaps.states.values() or bool(sitemaps.not_asked_for)
        return cls(site.pages, site.store.frontier.left_out_listed(), not skipped_one)

    def covers(self, page: Page | None) -> bool:
        return self.is_known

    def __contains__(self, url: str) -> bool:
        place = self.pages.place_of_url(url)
        if place == NOWHERE:
            return url in self.left_out
        return bool(self.pages.columns["listings"][place])
