"""The limits of rendering that settings can change. docs/rendering.md says what happens past each."""

import math
from typing import NamedTuple, Self

from scrapy.settings import BaseSettings

from dupcrawl.model.errors import AuditError


class RenderLimits(NamedTuple):
    """Each is the setting DUPCRAWL_RENDER_ + its name in capitals."""

    timeout: float = 15.0
    quiet: float = 0.5
    pages: int = 4

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        return cls._make(
            _positive(settings, f"DUPCRAWL_RENDER_{name.upper()}", default)
            for name, default in cls._field_defaults.items()
        )


def _positive(settings: BaseSettings, name: str, default: float) -> float:
    try:
        if 0 < (value := type(default)(settings.get(name, default))) < math.inf:
            return value
    except ValueError:
        pass
    kind = "a whole number" if isinstance(default, int) else "seconds"
    raise AuditError(f"Bad value for {name}={settings[name]}: use {kind} above 0.")
