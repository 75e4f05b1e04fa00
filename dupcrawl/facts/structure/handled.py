"""The pages that their site has dealt with already, and of which there is nothing to say."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from dupcrawl import urls
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page


@dataclass(frozen=True)
class Handled(Fact):
    """By URL. None is listed, and no other page names one with hreflang or a canonical."""

    kept_out: Collection[str]
    """Those that are noindex, and utility pages that are canonicalised anywhere."""
    canonicalised: Collection[str]
    """The others, which are handled if nothing is wrong with their canonical's target."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        columns, kinds = site.pages.columns, site.get(Kinds)
        kept_out, canonicalised = set(), set()
        for page in site.pages.where((columns["listings"] == 0) & (columns["noindex"] | columns["canonicalised"])):
            if page.signals.noindex or kinds[page.id] is PageKind.UTILITY or _is_a_view_of_noindex(page, site):
                kept_out.add(page.url)
            else:
                canonicalised.add(page.url)
        if not kept_out and not canonicalised:
            return cls((), ())
        named = set()
        for page in site.pages.where(columns["canonicalised"] | columns["has_alternates"]):
            target = page.canonicalised_to
            if (
                target
                and page.url not in kept_out
                and (page.in_sitemap or urls.address_of(target) != urls.address_of(page.url))
            ):
                named.add(target)
            if page.indexable:
                named.update(alternate.url for alternate in page.signals.alternates)
        return cls(kept_out - named, canonicalised - named)


def _is_a_view_of_noindex(page: Page, site: Site) -> bool:
    target = site.pages.find(page.canonicalised_to)
    return (
        target is not None and bool(target.signals.noindex) and urls.address_of(target.url) == urls.address_of(page.url)
    )
