"""Keeps the servers at work until a wave's pages are all stored. What a server fails at goes to the others."""

import asyncio
import contextlib
import logging
import math
import tempfile
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from dupcrawl.audit.run import Run
from dupcrawl.crawl.distributed.order import ORDER
from dupcrawl.crawl.distributed.scrapyd import Scrapyd, Unreachable, Unusable
from dupcrawl.crawl.distributed.sealing import MAKE_KEY, sealed
from dupcrawl.crawl.distributed.shards import ScheduledShard, Shards
from dupcrawl.messages import shards as say
from dupcrawl.model.errors import AuditError
from dupcrawl.store.database import FILE_NAME
from dupcrawl.store.frontier import State
from dupcrawl.store.store import Store

logger = logging.getLogger(__name__)
T = TypeVar("T")

_TICK = 0.25
_PATIENCE = 5.0
"""Seconds for which a server may be silent before its shard goes to another."""
_SHARD_SECONDS = 120
"""Long beside a job's start, and short enough to lose."""
_FIRST_SHARD, _SMALLEST_SHARD, _LARGEST_SHARD = 250, 20, 10_000
_MOST_FAILED_JOBS = 2


@dataclass
class _Node:
    server: Scrapyd
    shard_size: int = _FIRST_SHARD
    failed_jobs: int = 0
    """This counts the jobs that have failed in a row."""
    silent_since: float | None = None
    problem: str = ""
    public_key: bytes | None = None
    key_job: str | None = None
    """The job that is making the key. A wave may end before it does."""

    @property
    def is_retired(self) -> bool:
        return self.failed_jobs >= _MOST_FAILED_JOBS


class Dispatcher:
    def __init__(self, run: Run, servers: Sequence[Scrapyd], shards: Shards, sharers: int) -> None:
        self._run, self._shards, self._sharers = run, shards, sharers
        self._nodes = [_Node(one, silent_since=None if one.has_answered else time.monotonic()) for one in servers]
        self._even_share = 0

    async def fetch_wave(self) -> None:
        """Cuts the run if no server is left."""
        known = {node.server.address for node in self._nodes}
        for shard in [shard for shard in self._shards.under_way.values() if shard.server not in known]:
            self._shards.release(shard)
        working = sum(not (node.is_retired or node.silent_since) for node in self._nodes)
        queued = self._run.store.frontier.count(State.QUEUED)
        self._even_share = math.ceil(queued / max(1, min(working, self._sharers)))
        tasks = [asyncio.ensure_future(self._keep_busy(node)) for node in self._nodes]
        try:
            while self._run.store.frontier.queued(0, 1, are_probes=False) or self._shards.under_way:
                self._cut_if_none_is_left()
                if self._run.stop.is_due:
                    return
                await asyncio.sleep(_TICK)
                for task in tasks:
                    if task.done():
                        task.result()
        finally:
            for task in tasks:
                task.cancel()

    def cancel_jobs(self) -> None:
        """Each leaves what it has, for the run that goes on."""
        for node in self._nodes:
            shard = self._shard_of(node)
            if shard and not node.silent_since:
                with contextlib.suppress(Unreachable, Unusable):
                    node.server.cancel(shard.job)

    async def _keep_busy(self, node: _Node) -> None:
        while not (node.is_retired or self._run.stop.is_due):
            try:
                if node.silent_since:
                    await self._ask(node, node.server.check)
                await self._work_on_a_shard(node)
            except Unreachable as error:
                self._lose(node, str(error))
            except Unusable as error:
                node.failed_jobs += 1
                self._lose(node, str(error))
            await asyncio.sleep(_TICK)

    async def _work_on_a_shard(self, node: _Node) -> None:
        server, shard, started = node.server, self._shard_of(node), None
        if shard is None:
            if self._shards.hold_secrets and not node.public_key:
                node.public_key = await self._new_key(node)
            is_its_turn = len(self._shards.under_way) < self._sharers
            cut = is_its_turn and self._shards.cut(server.address, min(node.shard_size, self._even_share))
            if not cut:
                return
            (shard, order), started = cut, time.monotonic()
            logger.info(say.job_started(shard.job, server.address, len(shard.pages)))
            order = sealed(order, node.public_key) if node.public_key else order
            # Not tried twice, as the first try may have arrived.
            await asyncio.to_thread(server.schedule, shard.job, **{ORDER: order})
        await self._wait_for(node, shard.job)
        await self._collect(node, shard)
        if started:
            fitting = len(shard.pages) * _SHARD_SECONDS / (time.monotonic() - started)
            node.shard_size = round(max(_SMALLEST_SHARD, min(_LARGEST_SHARD, fitting)))

    async def _new_key(self, node: _Node) -> bytes:
        if node.key_job is None:
            node.key_job = uuid.uuid4().hex
            await asyncio.to_thread(node.server.schedule, node.key_job, **{MAKE_KEY: "true"})
        await self._wait_for(node, node.key_job)
        key = await self._ask(node, node.server.public_key, node.key_job)
        if key is None:
            raise Unusable(await self._ask(node, node.server.why_it_failed, node.key_job))
        return key

    async def _wait_for(self, node: _Node, job: str) -> None:
        while await self._ask(node, node.server.is_working_on, job):
            await asyncio.sleep(_TICK)

    async def _collect(self, node: _Node, shard: ScheduledShard) -> None:
        with tempfile.TemporaryDirectory(prefix="dupcrawl-", ignore_cleanup_errors=True) as folder:
            if not await self._ask(node, node.server.download_store, shard.job, Path(folder, FILE_NAME)):
                raise Unusable(await self._ask(node, node.server.why_it_failed, shard.job))
            try:
                returned = Store(Path(folder), read_only=True)
            except AuditError:
                raise Unusable(say.DAMAGED_STORE) from None
            with contextlib.closing(returned):
                stored, gave_up = 0, returned.gave_up()
                for _ in self._shards.take_in(shard, returned):
                    stored += 1
                    await asyncio.sleep(0)
                    if self._run.stop.is_due:
                        return
        if gave_up:
            # It has waited for the site already.
            node.failed_jobs = _MOST_FAILED_JOBS - 1
            raise Unusable(gave_up)
        if not stored and self._run.store.frontier.still_queued(shard.pages):
            raise Unusable(say.STOPPED_EARLY)
        node.failed_jobs = 0
        self._shards.release(shard)

    async def _ask(self, node: _Node, call: Callable[..., T], *arguments: Any) -> T:
        while True:
            asked = time.monotonic()
            try:
                answer = await asyncio.to_thread(call, *arguments)
            except Unreachable:
                node.silent_since = node.silent_since or asked
                if time.monotonic() - node.silent_since > _PATIENCE:
                    raise
                await asyncio.sleep(_TICK)
            else:
                node.silent_since = None
                return answer

    def _lose(self, node: _Node, problem: str) -> None:
        node.problem, shard = f"{node.server.address}: {problem}", self._shard_of(node)
        if shard:
            logger.warning(say.job_given_up(shard.job, node.problem))
            self._run.record.note(say.fetched_again(node.problem))
            self._shards.release(shard)
        # A server that was started anew may have lost its private key.
        node.public_key = node.key_job = None
        # It gets no other shard until it has answered again.
        node.silent_since = node.silent_since or time.monotonic()

    def _cut_if_none_is_left(self) -> None:
        long_ago = time.monotonic() - max(self._run.limits.outage_wait, 2 * _PATIENCE)
        if all(
            node.is_retired or (node.problem and (node.silent_since or math.inf) < long_ago) for node in self._nodes
        ):
            self._run.stop.cut(say.no_server_left("; ".join(node.problem for node in self._nodes)), "no_server")

    def _shard_of(self, node: _Node) -> ScheduledShard | None:
        return next((one for one in self._shards.under_way.values() if one.server == node.server.address), None)
