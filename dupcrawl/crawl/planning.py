"""Decides which URLs are fetched: of those listed, and wave by wave of those found."""

import hashlib
import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from dupcrawl.audit.job import Job
from dupcrawl.model import urls
from dupcrawl.model.page import FoundBy
from dupcrawl.model.phrases import counted
from dupcrawl.model.text import Reading
from dupcrawl.store.frontier import State

PROBE_PATH = "/dupcrawl-7c1e0b9f4a-no-such-page"

_NUMBER = re.compile(r"\d+")
_MOST_REPEATS = 3
_REMEMBERED_LINKS = 200_000


class Planner:
    def __init__(self, job: Job) -> None:
        self._job, self._frontier = job, job.store.frontier
        self._known_links: set[str] = set()
        self._probed: set[str] = set()
        self._link_patterns: Counter[str] = Counter()
        for state in (State.QUEUED, State.DONE):
            self._probed.update(map(urls.host_key, self._frontier.urls(state, FoundBy.PROBE)))
            self._link_patterns.update(map(_pattern, self._frontier.urls(state, FoundBy.LINK)))

    def choose_listed(self, homes: Iterable[str]) -> None:
        job, frontier = self._job, self._frontier
        job.run.listing_digest = frontier.listing_digest()
        chosen = self._within_limit(self._selected())
        share, shards = job.options.shard_numbers
        if shards > 1:
            others = (url for url in chosen if int.from_bytes(_lot(url)) % shards != share - 1)
            frontier.set_state(others, State.OTHER_SHARD)
        alternates = {one.url for entry in frontier.listed() for one in entry.alternates if one.url in job.scope}
        frontier.add_found(((url, FoundBy.HREFLANG) for url in alternates), hops=1)
        if job.options.follow_links:
            frontier.add_found(((url, FoundBy.LINK) for url in homes), hops=0)
        job.run.listed = True

    def note_found(self, url: str, reading: Reading, hops: int) -> None:
        """The URLs that one page leads to."""
        scope, signals = self._job.scope, reading.signals
        targets = [(signals.canonical, FoundBy.CANONICAL), (signals.redirect, FoundBy.REDIRECT)]
        targets += [(alternate.url, FoundBy.HREFLANG) for alternate in signals.alternates]
        wanted = [(target, how) for target, how in targets if target and target != url and target in scope]
        if wanted and hops < self._job.limits.max_redirects:
            self._frontier.add_found(wanted, hops + 1)
        if links := [link for link in reading.links if link not in self._known_links]:
            if len(self._known_links) > _REMEMBERED_LINKS:
                self._known_links.clear()
            self._known_links.update(links)
            selected = (scope.select(link) for link in links if link in scope and self._is_answered_truly(link))
            self._frontier.add_found(((link, FoundBy.LINK) for link in selected if link), hops=0)

    def next_wave(self) -> bool:
        """Queues what the last wave found. False when it found nothing."""
        frontier, run = self._frontier, self._job.run
        frontier.set_state(list(self._links_past_bounds()), State.LEFT_OUT)
        frontier.add_found(list(self._probes()), hops=self._job.limits.max_redirects)
        queued = frontier.queue_found()
        run.wave += bool(queued)
        self._job.store.save_run(run)
        return bool(queued)

    def _is_answered_truly(self, link: str) -> bool:
        """A preview answers for every scheme and `www` alike, where the public site would redirect."""
        return not self._job.options.fetch_from or urls.origin_of(link) in self._public_origins

    @cached_property
    def _public_origins(self) -> set[str]:
        listed = (entry.url for state in (State.QUEUED, State.DONE) for entry in self._frontier.listed(state))
        return set(map(urls.origin_of, (self._job.run.start_url, *listed)))

    def _selected(self) -> list[str]:
        scope, frontier = self._job.scope, self._frontier
        foreign, left_out, rewritten = [], [], []
        for entry in frontier.listed():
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
            self._job.run.listing_problem = (
                f"include, exclude or parameters leave out all {counted(len(left_out), 'listed URL')}, "
                f"such as {left_out[0]}"
            )
        return chosen

    def _within_limit(self, listed: list[str]) -> list[str]:
        most = self._job.options.max_pages
        if most is None or len(listed) <= most:
            return listed
        chosen = heapq.nsmallest(most, listed, key=_lot)
        self._frontier.set_state(set(listed).difference(chosen), State.LEFT_OUT)
        self._truncate(f"max_pages: {most:,} of {len(listed):,} listed pages were audited.")
        return chosen

    def _links_past_bounds(self) -> Iterator[str]:
        """Calendars and facets never end. The shortest URLs come first, as they tend to be the real pages."""
        job, limits = self._job, self._job.limits
        links = sorted(self._frontier.urls(State.FOUND, FoundBy.LINK), key=lambda url: (len(url), url))
        if not links:
            return
        others = self._frontier.count(State.FOUND, State.QUEUED, State.DONE) - len(links)
        room = (job.options.max_pages or others + len(links)) - others
        followed = self._link_patterns.total()
        for url in links:
            pattern, folders = _pattern(url), Counter(filter(None, urls.split(url).path.split("/")))
            if room <= 0:
                bound = "max_pages was reached"
            elif job.run.wave > limits.link_depth:
                bound = f"they are over {limits.link_depth} steps from the start (DUPCRAWL_LINK_DEPTH)"
            elif followed >= limits.link_pages:
                bound = f"{limits.link_pages:,} were followed already (DUPCRAWL_LINK_PAGES)"
            elif self._link_patterns[pattern] >= limits.link_pattern_pages:
                bound = (
                    f"{limits.link_pattern_pages:,} of their URL pattern were followed (DUPCRAWL_LINK_PATTERN_PAGES)"
                )
            elif max(folders.values(), default=0) > _MOST_REPEATS:
                bound = f"their path has one folder more than {_MOST_REPEATS} times"
            else:
                self._link_patterns[pattern] += 1
                room, followed = room - 1, followed + 1
                continue
            self._truncate(f"Some links were not followed: {bound}.")
            yield url

    def _probes(self) -> Iterator[tuple[str, FoundBy]]:
        """One request to each host for a URL that cannot exist shows what its "not found" looks like."""
        for origin in sorted(set(map(urls.origin_of, self._frontier.urls(State.FOUND))), reverse=True):
            probe = origin + PROBE_PATH
            if urls.host_key(probe) not in self._probed:
                self._probed.add(urls.host_key(probe))
                yield probe, FoundBy.PROBE

    def _truncate(self, note: str) -> None:
        self._job.run.truncated = True
        self._job.run.note(note)


def _lot(url: str) -> bytes:
    """The same on every machine and in every release, so samples and shards are too."""
    return hashlib.sha256(url.encode()).digest()[:8]


def _pattern(url: str) -> str:
    return _NUMBER.sub("#", url.partition("?")[0])
