"""What a check is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from dupcrawl.model.facts import Facts
from dupcrawl.model.options import Options
from dupcrawl.model.tables import Severity

BY_MATCH = None
"""In place of a severity: an error on a page that has a copy, a warning on one with only near matches."""


class Hit(NamedTuple):
    url: str
    detail: str
    related_url: str | None = None
    fix: str | None = None
    """Where this page calls for other advice than the check's own."""


Find = Callable[[Facts], Iterable[Hit]]


@dataclass(frozen=True)
class Check:
    code: str
    severity: Severity | None
    raised_on: str
    fix: str
    find: Find
    applies: Callable[[Options], bool]


@dataclass
class Topic:
    title: str
    checks: list[Check] = field(default_factory=list)

    def check(
        self, severity: Severity | None, raised_on: str, fix: str, applies: Callable[[Options], bool] = lambda _: True
    ) -> Callable[[Find], Find]:
        """Registers a function as a check. Its name is the code, and so is public."""

        def register(find: Find) -> Find:
            self.checks.append(Check(find.__name__, severity, raised_on, fix, find, applies))
            return find

        return register
