"""The pairs whose likeness is known or intended, and which are therefore not compared by meaning."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.model.ids import PageId
from dupcrawl.model.work import Tools
from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.meaning.languages import languages_of

_NONE = -1
_NOT_READ = -2


class Exclusions:
    """Pages are known by their place in `pages`. One may have the whole site as candidates, so arrays do the work."""

    def __init__(self, site: Site, pages: Sequence[PageId], tools: Tools) -> None:
        self._site, self._pages, self._tools = site, pages, tools
        urls = self._urls = list(map(site.pages.url, pages))
        declarations = self._declarations = site.get(Declarations)
        self._place_of = {url: place for place, url in enumerate(urls)}
        self._clusters = _numbered(cluster and cluster.id for cluster in map(site.get(Clusters).of, pages))
        self._lists = _numbered(map(declarations.list_of, urls))
        self._hreflangs = _numbered(frozenset(declarations.languages_of(url)) for url in urls)
        self._languages = np.full(len(urls), _NOT_READ)
        self._number_of: dict[frozenset[str], int] = {frozenset(): _NONE}
        self._named_by: dict[str, list[int]] = defaultdict(list)
        for place, url in enumerate(urls):
            for alternate in declarations.alternates_of(url):
                self._named_by[alternate].append(place)

    def allowed(self, place: int, others: Indices) -> Indices:
        for numbers in (self._clusters, self._lists):
            if numbers[place] != _NONE:
                others = others[numbers[others] != numbers[place]]
        if len(others):
            others = self._not_translations_by_hreflang(place, others)
        if not len(others):
            return others
        # Only pages that have a candidate are worth the detector's time.
        for unread in (place, *others[self._languages[others] == _NOT_READ].tolist()):
            if self._languages[unread] == _NOT_READ:
                languages = self._read_languages(self._pages[unread])
                self._languages[unread] = self._number_of.setdefault(languages, len(self._number_of))
        ours, theirs = self._languages[place], self._languages[others]
        kept: Indices = others[(theirs == ours) | (theirs == _NONE) | (ours == _NONE)]
        return kept

    def _read_languages(self, page: PageId) -> frozenset[str]:
        self._tools.progress.advance(0)
        return languages_of(self._tools.texts.text(page), self._site.pages[page].signals.language)

    def _not_translations_by_hreflang(self, place: int, others: Indices) -> Indices:
        url, declarations = self._urls[place], self._declarations
        named = [self._place_of[other] for other in declarations.alternates_of(url) if other in self._place_of]
        alternates = named + self._named_by.get(url, [])
        if alternates:
            others = others[~np.isin(others, alternates)]
        if self._hreflangs[place] == _NONE:
            return others
        _, examples, kinds = np.unique(self._hreflangs[others], return_index=True, return_inverse=True)
        differs = np.array(
            [declarations.differ_in_language(url, self._urls[other]) for other in others[examples]], bool
        )
        kept: Indices = others[~differs[kinds]]
        return kept


def _numbered(labels: Iterable[Hashable]) -> Indices:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) if label else _NONE for label in labels], np.intp)
