"""The findings that a user has accepted."""

from collections.abc import Sequence
from typing import NamedTuple


class BaselineRow(NamedTuple):
    ids: Sequence[str]
    """As it is written, and as the row's code and URL give it, so that the row still counts if one was mangled."""
    related_url: str | None = None
    severity: str | None = None
    """The worst at which the finding is accepted. Without it, any."""
    code: str | None = None
    url: str | None = None


Baseline = Sequence[BaselineRow]
