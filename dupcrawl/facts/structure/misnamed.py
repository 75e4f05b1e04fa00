"""The pages whose canonical is a page with other text."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.canonicals import HeldByCanonical
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.handled import Handled
from dupcrawl.facts.structure.views import is_view_of
from dupcrawl.model.ids import PageId


@dataclass(frozen=True)
class MisnamedCanonicals(Fact):
    shares: Mapping[PageId, float]
    """For each such page, this is the share of its text that its canonical holds."""
    times_named: Mapping[str, int]
    """For each such canonical, this counts the pages that name it and that the site wants found."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        held, shares, times_named = site.get(HeldByCanonical), {}, Counter[str]()
        for page in (site.pages[one] for one in held.shares if not held.holds_most_of(one)):
            target = page.canonicalised_to
            if target and not is_view_of(page.url, target, site.get(Declarations)):
                shares[page.id] = held.shares[page.id]
                times_named[target] += page.url not in site.get(Handled).kept_out and not site.scope.excludes(page.url)
        return cls(shares, times_named)
