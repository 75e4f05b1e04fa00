"""Cuts a wave's queued pages into shards, and takes in what comes back. The store knows which are under way."""

import uuid
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from dupcrawl.audit.run import Run
from dupcrawl.crawl.distributed.order import LONGEST_ORDER, Order
from dupcrawl.crawl.http.fetcher import Fetcher
from dupcrawl.crawl.items import PageItem
from dupcrawl.crawl.outage.watch import Watch
from dupcrawl.messages import shards as say
from dupcrawl.model.errors import AuditError
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import ShutOut
from dupcrawl.model.response import Headers, Outcome, Response
from dupcrawl.model.signals import html_hash
from dupcrawl.model.text import Reading
from dupcrawl.store.frontier import Pending, State
from dupcrawl.store.store import Store


class ScheduledShard(NamedTuple):
    server: str
    job: str
    pages: list[PageId]


class Terms(NamedTuple):
    """What every order of a run says alike."""

    secrets: dict[str, Any]
    settings: dict[str, Any]
    sharers: int


class Shards:
    def __init__(self, run: Run, fetcher: Fetcher, watch: Watch, terms: Terms) -> None:
        self._run, self._fetcher, self._watch, self._terms = run, fetcher, watch, terms
        # Jobs are of no use to a later run, or to one that was resumed with other selectors.
        self._key = f"{run.record.number} {run.recipe_key}"
        self._under_way = {shard.job: shard for shard in map(ScheduledShard._make, run.store.shards(self._key))}
        self._last_page = 0

    @property
    def under_way(self) -> Mapping[str, ScheduledShard]:
        return self._under_way

    @property
    def hold_secrets(self) -> bool:
        """Any of the user's settings may hold one, as DEFAULT_REQUEST_HEADERS often does."""
        return any(self._terms.secrets.values()) or bool(self._terms.settings)

    def cut(self, server: str, most: int) -> tuple[ScheduledShard, str] | None:
        """With its order. It is on disk before it is scheduled, so no job is ever lost sight of."""
        taken = {page for shard in self._under_way.values() for page in shard.pages}
        queued = self._run.store.frontier.queued(self._last_page, most + len(taken), are_probes=False)
        pages = [pending for pending in queued if pending.page not in taken][:most]
        if not pages:
            self._last_page = queued[-1].page if queued else self._last_page
            return None
        order = self._order([(pending.url, self._validators(pending)) for pending in pages])
        while len(text := order.to_text()) > LONGEST_ORDER:
            if len(order.pages) == 1:
                raise AuditError(say.ORDER_TOO_LONG)
            order = order._replace(pages=order.pages[: max(1, len(order.pages) * LONGEST_ORDER // len(text) * 9 // 10)])
        shard = ScheduledShard(server, uuid.uuid4().hex, [pending.page for pending in pages[: len(order.pages)]])
        self._under_way[shard.job], self._last_page = shard, shard.pages[-1]
        self._save()
        return shard, text

    def release(self, shard: ScheduledShard) -> None:
        """Those of its pages that are still queued go into other shards."""
        del self._under_way[shard.job]
        self._last_page = 0
        self._save()

    def take_in(self, shard: ScheduledShard, returned: Store) -> Iterator[Pending]:
        """Stores its pages one by one, as if this process had fetched them."""
        record, frontier = returned.history.latest_run(), self._run.store.frontier
        for note in record.notes if record else ():
            self._run.record.note(note)
        outcomes = {url: rest for url, *rest in returned.frontier.outcomes()}
        with returned.texts:
            for pending in frontier.still_queued(shard.pages):
                page, state, shut_out = outcomes.get(pending.url, (0, State.QUEUED, 0))
                if state == State.DROPPED:
                    frontier.set_state([pending.url], State.DROPPED)
                    self._run.progress.advance()
                elif state == State.DONE:
                    # Whether it was in doubt is not known here, so the earlier response stays until the verdict.
                    self._watch.release(self._item(pending, returned, PageId(page), ShutOut(shut_out)), True)
                else:
                    continue
                yield pending

    def _item(self, pending: Pending, returned: Store, page: PageId, shut_out: ShutOut) -> PageItem:
        response = returned.pages.response(page)
        if response is None:
            stored = self._stored_reading(pending)
            assert stored, "else the order had no validators"
            return PageItem(pending, Response(pending.url, 200), shut_out, stored, is_unchanged=True)
        read = returned.pages.signals_and_links(page, self._run.recipe_key)
        assert read, "the job had this recipe"
        signals, _, links = read
        reading, content = Reading(signals, returned.texts.blocks(page), links), returned.pages.content(page)
        return PageItem(pending, response, shut_out, reading, html_hash=html_hash(response, signals), content=content)

    def _order(self, pages: list[tuple[str, Headers | None]]) -> Order:
        # Another shard may be half taken in, and texts are read only once they are committed.
        self._run.store.commit()
        self._watch.recall_known_good()
        record = asdict(replace(self._run.record, notes=[]))
        files = [file.url for file in self._fetcher.smallest_files.values()]
        return Order(record, *self._terms, files, self._watch.known_good(), pages)

    def _validators(self, pending: Pending) -> Headers | None:
        """The job has no stored page to read again or to render, so only a page that needs neither gets them."""
        if pending.stored_headers is None or self._run.options.render == "always":
            return None
        reading = self._stored_reading(pending)
        return pending.stored_headers if reading and reading.signals.outcome is Outcome.PAGE else None

    def _stored_reading(self, pending: Pending) -> Reading | None:
        return self._run.store.pages.signals_and_links(pending.page, self._run.recipe_key)

    def _save(self) -> None:
        self._run.store.save_shards(self._key, list(self._under_way.values()))
        self._run.store.save_run(self._run.record)
