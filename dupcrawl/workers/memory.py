"""How a process of dupcrawl's treats its memory."""

import ctypes
import gc
import sys

from dupcrawl.model.work import Executor

_LARGE_SITE = 50_000
"""Pages. On a smaller site, new workers would cost more time than their memory is worth."""
_SMALL_SITE = 5000
"""Pages. Up to this size there is little to free, and the next stage would only take it back."""


def collect_garbage_rarely() -> None:
    """A page makes thousands of short-lived objects and hardly any cycles, so the default pace only wastes time."""
    # What the imports made is there to stay.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def make_room(workers: Executor, pages: int) -> None:
    """Between two stages. An idle worker holds 100 MB of imports and caches, which the next stage may need."""
    if pages > _LARGE_SITE:
        workers.renew()
    if pages > _SMALL_SITE:
        _release_free_memory()


def _release_free_memory() -> None:
    """glibc holds on to the room of freed arrays, and Python's small objects cannot use it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
