"""Names the cause behind each duplicate, so that thousands of findings become a short to-do list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dupcrawl.checks.cause_paths import Cause, by_path
from dupcrawl.checks.variants import differing_parameters, spelling_differences
from dupcrawl.model import urls
from dupcrawl.model.facts import Facts
from dupcrawl.model.locales import is_locale
from dupcrawl.model.matches import Cluster
from dupcrawl.model.page import Page
from dupcrawl.model.phrases import shortened, some_of

_CAUSES_WORTH_A_WILDCARD = 3
_OWN_CAUSE_FROM = 0.5
"""A name that explains this share of a wildcard's pages, such as /print/ among many slugs, keeps its own cause."""


class Causes(NamedTuple):
    of_cluster: dict[str, str]
    ranked: list[tuple[Cause, int]]
    """With the number of duplicates that each explains, in clusters that are not handled."""


class _Explained(NamedTuple):
    cause: Cause
    wider: Cause | None = None


_UNTRANSLATED = Cause(
    "text that was never translated", "translate the pages, or take them out of hreflang and the index"
)
_REGIONAL = Cause("regional copies", "let all regional pages name each other with hreflang")
_PAGINATION = Cause("a list that repeats its items on other page numbers", "answer 404 or redirect for those numbers")
_SAME = Cause("the same text at unrelated URLs", "redirect each copy to its keeper, or name the keeper as canonical")
_NEAR = Cause(
    "nearly the same text at unrelated URLs",
    "merge the pages, or give each its own text; if they share only a box, leave it out with drop_css",
)


class _Parameters:
    """Facets combine freely, and a cause for each combination is no to-do list."""

    def __init__(self, clusters: Iterable[Cluster]) -> None:
        self._pages: Counter[str] = Counter()
        self._always_with: dict[str, set[str]] = {}
        for cluster in clusters:
            for page, spelling, _ in _counterparts(cluster) if any("?" in one.url for one in cluster.members) else ():
                names = differing_parameters(page.url, spelling.url)
                self._pages.update(names)
                for name in names:
                    self._always_with.setdefault(name, set(names)).intersection_update(names)

    def to_blame(self, names: list[str]) -> list[str]:
        """The commonest of a page's parameters, and those that it never comes without."""
        return sorted(self._always_with[max(names, key=self._pages.__getitem__)]) if names else []


def find_causes(facts: Facts) -> Causes:
    parameters = _Parameters(facts.clusters)
    explained = [_to_mend(cluster, _of_members(facts, cluster, parameters)) for cluster in facts.clusters]
    widened = _widened(one for members in explained for one in members)
    of_cluster = {}
    affected: Counter[Cause] = Counter()
    for cluster, members in zip(facts.clusters, explained, strict=True):
        causes = Counter(widened.get(one.cause, one.cause) for one in members)
        of_cluster[cluster.id] = _ranked(causes)[0][0].text
        if not cluster.is_handled:
            affected.update(causes)
    return Causes(of_cluster, _ranked(affected))


def _ranked(counts: Counter[Cause]) -> list[tuple[Cause, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _to_mend(cluster: Cluster, explained: list[_Explained]) -> list[_Explained]:
    """Members that are canonicalised or declared as regional copies count only where there is no other."""
    indexable = [one for page, one in zip(cluster.members[1:], explained, strict=True) if page.indexable]
    return [one for one in indexable if one.cause is not _REGIONAL] or indexable or explained


def _widened(explained: Iterable[_Explained]) -> dict[Cause, Cause]:
    """A cause for each collection or each slug is no to-do list."""
    narrower: defaultdict[Cause, Counter[Cause]] = defaultdict(Counter)
    for cause, wider in explained:
        if wider:
            narrower[wider][cause] += 1
    widened = {}
    for wider, counts in narrower.items():
        least = _OWN_CAUSE_FROM * counts.total()
        # "/*/" names nothing, so it replaces only names that occur once.
        small = [
            cause for cause, count in counts.items() if count < least and (count == 1 or "`/*/`" not in wider.text)
        ]
        if len(small) >= _CAUSES_WORTH_A_WILDCARD:
            widened.update(dict.fromkeys(small, wider))
    return widened


def _counterparts(cluster: Cluster) -> Iterator[tuple[Page, Page, Page]]:
    """Each member but the keeper, with the best spelling of its address and the best page with its text."""
    spellings: dict[str, Page] = {}
    copies: dict[str | None, Page] = {}
    for page in cluster.members:
        spelling = spellings.setdefault(urls.variant_key(page.url), page)
        copy = copies.setdefault(page.content_hash, page)
        if page is not cluster.keeper:
            yield page, spelling, copy


def _of_members(facts: Facts, cluster: Cluster, parameters: _Parameters) -> list[_Explained]:
    """Each member but the keeper is explained by a better member: its other spelling, its copy, or the keeper."""
    swapped = facts.swapped_words.get(cluster.id, ())
    template = _by_swapped_words(swapped)
    explained = []
    parallel: list[int] = []
    by_language: list[int] = []
    for place, (page, spelling, copy) in enumerate(_counterparts(cluster)):
        is_copy = copy is not page
        original = copy if is_copy else cluster.keeper
        cause = _by_spelling(facts, page, spelling, parameters) if spelling is not page else None
        if cause := cause or _by_declaration(facts, page, original):
            explained.append(_Explained(cause))
        elif path := by_path(page.url, original.url, is_copy):
            explained.append(_Explained(path.cause, path.wider))
            if not is_copy and path.folders:
                (by_language if all(map(is_locale, path.folders)) else parallel).append(place)
        else:
            explained.append(_Explained(_SAME if is_copy else template))
    # /london/plumber and /leeds/plumber are each meant to rank, so a canonical would be the wrong advice.
    if parallel and any(character.isalpha() for words in swapped for character in words):
        for place in parallel + by_language:
            explained[place] = _Explained(template)
    return explained


def _by_swapped_words(swapped: Sequence[str]) -> Cause:
    if not swapped:
        return _NEAR
    fix = "give each page text of its own, or merge them into one page"
    # Versions and dates differ from cluster to cluster, and naming them would split one cause into many.
    if not any(character.isalpha() for words in swapped for character in words):
        return Cause("one template with a few numbers swapped, such as versions or dates", fix)
    return Cause(f"one template with a few words swapped ({', '.join(shortened(w, 30) for w in swapped[:4])})", fix)


def _by_spelling(facts: Facts, page: Page, other: Page, parameters: _Parameters) -> Cause | None:
    if (cause := _by_declaration(facts, page, other)) and urls.without_tracking(page.url) != other.url:
        return cause
    differing = differing_parameters(page.url, other.url)
    shared = {name for name, _ in urls.parameters(other.url)}.intersection(differing)
    if names := sorted(name for name in shared if not urls.is_tracking(name)):
        # Even the best spelling has the parameter, so it picks the page: ?id=1 and ?id=2.
        if page.content_hash != other.content_hash:
            return None
        return Cause(
            f"the same text for several values of `?{some_of(names)}=`", "name one URL as the canonical of all"
        )
    differences = spelling_differences(page.url, other.url, parameters.to_blame(differing))
    return Cause(
        " with ".join(one.name for one in differences), "; ".join(dict.fromkeys(one.fix for one in differences))
    )


def _by_declaration(facts: Facts, page: Page, other: Page) -> Cause | None:
    if facts.relations.in_one_list(page.url, other.url):
        return None if facts.relations.positions[page.url].is_first else _PAGINATION
    if facts.relations.differ_in_language(page.url, other.url):
        return _UNTRANSLATED
    return _REGIONAL if facts.relations.are_alternates(page.url, other.url) else None
