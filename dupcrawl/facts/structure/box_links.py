"""The links that a box such as "Related products" may pick anew on every request. They count for no page."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Self

import numpy as np

from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.text import BoxLinks, PageLinks, unpack_keys

_LEAST_PAGES = 3
_NEARLY_ALL = 0.8
_MOSTLY_MUTUAL = 0.7
_FROM_A_POOL = 1 / 3


@dataclass
class _Shown:
    """The links of the boxes of one shape, by the places of the pages at their ends."""

    sources: "array[int]" = field(default_factory=lambda: array("I"))
    targets: "array[int]" = field(default_factory=lambda: array("I"))


@dataclass(frozen=True)
class ChangingBoxes(Fact):
    outlasts_changes: ClassVar[bool] = True

    fixed_links: Mapping[int, Collection[str]]
    """For the shape of each box that may change, the URLs that it shows on nearly every page all the same."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages, shown = site.pages, defaultdict[int, _Shown](_Shown)
        real = set(pages.columns["id"][pages.columns["is_real"]].tolist())
        is_dropped: set[int] = set()
        for page, links, left_out in site.store.pages.links_with_boxes():
            for box in _boxes(links, left_out) if links.boxes and page in real else ():
                targets = pages.places_of_urls(box.urls)
                shown[box.shape].sources.extend([pages.place(page)] * len(targets))
                shown[box.shape].targets.extend(targets)
                if not box.is_set_apart:
                    is_dropped.add(box.shape)
        fixed = {shape: _fixed_targets(links, is_a_box=shape in is_dropped) for shape, links in shown.items()}
        return cls(
            {shape: {pages.urls[one] for one in places} for shape, places in fixed.items() if places is not None}
        )

    def steady(self, links: PageLinks, left_out: bytes) -> Collection[str]:
        """A page's links without those. `left_out` is what it lost as the site's template."""
        found = (*links.followed, *links.nofollow)
        if not (links.boxes and self.fixed_links):
            return found
        changing = [box for box in _boxes(links, left_out) if box.shape in self.fixed_links]
        kept = {url for box in links.in_boxes() if box not in changing for url in box.urls}
        kept.update(url for box in changing for url in box.urls if url in self.fixed_links[box.shape])
        return set(found) - {url for box in changing for url in box.urls if url not in kept}


def _boxes(links: PageLinks, left_out: bytes) -> Iterator[BoxLinks]:
    """A row that stays in the page's text is its own list."""
    shapes = unpack_keys(left_out)
    return (box for box in links.in_boxes() if box.is_set_apart or box.shape in shapes)


def _fixed_targets(links: _Shown, *, is_a_box: bool) -> list[int] | None:
    """None if these links follow the site's structure, as those to the next post or to a hub's own pages do."""
    sources, targets = np.asarray(links.sources, np.int64), np.asarray(links.targets, np.int64)
    holders = np.unique(sources)
    if len(holders) < _LEAST_PAGES:
        return [] if is_a_box else None
    linked, times = np.unique(targets, return_counts=True)
    fixed = linked[times >= _NEARLY_ALL * len(holders)]
    varies = ~np.isin(targets, fixed)
    if not varies.any():
        return None
    is_mutual = np.isin(sources << 32 | targets, targets << 32 | sources)[varies]
    leads_to_its_like = np.isin(targets[varies], holders).mean() > 1 / 2
    has_a_pool = np.isin(targets[varies], linked[times > 1]).mean() >= _FROM_A_POOL
    may_change = is_mutual.mean() < _MOSTLY_MUTUAL and (is_a_box or leads_to_its_like or has_a_pool)
    return list(map(int, fixed)) if may_change else None
