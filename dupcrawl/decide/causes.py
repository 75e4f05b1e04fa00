"""The causes behind the duplicates, merged so that thousands of them become a short to-do list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from dupcrawl.decide.member_causes import Blame
from dupcrawl.decide.path_causes import with_wildcard
from dupcrawl.facts.duplicates.clusters import Clusters, Members
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.text.swapped_words import SwappedWords
from dupcrawl.messages.causes import cause_text, fix_text
from dupcrawl.model.causes import REGIONAL, WILDCARD, Cause, CauseKind
from dupcrawl.model.ids import PageId
from dupcrawl.model.work import tracked

_CAUSES_WORTH_A_WILDCARD = 3
_OWN_CAUSE_FROM = 0.5
"""A name that explains this share of a wildcard's pages, such as /print/ among many slugs, keeps its own cause."""
_MOST_OF_A_KIND = 4
_ALWAYS_NAMED_FROM = 0.05
"""A share of all duplicates."""

_Merger = Callable[[Counter[Cause]], dict[Cause, Cause]]
"""From how many pages each cause explains, to what takes the place of some of them."""


@dataclass(frozen=True)
class Causes(Fact):
    of_cluster: Mapping[str, Cause]
    of_page: Mapping[PageId, Cause]
    """For the members that have to change, in clusters that are not handled."""
    ranked: Sequence[tuple[Cause, int]]
    """With the number of those members, keepers apart, that each explains."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        clusters, swapped = site.get(Clusters), site.get(SwappedWords).of_cluster
        blame = Blame(
            site, map(clusters.members, tracked(site.tools.progress, "Finding patterns", clusters, len(clusters)))
        )
        to_mend, of_keepers = [], {}
        for cluster in tracked(site.tools.progress, "Finding causes", clusters, len(clusters)):
            members = clusters.members(cluster)
            to_mend.append(_to_mend(members, blame.of_members(members, swapped.get(cluster.id, ()))))
            if not cluster.is_handled and (cause := blame.of_keeper(members[0])):
                of_keepers[cluster.keeper] = cause
        still_open = [causes for cluster, causes in zip(clusters, to_mend, strict=True) if not cluster.is_handled]
        _merge(_widened, [*to_mend, of_keepers])
        for merger in (_with_facets_joined, _without_the_long_tail):
            _merge(merger, [*still_open, of_keepers])
        of_page = {page: cause for causes in still_open for page, cause in causes.items()}
        commonest = (_ranked(Counter(causes.values()))[0][0] for causes in to_mend)
        of_cluster = dict(zip((cluster.id for cluster in clusters), commonest, strict=True))
        return cls(of_cluster, of_page | of_keepers, _ranked(Counter(of_page.values())))


def _ranked(counts: Counter[Cause]) -> list[tuple[Cause, int]]:
    """Equals stand in the order in which they read."""
    if len(counts) == 1:
        return list(counts.items())
    return sorted(counts.items(), key=lambda item: (-item[1], cause_text(item[0]), fix_text(item[0])))


def _to_mend(members: Members, causes: list[Cause]) -> dict[PageId, Cause]:
    """Members that are canonicalised or declared as regional copies count only where there is no other."""
    blamed = list(zip(members[1:], causes, strict=True))
    indexable = [(page, cause) for page, cause in blamed if page.indexable]
    undeclared = [(page, cause) for page, cause in indexable if cause != REGIONAL]
    return {page.id: cause for page, cause in undeclared or indexable or blamed}


def _merge(merger: _Merger, blamed: Sequence[dict[PageId, Cause]]) -> None:
    merged = merger(Counter(cause for causes in blamed for cause in causes.values()))
    for causes in blamed:
        causes.update({page: merged[cause] for page, cause in causes.items() if cause in merged})


def _widened(counts: Counter[Cause]) -> dict[Cause, Cause]:
    """A cause for each collection or each slug is no to-do list."""
    narrower: defaultdict[Cause, Counter[Cause]] = defaultdict(Counter)
    for cause, count in counts.items():
        wider = with_wildcard(cause)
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


def _with_facets_joined(counts: Counter[Cause]) -> dict[Cause, Cause]:
    """One template writes the canonical of every sorted and filtered list."""
    facets = [cause for cause in counts if cause.kind is CauseKind.FACETS]
    pages_with: Counter[str] = Counter()
    for cause in facets:
        pages_with.update(dict.fromkeys(cause.pattern, counts[cause]))
    names = tuple(sorted(pages_with, key=lambda name: (-pages_with[name], name)))
    return {cause: cause._replace(pattern=names) for cause in facets}


def _without_the_long_tail(counts: Counter[Cause]) -> dict[Cause, Cause]:
    """The small causes of a kind that has many become one, without a pattern."""
    alike: defaultdict[Cause, list[Cause]] = defaultdict(list)
    for cause, _ in _ranked(counts):
        if cause.pattern or cause.also:
            alike[cause.in_general].append(cause)
    least, merged = _ALWAYS_NAMED_FROM * counts.total(), {}
    for general, causes in alike.items():
        tail = [cause for cause in causes[_MOST_OF_A_KIND:] if counts[cause] < max(2, least)]
        if len(tail) > 1:
            merged.update(dict.fromkeys(tail, general))
    return merged
