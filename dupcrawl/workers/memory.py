"""How a process of dupcrawl's treats its memory."""

import ctypes
import gc
import sys


def collect_garbage_rarely() -> None:
    """A page makes thousands of short-lived objects and hardly any cycles, so the default pace only wastes time."""
    # What the imports made is there to stay.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def release_free_memory() -> None:
    """glibc holds on to the room of freed arrays, and Python's small objects cannot use it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
