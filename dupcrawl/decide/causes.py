"""The causes that the decisions name, merged so that thousands of them become a short to-do list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from dupcrawl.decide.decisions import Decisions
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.served_spellings import ServedVariants
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.causes import WILDCARD, Cause, CauseKind
from dupcrawl.model.signals import CanonicalState
from dupcrawl.urls.spellings import Spelling

_CAUSES_WORTH_A_WILDCARD = 3
_OWN_CAUSE_FROM = 0.5
"""A name that explains this share of a wildcard's pages, such as /print/ among many slugs, keeps its own cause."""
_MOST_OF_A_KIND = 4
_ALWAYS_NAMED_FROM = 0.05
"""A share of all duplicates."""
_ONE_TEMPLATE = (CauseKind.FACETS, CauseKind.INTERNAL_ROUTES)
_A_CANONICAL_WOULD_END = {
    *map(CauseKind, Spelling),
    *(CauseKind.PARAMETER_ORDER, CauseKind.SESSION_IDS, CauseKind.FACETS, CauseKind.FIRST_PAGE),
}

_Merger = Callable[[Counter[Cause]], dict[Cause, Cause]]
"""From how many pages each cause explains, to what takes the place of some of them."""


@dataclass(frozen=True)
class Causes(Fact):
    of_cluster: Mapping[str, Cause]
    of_url: Mapping[str, Cause]
    """For the pages that compete with a duplicate."""
    missing_canonical: Cause | None
    """Where pages without a canonical answer under several kinds of URL, the one cause of all those."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        clusters, decisions = site.get(Clusters), site.get(Decisions).of_url
        named = {url: decision.cause for url, decision in decisions.items() if decision.cause}
        for merger in (_by_commonest_parameter, _widened):
            named = _merged(merger, named)
        of_url = {url: cause for url, cause in named.items() if decisions[url].is_open}
        for merger in (_with_one_template_joined, _without_the_long_tail):
            of_url = _merged(merger, of_url)
        lacking = [url for url, cause in of_url.items() if _lacks_a_canonical(site, url, cause)]
        missing_canonical = _one_missing_canonical(site, Counter(of_url[url] for url in lacking))
        if missing_canonical:
            of_url |= dict.fromkeys(lacking, missing_canonical)
        of_cluster = {}
        for cluster in clusters:
            others = list(map(site.pages.url, cluster.pages[1:]))
            causes = [of_url[url] for url in others if url in of_url] or [named[url] for url in others]
            of_cluster[cluster.id] = commonest_first(Counter(causes))[0]
        return cls(of_cluster, of_url, missing_canonical)


def commonest_first(counts: Counter[Cause]) -> list[Cause]:
    return sorted(counts, key=lambda cause: (-counts[cause], cause))


def _merged(merger: _Merger, of_url: Mapping[str, Cause]) -> dict[str, Cause]:
    merged = merger(Counter(of_url.values()))
    return {url: merged.get(cause, cause) for url, cause in of_url.items()}


def _by_commonest_parameter(counts: Counter[Cause]) -> dict[Cause, Cause]:
    """Parameters combine freely, so a page counts for its commonest, with those that never come without it."""
    pages_with: Counter[str] = Counter()
    always_with: dict[str, set[str]] = {}
    for cause, count in counts.items():
        for part in (cause, *cause.also):
            for name in part.pattern if part.kind is CauseKind.PARAMETERS else ():
                pages_with[name] += count
                always_with.setdefault(name, set(part.pattern)).intersection_update(part.pattern)

    def narrowed(part: Cause) -> Cause:
        part = part._replace(also=tuple(map(narrowed, part.also)))
        if part.kind is not CauseKind.PARAMETERS:
            return part
        return part._replace(pattern=tuple(sorted(always_with[max(part.pattern, key=pages_with.__getitem__)])))

    return {cause: narrowed(cause) for cause in counts}


def _widened(counts: Counter[Cause]) -> dict[Cause, Cause]:
    """A cause for each collection or each slug is no to-do list."""
    narrower: defaultdict[Cause, Counter[Cause]] = defaultdict(Counter)
    for cause, count in counts.items():
        wider = _with_wildcard(cause)
        if wider:
            narrower[wider][cause] += count
    widened = {}
    for wider, covered in narrower.items():
        least = _OWN_CAUSE_FROM * covered.total()
        # A wildcard alone names nothing, so it replaces only names that occur once.
        names_something = wider.pattern != (WILDCARD,)
        small = [cause for cause, count in covered.items() if count < least and (count == 1 or names_something)]
        if len(small) >= _CAUSES_WORTH_A_WILDCARD:
            widened.update(dict.fromkeys(small, wider))
    return widened


def _with_wildcard(cause: Cause) -> Cause | None:
    """The same cause for when a folder's name, or an ending, differs from page to page."""
    if cause.kind in (CauseKind.PATH_PREFIX, CauseKind.PATH_PART, CauseKind.PATH_ENDING):
        return cause._replace(pattern=(*cause.pattern[:-1], WILDCARD))
    if cause.kind is CauseKind.URL_ENDING:
        return cause._replace(pattern=(cause.pattern[0][:1] + WILDCARD,))
    return None


def _with_one_template_joined(counts: Counter[Cause]) -> dict[Cause, Cause]:
    """One template writes the canonical of every filtered list, and one that of every internal route."""
    joined: dict[Cause, Cause] = {}
    for kind in _ONE_TEMPLATE:
        causes = [cause for cause in counts if cause.kind is kind]
        pages_with: Counter[str] = Counter()
        for cause in causes:
            pages_with.update(dict.fromkeys(cause.pattern, counts[cause]))
        names = tuple(name for name, _ in sorted(pages_with.items(), key=lambda item: (-item[1], item[0])))
        joined |= dict.fromkeys(causes, Cause(kind, names))
    return joined


def _without_the_long_tail(counts: Counter[Cause]) -> dict[Cause, Cause]:
    """The small causes of a kind that has many become one, without a pattern."""
    alike: defaultdict[Cause, list[Cause]] = defaultdict(list)
    for cause in commonest_first(counts):
        if cause.pattern or cause.also:
            alike[cause.in_general].append(cause)
    least, merged = _ALWAYS_NAMED_FROM * counts.total(), {}
    for general, causes in alike.items():
        tail = [cause for cause in causes[_MOST_OF_A_KIND:] if counts[cause] < max(2, least)]
        if len(tail) > 1:
            merged.update(dict.fromkeys(tail, general))
    return merged


def _lacks_a_canonical(site: Site, url: str, cause: Cause) -> bool:
    page = site.pages.find(url)
    if page is None or page.is_pdf or page.signals.stray_canonical or cause.kind not in _A_CANONICAL_WOULD_END:
        return False
    return page.signals.canonical_state is CanonicalState.MISSING


def _one_missing_canonical(site: Site, found: Counter[Cause]) -> Cause | None:
    ways = dict.fromkeys(part._replace(also=()) for cause in commonest_first(found) for part in (cause, *cause.also))
    probes = site.get(ServedVariants).one_of_each_kind if ServedVariants.applies(site.options) else ()
    has_probes = any(probe.has_no_canonical for probe in probes)
    return Cause(CauseKind.MISSING_CANONICAL, also=tuple(ways)) if found and len(found) + has_probes > 1 else None
