"""Faults of canonicals that other findings only follow from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from dupcrawl.facts.duplicates.families import Families
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.redirects import Redirects
from dupcrawl.facts.structure.views import is_view_of
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.page import Page

_MOST_URLS = 0.5


@dataclass(frozen=True)
class RedirectedUrls(Fact):
    """The URLs that the site names as its pages, and that its host redirects to those very pages."""

    cause_of: Mapping[str, Cause]
    host_style: str | None = None
    """For a build that was audited with the habits of another host: the style that fits it."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages, chains = site.pages, site.get(Redirects).chains
        named_by_their_end = {
            pages.url(page)
            for page, chain in chains.items()
            if chain.ends and (end := pages.find(chain.hops[-1])) and end.canonicalised_to == pages.url(page)
        }
        if site.options.build_folder:
            # In a build, only the host's habits give a redirect its own status.
            by_habit = [pages[page] for page in chains if pages[page].status != 200]
            named = [page for page in by_habit if page.in_sitemap or page.url in named_by_their_end]
            if len(named) > max(1, _MOST_URLS * np.count_nonzero(pages.columns["is_real"])):
                style = "vercel" if named[0].signals.redirect == f"{named[0].url}/" else "github"
                if style != site.options.host_style:
                    return cls(
                        dict.fromkeys((page.url for page in by_habit), Cause(CauseKind.HOST_STYLE, (style,))), style
                    )
        return cls(dict.fromkeys(named_by_their_end, Cause(CauseKind.CANONICAL_REDIRECTS_BACK)))


def meant_canonical(page: Page, site: Site) -> str | None:
    """The other URL that a canonical outside the page's head names, if it would be right in the head."""
    target = site.pages.find(page.signals.stray_canonical)
    if target is None or target.id == page.id or not target.indexable:
        return None
    is_its_duplicate = site.get(Families)[page.id] == site.get(Families)[target.id]
    return target.url if is_its_duplicate or is_view_of(page.url, target.url, site.get(Declarations)) else None
