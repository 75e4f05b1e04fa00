"""Chromium runs in its sandbox unless the sandbox itself keeps it from starting."""

import os
import re
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

from dupcrawl.messages import rendering as say
from dupcrawl.model.history import RunRecord

T = TypeVar("T")

# Playwright reports every failed start with one class of error, followed by its own words or Chromium's.
_SANDBOX_FAILED = re.compile(
    r"Chromium sandboxing failed|No usable sandbox|Failed to move to new namespace|FATAL:\S*(?:sandbox|credentials\.cc)"
)


class Sandbox:
    def __init__(self, record: RunRecord) -> None:
        self._record = record
        self._obstacle = say.AS_ROOT if sys.platform != "win32" and os.geteuid() == 0 else None

    async def start(self, launch: Callable[[bool], Awaitable[T]]) -> T:
        """`launch` is told whether to use the sandbox."""
        if self._obstacle is None:
            try:
                return await launch(True)
            except Exception as error:
                if not _SANDBOX_FAILED.search(str(error)):
                    raise
                self._obstacle = say.NOT_ALLOWED
        browser = await launch(False)
        self._record.note(say.without_sandbox(self._obstacle))
        return browser
