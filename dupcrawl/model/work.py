"""How long-running analysis spreads its work and reports on it, without knowing by what means."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from dupcrawl.model.text import TextSource

T = TypeVar("T")
Steps = Generator[None, None, T]
"""A task for a worker that pauses between its steps, and returns its result at the end."""

_STEPS_AT_ONCE = 100
_SECONDS_BETWEEN_LOOKS = 0.5


class Progress(Protocol):
    def stage(self, name: str, total: int | None = None) -> None: ...

    def advance(self, steps: int = 1) -> None: ...


class Executor(Protocol):
    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Starts one call, for a caller that has other work in the meantime."""

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The result of `function(*arguments)` for each call, in order."""

    def renew(self) -> None:
        """Frees what the calls so far have cached. None of them may be under way."""


class Tools(NamedTuple):
    texts: TextSource
    executor: Executor
    progress: Progress


class _NoProgress:
    def stage(self, name: str, total: int | None = None) -> None:
        pass

    def advance(self, steps: int = 1) -> None:
        pass


NO_PROGRESS = _NoProgress()


class Within(NamedTuple):
    """The stages of a larger step."""

    step: str
    progress: Progress

    def stage(self, name: str, total: int | None = None) -> None:
        self.progress.stage(f"{self.step}: {name[0].lower()}{name[1:]}", total)

    def advance(self, steps: int = 1) -> None:
        self.progress.advance(steps)


class InProcess:
    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        done = Future[T]()
        done.set_result(function(*arguments))
        return done

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        return (function(*arguments) for arguments in calls)

    def renew(self) -> None:
        pass


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def tracked(progress: Progress, stage: str, items: Iterable[T], total: int) -> Iterator[T]:
    """Shows the going through of `items` as a stage."""
    progress.stage(stage, total)
    for batch in batches(items, _STEPS_AT_ONCE):
        yield from batch
        progress.advance(len(batch))


@contextmanager
def watched(progress: Progress, stage: str, total: int, done: Callable[[], int]) -> Iterator[None]:
    """A stage for one long call that cannot tell its steps. A thread asks `done` for them."""
    is_over = threading.Event()

    def watch() -> None:
        shown, is_last = 0, False
        while not is_last:
            is_last = is_over.wait(_SECONDS_BETWEEN_LOOKS)
            steps = max(0, min(total, done()) - shown)
            progress.advance(steps)
            shown += steps

    progress.stage(stage, total)
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()
