"""The links that the crawl did not follow, because a sample had shown them to be views."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from dupcrawl.facts.site import Fact, Site
from dupcrawl.store.frontier import State
from dupcrawl.urls.calendars import period_of
from dupcrawl.urls.facets import faceted, may_be_a_view


@dataclass(frozen=True)
class UnreadViews(Fact):
    outlasts_changes: ClassVar[bool] = True

    counts: Mapping[frozenset[str], int]
    """By what makes them views: the names of parameters and filters, or a calendar's pattern."""
    lists: frozenset[str]
    read: Mapping[frozenset[str], int]
    """The same for the pages that were read."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        counts, lists = Counter[frozenset[str]](), set()
        for url in site.store.frontier.urls(State.SAMPLED_OUT):
            counts[marks_of(url)] += 1
            lists.add(faceted(url).base)
        return cls(counts, frozenset(lists), Counter(filter(None, map(marks_of, site.pages.urls if counts else ()))))

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def marks(self) -> list[str]:
        """The commonest comes first."""
        counts = Counter[str]()
        for marks, count in self.counts.items():
            counts.update(dict.fromkeys(marks, count))
        return sorted(counts, key=lambda mark: (-counts[mark], mark))

    def like(self, pages: Iterable[str]) -> tuple[int, int]:
        """How many read and unread URLs have a sampled parameter, filter or calendar in common with these."""
        shared = {mark for url in pages for mark in marks_of(url)}.intersection(self.marks)
        read, unread = (
            sum(count for marks, count in counts.items() if not marks.isdisjoint(shared))
            for counts in (self.read, self.counts)
        )
        return read, unread

    def may_link_to(self, url: str) -> bool:
        """The views of a list link to each other, and the periods of a calendar do."""
        if not self.counts:
            return False
        view, period = faceted(url), period_of(url)
        is_a_view = bool(view.facets) and view.base in self.lists
        return is_a_view or (period is not None and any(period.pattern in marks for marks in self.counts))


def marks_of(url: str) -> frozenset[str]:
    period = period_of(url)
    names = (facet[0] for facet in faceted(url).facets if may_be_a_view(facet))
    return frozenset([*names, period.pattern] if period else names)
