"""The filtered lists and search results that are open to search engines, and that no duplicate has given away."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from dupcrawl import urls
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.model.kinds import NonText, PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.sharing import shared
from dupcrawl.model.signals import CanonicalState
from dupcrawl.urls import kinds as by_url
from dupcrawl.urls.locales import without_locale
from dupcrawl.urls.pagination import counts_pages
from dupcrawl.urls.queries import differing_parameters, is_session_id
from dupcrawl.urls.views import names_a_filter

_NO_FILTER = re.compile(
    r"(?:\w+[_-])?(?:after|before|cursor|token|from|lang(?:uage)?|locale|country|region|store|currency)|hl|l", re.I
)
"""These turn the page or choose an audience."""
_WORDS_OF_NO_RESULTS = 50


class View(NamedTuple):
    whole_list: str | None = None
    """None for the results of a search."""
    filters: tuple[str, ...] = ()
    """The names of its parameters. It has none if its filter is in the path."""
    is_empty: bool = False
    is_sure: bool = True
    """Whether more than a guess from its URL says that it is a view."""
    has_own_title: bool = False

    @property
    def is_search(self) -> bool:
        return self.whole_list is None


@dataclass(frozen=True)
class IndexableViews(Fact):
    of_url: Mapping[str, View]
    family_of: Mapping[str, tuple[str, ...]]
    """For the name of each filter, those of all filters that it shares a list with, sorted."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages, kinds, clusters = site.pages, site.get(Kinds), site.get(Clusters)
        found = {}
        for place in np.flatnonzero(pages.is_html & pages.columns["indexable"]).tolist():
            url, page = pages.urls[place], pages.id_at(place)
            may_be_one = "?" in url or url in kinds.filtered_by_path or kinds[page] is PageKind.UTILITY
            if may_be_one and not clusters.of(page) and not _has_a_faulty_canonical(pages.at(place)):
                view = _as_search(pages.at(place)) or _as_filter(pages.at(place), site)
                if view:
                    found[url] = shared(view)
        found = dict(_with_evidence(found))
        return cls(found, _families(found))


def _has_a_faulty_canonical(page: Page) -> bool:
    """The site has tried to deal with the page, and mending that canonical is the one fix that it needs."""
    signals = page.signals
    is_broken = signals.canonical_state in (CanonicalState.CONFLICTING, CanonicalState.INVALID)
    return is_broken or signals.stray_canonical not in (None, page.url)


def _as_search(page: Page) -> View | None:
    url, path = page.url, urls.split(page.url).path
    terms = {name for name, value in urls.parameters(url) if value and by_url.SEARCH_PARAMETER.fullmatch(name)}
    is_search_page = bool(by_url.SEARCH_PAGE.search(path) or by_url.SEARCH_PAGE.search(by_url.route_of(url)))
    view = View(is_empty=_shows_no_items(page))
    # The search page itself, before anything is searched for, is an ordinary form.
    if (page.signals.is_search and ("?" in url or not is_search_page)) or (terms and is_search_page):
        return view
    if not by_url.SEARCH.search(url) or not terms or page.signals.kind not in (None, PageKind.LIST):
        return None
    # Drupal reads its paths from ?q=, and a product's link may carry the words that it was found by.
    is_a_route = terms == {"q"} and urls.is_home(url.partition("?")[0])
    is_like_results = page.signals.likely_kind is PageKind.LIST or view.is_empty
    return view._replace(is_sure=False) if is_like_results and not is_a_route else None


def _as_filter(page: Page, site: Site) -> View | None:
    kinds = site.get(Kinds)
    whole = kinds.unfiltered(page)
    if whole is None or not whole.is_real or kinds[page.id] not in (None, PageKind.LIST, PageKind.ARCHIVE):
        return None
    ours, theirs = page.signals, whole.signals
    filters = tuple(filter(_may_filter, differing_parameters(page.url, whole.url)))
    is_in_path = page.url in kinds.filtered_by_path
    if not (filters or is_in_path) or ours.language != theirs.language:
        return None
    is_empty = _shows_no_items(page) and not _shows_no_items(whole)
    is_one_choice = len(urls.parameters(page.url)) - len(urls.parameters(whole.url)) + is_in_path <= 1
    has_own_title = is_one_choice and not is_empty and "+" not in page.url and ours.title != theirs.title
    # With its own heading and the site's word for it, it is a landing page such as "Red shoes".
    if has_own_title and ours.heading_key != theirs.heading_key and (page.in_sitemap or ours.canonical == page.url):
        return None
    is_sure = is_in_path or is_empty or any(map(names_a_filter, filters))
    return View(whole.url, filters, is_empty, is_sure, has_own_title)


def _may_filter(name: str) -> bool:
    return not (counts_pages(name) or urls.is_tracking(name) or is_session_id(name) or _NO_FILTER.fullmatch(name))


def _shows_no_items(page: Page) -> bool:
    signals = page.signals
    has_items = signals.teased or signals.is_index or signals.likely_kind in (PageKind.LIST, PageKind.PRODUCT)
    return page.words < _WORDS_OF_NO_RESULTS and not (has_items or signals.non_text is NonText.MEDIA)


def _with_evidence(found: Mapping[str, View]) -> Iterator[tuple[str, View]]:
    """?letter=b may be the only way to its items. A name that the site combines with others is a filter."""
    combined = {name for view in found.values() if len(view.filters) > 1 for name in view.filters}
    for url, view in found.items():
        if view.is_sure or view.is_search or not combined.isdisjoint(view.filters):
            yield url, view


def _families(found: Mapping[str, View]) -> dict[str, tuple[str, ...]]:
    """Filters that meet on one list come from one template."""
    on_list: defaultdict[str, set[str]] = defaultdict(set)
    for view in found.values():
        if view.whole_list:
            on_list[without_locale(view.whole_list)].update(view.filters)
    family_of: dict[str, tuple[str, ...]] = {}
    for names in set(map(frozenset, on_list.values())):
        known = {family_of[name] for name in names if name in family_of}
        family = tuple(sorted(names.union(*known)))
        family_of |= dict.fromkeys(family, family)
    return family_of
