"""Everything that the checks may look at. Facts are gathered first and judged later."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from dupcrawl.model.listing import ListingFault
from dupcrawl.model.matches import Cluster, Match
from dupcrawl.model.meaning import MeaningFacts
from dupcrawl.model.options import Options
from dupcrawl.model.page import Page
from dupcrawl.model.relations import Relations
from dupcrawl.model.response import Outcome
from dupcrawl.model.scope import Scope


class RedirectChain(NamedTuple):
    hops: tuple[str, ...]
    """Every URL after the first."""
    ends: bool


class SiteWide(NamedTuple):
    """Signals on nearly every page, which are reported once and then set aside."""

    pages: int = 0
    noindex_pages: int = 0
    canonicalised_pages: int = 0
    canonical_host: str | None = None


class LinkFacts(NamedTuple):
    linked: Collection[str]
    """The URLs that another page links to."""
    to_non_canonical: Mapping[str, tuple[str, int]]
    """For a page: the first canonicalised or redirected URL that it links to, and how many there are."""


@dataclass(frozen=True, kw_only=True)
class Facts:
    options: Options
    scope: Scope
    start_url: str
    pages: Mapping[str, Page]
    """Sorted by URL, and without the signals in `site_wide`."""
    relations: Relations
    left_out: Collection[str] = ()
    """Listed URLs that the arguments kept from being audited."""
    listing_faults: Sequence[ListingFault] = ()
    has_listing: bool = True
    listing_is_whole: bool = True
    """False when a sitemap could not be read: a URL that seems unlisted may be in it."""
    crawl_is_whole: bool = True
    site_wide: SiteWide = field(default_factory=SiteWide)
    redirects: Mapping[str, RedirectChain] = field(default_factory=dict)
    clusters: Sequence[Cluster] = ()
    cluster_of: Mapping[str, Cluster] = field(default_factory=dict)
    strongest: Mapping[str, Match] = field(default_factory=dict)
    keeper_similarity: Mapping[str, float] = field(default_factory=dict)
    swapped_words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By cluster id, for clusters whose members differ in only a few words."""
    held_by_canonical: Mapping[str, float] = field(default_factory=dict)
    """The share of a page's shingles that its canonical holds, where that is outside its cluster."""
    links: LinkFacts | None = None
    meaning: MeaningFacts = field(default_factory=MeaningFacts)

    @cached_property
    def only_copied_by_variants(self) -> set[str]:
        """The cluster members that have copies, all of which name them as canonical."""
        found = set()
        for cluster in self.clusters:
            copies = defaultdict(list)
            for page in cluster.members:
                copies[page.content_hash].append(page)
            for best, *others in copies.values():
                if others and all(page.canonicalised_to == best.url for page in others):
                    found.add(best.url)
        return found

    def listed(self, outcome: Outcome) -> Iterator[Page]:
        return (page for page in self.pages.values() if page.signals.outcome is outcome and page.listings)

    def is_listed(self, url: str) -> bool:
        page = self.pages.get(url)
        return page.in_sitemap if page else url in self.left_out

    def canonicalised(self) -> Iterator[tuple[Page, str]]:
        """Each page that names another URL as canonical, with that URL."""
        return ((page, target) for page in self.pages.values() if (target := page.canonicalised_to))
