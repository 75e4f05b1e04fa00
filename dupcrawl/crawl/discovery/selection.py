"""Which of the listed URLs this run audits: by the scope, `max_pages` and `shard`."""

import hashlib
import heapq
from collections.abc import Iterable

from dupcrawl.audit.run import Run
from dupcrawl.config.options import Options
from dupcrawl.messages import sitemaps as say
from dupcrawl.model.page import FoundBy
from dupcrawl.model.work import tracked
from dupcrawl.store.frontier import State


def choose_listed(run: Run, homes: Iterable[str]) -> None:
    """`homes` are the pages to follow links from, besides the listed ones."""
    frontier = run.store.frontier
    run.record.listing_digest = frontier.listing_digest()
    chosen = _within_limit(run, _in_scope(run))
    if run.options.shard:
        frontier.set_state((url for url in chosen if not is_in_share(url, run.options)), State.OTHER_SHARD)
    alternates = {one.url for entry in frontier.listed() for one in entry.alternates if one.url in run.scope}
    frontier.add_found([(url, FoundBy.HREFLANG) for url in sorted(alternates)], hops=1)
    if run.options.follow_links:
        frontier.add_found([(url, FoundBy.LINK) for url in homes], hops=0)
    run.record.listed = True


def is_in_share(url: str, options: Options) -> bool:
    share, shards = options.shard_numbers
    return int.from_bytes(_lot(url)) % shards == share - 1


def _in_scope(run: Run) -> list[str]:
    scope, frontier = run.scope, run.store.frontier
    foreign, left_out, rewritten = [], [], []
    for entry in tracked(run.progress, "Selecting pages", frontier.listed(), frontier.count(State.FOUND)):
        url = scope.select(entry.url)
        if url != entry.url:
            left_out.append(entry.url)
        if url and url not in scope:
            foreign.append(url)
        if url and url != entry.url:
            rewritten.append(entry._replace(url=url, listings=0))
    frontier.add_listed(rewritten)
    frontier.set_state(left_out, State.LEFT_OUT)
    frontier.set_state(foreign, State.FOREIGN)
    chosen = list(frontier.urls(State.FOUND))
    if left_out and not chosen:
        run.record.listing_problem = say.all_left_out(len(left_out), left_out[0])
    return chosen


def _within_limit(run: Run, listed: list[str]) -> list[str]:
    most = run.options.max_pages
    if most is None or len(listed) <= most:
        return listed
    chosen = heapq.nsmallest(most, listed, key=_lot)
    run.store.frontier.set_state(set(listed).difference(chosen), State.LEFT_OUT)
    run.record.truncate(say.sampled(most, len(listed)))
    return chosen


def _lot(url: str) -> bytes:
    """The same on every machine and in every release, so samples and shards are too."""
    return hashlib.sha256(url.encode()).digest()[:8]
