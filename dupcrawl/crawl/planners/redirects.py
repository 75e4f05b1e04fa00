"""Asks for a share of the site's listed redirects, so that all are checked in turn however many there are."""

import heapq
from collections.abc import Iterator, Sequence

from dupcrawl.audit.run import Run
from dupcrawl.config.starts import start_checksum
from dupcrawl.crawl.discovery.selection import is_in_share
from dupcrawl.facts.structure.redirect_list import list_with_files
from dupcrawl.model.page import FoundBy, Purpose
from dupcrawl.model.redirects import ListedRedirect
from dupcrawl.store.frontier import Planned, State
from dupcrawl.urls.actions import is_withheld
from dupcrawl.urls.private import is_private


def listed_redirects(run: Run) -> Iterator[Planned]:
    frontier = run.store.frontier
    if run.options.fetch_from or run.record.has_asked_redirects or frontier.count(State.QUEUED):
        return
    # Old URLs must not make a verdict of a run that could read none of the site.
    if not any(page.is_real for page in run.store.pages.starting_at("")):
        return
    run.record.has_asked_redirects = True
    entries = list_with_files(run.store, run.record).values()
    unmet = [one for one in entries if _may_ask(run, one.source) and is_in_share(one.source, run.options)]
    most_pages, start = run.options.max_pages, start_checksum(run.options)
    # A mere proposal is likely to be a page still, and so must not widen an audit of a part of the site.
    proposals = sum(not one.is_settled for one in unmet)
    has_room = most_pages is None or frontier.count(State.DONE) + 2 * proposals <= most_pages
    unmet = [one for one in unmet if one.is_settled or (has_room and one.start in (None, start))]
    due = _due(unmet, min(run.limits.redirect_checks, most_pages or run.limits.redirect_checks))
    wanted = list(dict.fromkeys([*(one.source for one in due), *(one.end for one in due if _may_ask(run, one.end))]))
    frontier.add_found([(url, FoundBy.HISTORY) for url in wanted], hops=0)
    yield from (Planned(url, Purpose.PAGE) for url in wanted)


def _may_ask(run: Run, url: str) -> bool:
    """A URL that the crawl has met is checked anyway."""
    if url not in run.scope or run.scope.excludes(url) or url in run.store.frontier:
        return False
    return not is_private(url) and not is_withheld(url, run.record.is_logged_in)


def _due(entries: Sequence[ListedRedirect], most: int) -> list[ListedRedirect]:
    """Those that failed or were changed get up to half of the turns. The rest go to those that have waited longest."""

    def waited(entry: ListedRedirect) -> tuple[int, str]:
        return entry.asked, entry.source

    doubtful = (one for one in entries if one.is_faulty or (one.was_live and not one.is_live))
    urgent = {one.source: one for one in heapq.nsmallest(most // 2, doubtful, key=waited)}
    others = heapq.nsmallest(most - len(urgent), (one for one in entries if one.source not in urgent), key=waited)
    return [*urgent.values(), *others]
