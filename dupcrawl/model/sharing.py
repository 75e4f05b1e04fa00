"""Saves memory where many rows say the same."""

from functools import lru_cache
from typing import Any


@lru_cache(1000)
def shared(value: Any) -> Any:
    """Returns one object for equal values, as a million findings have only a few fixes, reasons and causes."""
    return value
