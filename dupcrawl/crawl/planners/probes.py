"""Asks for other spellings of a few pages, once all pages are read."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.facts.duplicates.served_spellings import earlier_variants
from dupcrawl.model.page import FoundBy, Page, Purpose
from dupcrawl.model.work import tracked
from dupcrawl.store.frontier import Planned, State
from dupcrawl.urls.spellings import respellings

_MOST_FOR_A_HOST = 54
"""With robots.txt of three more origins, and the URL that cannot exist, that stays under 60 requests."""
_PAGES_OF_A_SORT = 2


def variant_probes(run: Run) -> Iterator[Planned]:
    frontier = run.store.frontier
    if not run.options.probe or run.options.fetch_from:
        return
    if frontier.count(State.QUEUED) or any(frontier.requested_for(Purpose.VARIANT)):
        return
    # What was served last time comes first, so that it is seen to be fixed.
    spellings = (other for page in _sample(run) for _, other in respellings(page))
    asked: Counter[str] = Counter()
    for url in dict.fromkeys(chain(earlier_variants(run.store, run.record), spellings)):
        is_new = url in run.scope and run.scope.select(url) == url and url not in frontier
        if is_new and asked[urls.host_key(url)] < _MOST_FOR_A_HOST:
            asked[urls.host_key(url)] += 1
            yield Planned(url, Purpose.VARIANT)


def _sample(run: Run) -> Iterator[str]:
    """By turns from each sort. Short URLs are the ones that stay, so the sample does too."""
    shortest: defaultdict[tuple[object, ...], list[tuple[int, str]]] = defaultdict(list)
    count = run.store.frontier.count(State.DONE)
    for page in tracked(run.progress, "Choosing pages to probe", run.store.pages.starting_at(""), count):
        if page.is_real and page.indexable and not page.is_pdf and page.found_by is not FoundBy.HISTORY:
            sort = _sort_of(page)
            shortest[sort] = heapq.nsmallest(_PAGES_OF_A_SORT, [*shortest[sort], (len(page.url), page.url)])
    by_turns = chain.from_iterable(zip_longest(*sorted(shortest.values())))
    return (url for _, url in filter(None, by_turns))


def _sort_of(page: Page) -> tuple[object, ...]:
    signals = page.signals
    return urls.host_key(page.url), signals.kind or signals.likely_kind, bool(signals.canonical), page.url[-1] == "/"
