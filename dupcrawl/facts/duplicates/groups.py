"""The pages that count as one: a cluster, the pages and views of a list, alternates, and versions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.page_table import Mask
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.similarity.components import Components, Indices

_Pair = tuple[int, int]


@dataclass(frozen=True)
class Groups(Fact):
    """Both are by place."""

    number: Indices
    """Equal for pages that count as one."""
    is_secondary: Mask
    """A keeper's duplicate, a view of a list, or an older version. What is to be mended is the page behind it."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        secondary = _as_array([*_duplicates(site), *_views(site), *_older_versions(site)])
        joined, is_secondary = Components(len(site.pages)), np.zeros(len(site.pages), bool)
        for pairs in (secondary, _as_array([*_pages_of_lists(site), *_alternates(site)])):
            joined.join(pairs[:, 0], pairs[:, 1])
        is_secondary[secondary[:, 0]] = True
        return cls(joined.labels, is_secondary)


def _as_array(pairs: list[_Pair]) -> Indices:
    return np.array(pairs, np.intp).reshape(-1, 2)


def _duplicates(site: Site) -> Iterator[_Pair]:
    place = site.pages.place
    return ((place(page), place(cluster.keeper)) for cluster in site.get(Clusters) for page in cluster.pages[1:])


def _views(site: Site) -> Iterator[_Pair]:
    pages, kinds = site.pages, site.get(Kinds)
    for place, url in enumerate(pages.urls):
        plain = kinds.unfiltered(pages.at(place)) if "?" in url or url in kinds.filtered_by_path else None
        if plain and not site.get(Declarations).share_a_list(url, plain.url):
            yield place, pages.place(plain.id)


def _older_versions(site: Site) -> Iterator[_Pair]:
    pages, of_one_page = site.pages, defaultdict(list)
    for page, version in site.get(Versions).of_page.items():
        if pages.columns["indexable"][pages.place(page)]:
            of_one_page[version.root, version.rest].append((version.rank, pages.place(page)))
    for versions in of_one_page.values():
        (_, current), *older = sorted(versions)
        yield from ((place, current) for _, place in older)


def _pages_of_lists(site: Site) -> Iterator[_Pair]:
    first_of_list: dict[str, int] = {}
    for url, position in site.get(Declarations).positions.items():
        if url in site.pages:
            place = site.pages.place_of_url(url)
            yield place, first_of_list.setdefault(position.list_key, place)


def _alternates(site: Site) -> Iterator[_Pair]:
    """Only those that name each other, as a template may let every page name the home page."""
    pages, declarations = site.pages, site.get(Declarations)
    first_of_set: dict[frozenset[str], int] = {}
    for place in np.flatnonzero(pages.columns["has_alternates"]).tolist():
        url = pages.urls[place]
        named = declarations.alternates_of(url)
        # The pages of a sound set all name the same URLs, so one of them can ask for the others.
        first = first_of_set.setdefault(named, place) if url in named else place
        if first != place:
            yield place, first
        else:
            returned = (other for other in named if url in declarations.alternates_of(other))
            yield from ((place, pages.place_of_url(other)) for other in returned)
