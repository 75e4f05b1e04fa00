"""The pairs whose likeness is known or intended, and which are therefore not compared by meaning."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np

from dupcrawl.model.facts import Facts
from dupcrawl.similarity.components import Indices

_NONE = -1
_NOT_READ = -2


class Exclusions:
    """Pages are known by their place in `urls`. A page may have the whole site as candidates, so arrays do the work."""

    def __init__(self, urls: Sequence[str], facts: Facts, read_languages: Callable[[str], frozenset[str]]) -> None:
        self._urls, self._relations, self._read_languages = urls, facts.relations, read_languages
        self._place_of = {url: place for place, url in enumerate(urls)}
        self._clusters = _numbered(facts.cluster_of[url].id if url in facts.cluster_of else None for url in urls)
        self._lists = _numbered(map(facts.relations.list_of, urls))
        self._hreflangs = _numbered(frozenset(facts.relations.languages_of(url)) for url in urls)
        self._languages = np.full(len(urls), _NOT_READ)
        self._number_of: dict[frozenset[str], int] = {frozenset(): _NONE}
        self._named_by: dict[str, list[int]] = defaultdict(list)
        for place, url in enumerate(urls):
            for alternate in facts.relations.alternates_of(url):
                self._named_by[alternate].append(place)

    def allowed(self, place: int, others: Indices) -> Indices:
        for numbers in (self._clusters, self._lists):
            if numbers[place] != _NONE:
                others = others[numbers[others] != numbers[place]]
        others = self._not_translations_by_hreflang(place, others) if len(others) else others
        if not len(others):
            return others
        # Only pages that have a candidate are worth the detector's time.
        for unread in (place, *others[self._languages[others] == _NOT_READ].tolist()):
            if self._languages[unread] == _NOT_READ:
                languages = self._read_languages(self._urls[unread])
                self._languages[unread] = self._number_of.setdefault(languages, len(self._number_of))
        ours, theirs = self._languages[place], self._languages[others]
        kept: Indices = others[(theirs == ours) | (theirs == _NONE) | (ours == _NONE)]
        return kept

    def _not_translations_by_hreflang(self, place: int, others: Indices) -> Indices:
        url, relations = self._urls[place], self._relations
        named = [self._place_of[other] for other in relations.alternates_of(url) if other in self._place_of]
        if alternates := named + self._named_by.get(url, []):
            others = others[~np.isin(others, alternates)]
        if self._hreflangs[place] == _NONE:
            return others
        _, examples, kinds = np.unique(self._hreflangs[others], return_index=True, return_inverse=True)
        differs = np.array([relations.differ_in_language(url, self._urls[other]) for other in others[examples]], bool)
        kept: Indices = others[~differs[kinds]]
        return kept


def _numbered(labels: Iterable[Hashable]) -> Indices:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) if label else _NONE for label in labels], np.intp)
