"""One worker process: both ends of its pipe."""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple

from dupcrawl.messages import reading as say
from dupcrawl.model.work import Steps
from dupcrawl.workers.memory import collect_garbage_rarely

# Not multiprocessing: its spawned children import the parent's main module, and with it all of Scrapy.
_BOOTSTRAP = f"import json, sys; sys.path[:] = json.loads(sys.argv[1]); from {__name__} import serve; serve()"
# Without the last two, glibc hands memory back after each page and takes it again for the next.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_TOP_PAD_": "8000000", "MALLOC_MMAP_THRESHOLD_": "4000000"}
_WATCH_SECONDS = 0.2
_TIMED_OUT = 75
_OUT_OF_MEMORY = 76
_DEATHS = {_TIMED_OUT: say.TOOK_TOO_LONG, _OUT_OF_MEMORY: say.TOOK_TOO_MUCH_MEMORY}


class Call(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    timeout: float | None = None
    """In seconds of processor time, so that a busy or sleeping machine fails no call."""
    memory: int | None = None
    """The bytes by which the worker may have grown. If an earlier call used them, the pool tries a new worker."""


class Reply(NamedTuple):
    value: Any = None
    error: BaseException | None = None


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP, json.dumps(list(map(str, sys.path))), str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ENVIRONMENT | dict(os.environ),
            # Ctrl-C is for the parent, which still needs its workers to finish in good order.
            start_new_session=True,
        )

    def run(self, calls: Sequence[Call]) -> list[Reply]:
        assert self._process.stdin and self._process.stdout
        request = pickle.dumps(calls, pickle.HIGHEST_PROTOCOL)
        try:
            self._process.stdin.write(request)
            self._process.stdin.flush()
            replies: list[Reply] = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            code = self._process.returncode
            raise WorkerDied(_DEATHS.get(code, say.worker_died(code))) from None
        return replies

    def kill(self) -> None:
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with contextlib.suppress(OSError):
                assert pipe
                pipe.close()


class _Watchdog(threading.Thread):
    """Ends the worker when its parent is gone, or when a call is past a limit."""

    deadline: float | None = None
    most_memory: int | None = None

    def run(self) -> None:
        at_start = _peak_memory()
        while os.getppid() == int(sys.argv[2]) or os.name == "nt":
            deadline, most_memory = self.deadline, self.most_memory
            if deadline and time.process_time() > deadline:
                os._exit(_TIMED_OUT)
            if most_memory and _peak_memory() - at_start > most_memory:
                os._exit(_OUT_OF_MEMORY)
            time.sleep(_WATCH_SECONDS)
        os._exit(0)


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    if sys.platform == "linux":
        # There, getrusage counts the peak of the process that started this one.
        with open("/proc/self/status", "rb") as status:
            return 1024 * int(status.read().partition(b"VmHWM:")[2].split()[0])
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def serve() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    collect_garbage_rarely()
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    watchdog = _Watchdog(daemon=True)
    watchdog.start()
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            pipe.write(pickle.dumps(_replies(pickle.load(sys.stdin.buffer), watchdog), -1))
            pipe.flush()
    os._exit(0)


def _replies(calls: Sequence[Call], watchdog: _Watchdog) -> list[Reply]:
    """The calls take their steps in turns. One step for many pages finds its code and tables in the cache."""
    replies = [Reply()] * len(calls)
    turns = deque((place, _reply(call), 0.0) for place, call in enumerate(calls))
    while turns:
        place, steps, spent = turns.popleft()
        call, began = calls[place], time.process_time() - spent
        watchdog.deadline, watchdog.most_memory = call.timeout and began + call.timeout, call.memory
        try:
            next(steps)
            turns.append((place, steps, time.process_time() - began))
        except StopIteration as end:
            replies[place] = end.value
    watchdog.deadline = watchdog.most_memory = None
    return replies


def _reply(call: Call) -> Steps[Reply]:
    try:
        value = call.function(*call.arguments)
        return Reply((yield from value) if isinstance(value, Generator) else value)
    except Exception as error:
        error.add_note(traceback.format_exc())
        try:
            return Reply(error=pickle.loads(pickle.dumps(error)))
        except Exception:
            return Reply(error=RuntimeError(f"{type(error).__name__}: {error}"))
