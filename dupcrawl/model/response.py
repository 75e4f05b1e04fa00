"""What a server answered for one URL: the facts that everything else is derived from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple


class Outcome(StrEnum):
    """What became of a URL. Only a PAGE is compared with others."""

    PAGE = "page"
    REDIRECT = "redirect"
    HTTP_ERROR = "http_error"
    FETCH_FAILED = "fetch_failed"
    BLOCKED = "blocked"
    FOREIGN = "foreign"
    NOT_HTML = "not_html"
    TOO_LARGE = "too_large"
    UNREADABLE = "unreadable"
    BOT_CHALLENGE = "bot_challenge"
    SOFT_404 = "soft_404"
    NEEDS_JAVASCRIPT = "needs_javascript"
    NO_CONTENT = "no_content"
    """The page itself without its content, as at a paywall or on an empty list. Its head and links count."""
    GATED = "gated"
    """A gate that replaces the whole page, so nothing is known of the page behind it."""
    STAND_IN = "stand_in"
    """A notice or a sudden 404 that many pages share. Only the analysis can tell, so it is never stored."""


KEPT_HEADERS = (
    "content-type",
    "location",
    "refresh",
    "link",
    "x-robots-tag",
    "etag",
    "last-modified",
    "cf-mitigated",
    "x-amzn-waf-action",
    "x-vercel-mitigated",
    "x-powered-by",
    "powered-by",
    "x-generator",
)
"""No other response header is stored: cookies and tokens have no place in an audit folder."""

Headers = Mapping[str, list[str]]

_VALIDATORS = ("etag", "last-modified")
# Notes on a rendering are stored among the headers. A server cannot send these: they are not in KEPT_HEADERS.
_NAVIGATED_TO = "dupcrawl-navigated-to"
_PROBLEM = "dupcrawl-render-problem"
_MISSED = "dupcrawl-missed"
_DISALLOWED = "dupcrawl-disallowed"


class Disallowed(NamedTuple):
    """The scripts and data of a page that robots.txt forbids Googlebot."""

    urls: tuple[str, ...]
    """The first few."""
    total: int
    any_loaded: bool
    alone_missing: bool
    """Whether the page lacked some of them, and no other of the site's scripts and data."""
    words_with: int = 0
    words_without: int = 0
    """Both are 0 unless the page was rendered both ways."""

    @classmethod
    def from_stored(cls, fields: Sequence[Any]) -> "Disallowed":
        return cls(tuple(fields[0]), *fields[1:])


class Rendering(NamedTuple):
    """What came of running a page in a browser."""

    document: bytes | None = None
    """None when the browser failed; empty when the page navigated away."""
    navigated_to: str | None = None
    problem: str = ""
    """Why there is no document, or why it may not be whole."""
    missed: str | None = None
    """A resource that did not load, with the reason."""
    disallowed: Disallowed | None = None


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int | None = None
    headers: Headers = field(default_factory=dict)
    body: bytes = b""
    size: int = 0
    """Of the whole body. Of a file that is not read, only the beginning is kept."""
    failure: Outcome | None = None
    """Why there is no body to read, with `detail` as the evidence."""
    detail: str = ""
    rendered: bytes | None = None
    """The document as a browser left it, in UTF-8."""

    def header(self, name: str) -> str:
        return next(iter(self.headers.get(name, ())), "")

    @property
    def is_cut(self) -> bool:
        return self.size > len(self.body)

    def after(self, rendering: Rendering) -> "Response":
        # The validators go, as a 304 would say nothing about what the scripts make of the page next time.
        headers = {name: values for name, values in self.headers.items() if name not in _VALIDATORS}
        notes = {_NAVIGATED_TO: rendering.navigated_to, _PROBLEM: rendering.problem, _MISSED: rendering.missed}
        if rendering.disallowed:
            notes[_DISALLOWED] = json.dumps(rendering.disallowed)
        headers |= {name: [note] for name, note in notes.items() if note}
        return replace(self, headers=headers, rendered=rendering.document)

    @property
    def rendering(self) -> Rendering | None:
        """None for a page that never went to a browser."""
        if self.rendered is None and _PROBLEM not in self.headers:
            return None
        navigated_to = self.header(_NAVIGATED_TO) or None
        rendering = Rendering(self.rendered, navigated_to, self.header(_PROBLEM), self.header(_MISSED) or None)
        if _DISALLOWED in self.headers:
            return rendering._replace(disallowed=Disallowed.from_stored(json.loads(self.header(_DISALLOWED))))
        return rendering
