"""What a user's own check is, and what it is given. All of this is public."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import dedent
from typing import Literal, NamedTuple, overload

from dupcrawl.model.rule_text import RuleText

ENTRY_POINTS = "dupcrawl.checks"


@dataclass(frozen=True, kw_only=True)
class CheckedPage:
    """A page that answered with its content. The fields mean what the columns of pages.csv do."""

    url: str
    indexable: bool
    in_sitemap: bool
    canonical: str | None
    title: str | None
    description: str | None
    heading: str | None
    words: int
    kind: str | None
    keeper: str | None
    _read_text: Callable[[], str] = field(repr=False)
    _read_html: Callable[[], str] = field(repr=False)

    @cached_property
    def text(self) -> str:
        """The main text, a block a line."""
        return self._read_text()

    @cached_property
    def html(self) -> str:
        """The whole document, after rendering if it was rendered. Empty for a PDF."""
        return self._read_html()


CheckFunction = Callable[[CheckedPage], str | Iterable[str] | None]


class OwnCheck(NamedTuple):
    function: CheckFunction
    severity: str
    fix: str | None
    text: RuleText

    def __call__(self, page: CheckedPage) -> str | Iterable[str] | None:
        return self.function(page)


@overload
def check(function: CheckFunction, /) -> OwnCheck: ...


@overload
def check(
    *,
    severity: Literal["error", "warning", "notice"] = "warning",
    fix: str | None = None,
    why: str = "",
    before: str = "",
    after: str = "",
    docs_url: str = "",
) -> Callable[[CheckFunction], OwnCheck]: ...


def check(
    function: CheckFunction | None = None,
    /,
    *,
    severity: str = "warning",
    fix: str | None = None,
    why: str = "",
    before: str = "",
    after: str = "",
    docs_url: str = "",
) -> OwnCheck | Callable[[CheckFunction], OwnCheck]:
    """Declares a check. The function's name is its code, and the first line of its docstring the cause.

    It is called with each page, and returns or yields the evidence as text, or nothing if the page is fine.
    `why`, the example in `before` and `after`, and `docs_url` explain the check to those who read its findings.
    """
    if severity not in ("error", "warning", "notice"):
        raise ValueError(f"severity should be error, warning or notice, not {severity}")
    if docs_url and not docs_url.startswith(("https://", "http://")):
        raise ValueError(f"docs_url should begin with https:// or http://, not be {docs_url}")
    before, after = (dedent(example).strip() for example in (before, after))
    text = RuleText(why=" ".join(why.split()), before=before, after=after, docs_url=docs_url)

    def declare(function: CheckFunction) -> OwnCheck:
        return OwnCheck(function, severity, fix, text)

    return declare(function) if function else declare
