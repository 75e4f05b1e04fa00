"""Where a calendar's entries end, and only its links to the next and the previous date go on."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from dupcrawl.facts.parameters.comparisons import Comparisons
from dupcrawl.facts.parameters.glances import Glance
from dupcrawl.model.ids import PageId
from dupcrawl.store.frontier import Requested
from dupcrawl.urls.calendars import Period, Unit, period_of
from dupcrawl.urls.facets import Faceted, faceted

_EMPTY_IN_A_ROW = {Unit.YEAR: 12, Unit.MONTH: 12, Unit.DAY: 24}
_ALL_EMPTY = 24
"""So many are read of a calendar that has shown no entry at all."""
_WORDS_OF_A_DATE = 6
"""The names of the day, the month and its neighbours differ between empty dates."""
_DAYS_OF_A_GRID = 27


class _Sheet(NamedTuple):
    """A calendar's page without its dates."""

    words: frozenset[str]
    items: frozenset[Faceted]
    picture: int
    marks_days: bool
    """A month that links to only some of its days has entries on those."""


class Calendar:
    def __init__(self, periods: Iterable[tuple[Period, Requested]], comparisons: Comparisons) -> None:
        self._comparisons = comparisons
        self._read: defaultdict[str, list[tuple[date, PageId]]] = defaultdict(list)
        self._asked: defaultdict[str, int] = defaultdict(int)
        for period, one in sorted(periods):
            self._asked[period.pattern] += 1
            if one.is_stored:
                self._read[period.pattern].append((period.start, one.page))

    def add(self, period: Period) -> None:
        self._asked[period.pattern] += 1

    def is_too_short_to_end(self, period: Period) -> bool:
        return self._asked[period.pattern] < _EMPTY_IN_A_ROW[period.unit]

    def has_ended_before(self, period: Period) -> bool:
        """Whether enough empty dates lie between this one and the nearest entry."""
        if len(self._read.get(period.pattern, ())) < _EMPTY_IN_A_ROW[period.unit]:
            return False
        empty, with_entries = self._dates
        if not with_entries:
            return len(empty[period.pattern]) >= _ALL_EMPTY
        first, last = min(with_entries), max(with_entries)
        between = [one for one in empty[period.pattern] if last < one < period.start or period.start < one < first]
        return len(between) >= _EMPTY_IN_A_ROW[period.unit]

    @cached_property
    def _dates(self) -> tuple[dict[str, list[date]], list[date]]:
        """The empty ones by pattern, and those with entries. The sheet with the least on it is taken to be empty."""
        empty, with_entries = defaultdict[str, list[date]](list), list[date]()
        for pattern, read in self._read.items():
            glances = ((start, self._comparisons.glance(page)) for start, page in read)
            sheets = [(start, _sheet(one)) for start, one in glances if one.page.is_real or one.page.is_an_empty_list]
            blank = min((sheet for _, sheet in sheets), key=lambda one: (len(one.items), len(one.words)), default=None)
            for start, sheet in sheets:
                (empty[pattern] if blank and _adds_nothing(sheet, blank) else with_entries).append(start)
        return empty, with_entries


def _sheet(glance: Glance) -> _Sheet:
    own, dated = period_of(glance.page.url), {link: period_of(link) for link in glance.links}
    assert own, "only a calendar's pages are looked at"
    periods = {link: one for link, one in dated.items() if one and _is_of_one_calendar(one, own)}
    other_dates = {faceted(link).base for link in periods} - {faceted(glance.page.url).base}
    # Links that only change the layout name the first of the month.
    days = {one.start.day for one in periods.values() if one.start.month == own.start.month} - {1}
    return _Sheet(
        frozenset(word for word in glance.words if not _is_part_of_a_date(word)),
        frozenset(item for item in glance.items if item.base not in other_dates),
        glance.page.signals.picture_key,
        own.unit is Unit.MONTH and 0 < len(days) < _DAYS_OF_A_GRID,
    )


def _is_of_one_calendar(one: Period, other: Period) -> bool:
    """The date of /events/yoga/2027-01-05 is an entry's, where the calendar is at /events/2027-01."""
    return one.root == other.root or one.root.count("/") <= other.root.count("/")


def _is_part_of_a_date(word: str) -> bool:
    return word.isdecimal() and len(word) <= 4 and (int(word) <= 31 or 1000 <= int(word) < 3000)


def _adds_nothing(sheet: _Sheet, blank: _Sheet) -> bool:
    has_own_words = len(sheet.words - blank.words) > _WORDS_OF_A_DATE
    return not (has_own_words or sheet.marks_days or sheet.items - blank.items or sheet.picture != blank.picture)
