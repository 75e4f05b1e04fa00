"""Hands calls to worker processes, and starts more of them only when there is enough to do."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from dupcrawl.messages import reading as say
from dupcrawl.model.work import Steps
from dupcrawl.workers.process import Call, Reply, Worker, WorkerDied

T = TypeVar("T")

_MOST_BY_DEFAULT = 4
_MOST_AT_ONCE = 32
_WORTH_A_TRIP = 16
_GATHERING = 0.02
"""Seconds for which a short call waits for others. A trip for each would cost more than the calls themselves."""
_WORTH_ANOTHER = 0.4
"""Seconds of work for each worker. Starting one costs about as much, so small sites get by with one."""


class _Task(NamedTuple):
    call: Call
    future: Future[Any]


class WorkerPool:
    def __init__(self, size: int = 0, warm_up: Callable[[], object] | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._size = size or min(cores, _MOST_BY_DEFAULT)
        self._warm_up = warm_up
        self._queue: deque[_Task] = deque()
        self._changed = threading.Condition()
        self._threads: list[threading.Thread] = []
        self._workers: dict[int, Worker] = {}
        self._busy_seconds = 0.0
        self._closed = False
        self._add_thread()

    def submit(
        self,
        function: Callable[..., Steps[T] | T],
        *arguments: Any,
        timeout: float | None = None,
        memory: int | None = None,
    ) -> Future[T]:
        """A call with a timeout is taken to be short, and may travel with others. It may raise WorkerDied."""
        task = _Task(Call(function, arguments, timeout, memory), Future())
        with self._changed:
            if self._closed:
                raise WorkerDied(say.WORKERS_STOPPED)
            self._queue.append(task)
            self._changed.notify()
        return task.future

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Only a few calls are under way at a time, so memory stays flat."""
        waiting: deque[Future[T]] = deque()
        for arguments in calls:
            waiting.append(self.submit(function, *arguments))
            while len(waiting) > 8 * self._size or (waiting and waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def renew(self) -> None:
        """Ends the workers, which must be idle, and so frees what they have cached. Later calls start new ones."""
        with self._changed:
            old, self._workers = self._workers, {}
            # Only a crawl needs what the warm-up loads.
            self._warm_up = None
        for worker in old.values():
            worker.stop()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            for worker in self._workers.values():
                worker.kill()
        for thread in self._threads:
            thread.join()
        while self._queue:
            _settle(self._queue.popleft(), Reply(error=WorkerDied(say.WORKERS_STOPPED)))

    def _add_thread(self) -> None:
        self._threads.append(threading.Thread(target=self._serve, args=(len(self._threads),), daemon=True))
        self._threads[-1].start()

    def _serve(self, number: int) -> None:
        self._run(number, [])
        while tasks := self._take():
            started = time.monotonic()
            replies = self._run(number, [task.call for task in tasks])
            self._busy_seconds += time.monotonic() - started
            for task, reply in zip(tasks, replies, strict=True):
                _settle(task, reply)
        with self._changed:
            worker = self._workers.pop(number, None)
        if worker:
            worker.stop()

    def _take(self) -> list[_Task]:
        with self._changed:
            self._wait_for_tasks()
            if self._closed:
                return []
            tasks = [self._queue.popleft()]
            if self._queue and len(self._threads) < min(self._size, 1 + int(self._busy_seconds / _WORTH_ANOTHER)):
                self._add_thread()
            share = min(_MOST_AT_ONCE, len(self._queue) // len(self._threads) + 1)
            while len(tasks) < share and self._queue and tasks[0].call.timeout and self._queue[0].call.timeout:
                tasks.append(self._queue.popleft())
            return tasks

    def _wait_for_tasks(self) -> None:
        while not (self._queue or self._closed):
            self._changed.wait()
            if 0 < len(self._queue) < _WORTH_A_TRIP and self._queue[0].call.timeout:
                self._changed.release()
                time.sleep(_GATHERING)
                self._changed.acquire()

    def _worker(self, number: int) -> Worker:
        with self._changed:
            if self._closed:
                raise WorkerDied(say.WORKERS_STOPPED)
            if number in self._workers:
                return self._workers[number]
            worker = self._workers[number] = Worker()
        if self._warm_up:
            worker.run([Call(self._warm_up, ())])
        return worker

    def _run(self, number: int, calls: list[Call], second_try: bool = False) -> list[Reply]:
        try:
            return self._worker(number).run(calls)
        except WorkerDied as death:
            with self._changed:
                self._workers.pop(number, None)
            if second_try:
                return [Reply(error=death)]
            # One at a time, to tell the call that killed the worker from those that travelled with it.
            return [self._run(number, [call], second_try=True)[0] for call in calls]
        except Exception as error:
            return [Reply(error=error)] * len(calls)


def _settle(task: _Task, reply: Reply) -> None:
    if not task.future.set_running_or_notify_cancel():
        return
    if reply.error:
        task.future.set_exception(reply.error)
    else:
        task.future.set_result(reply.value)
