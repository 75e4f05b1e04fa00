"""What a server answered for one URL: the facts that everything else is derived from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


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
)
"""No other response header is stored: cookies and tokens have no place in an audit folder."""

Headers = Mapping[str, list[str]]


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int | None = None
    headers: Headers = field(default_factory=dict)
    body: bytes = b""
    size: int = 0
    """Of the whole body. Of a file that is not HTML, only the beginning is kept."""
    failure: Outcome | None = None
    """Why there is no body to read, with `detail` as the evidence."""
    detail: str = ""
    rendered: bytes | None = None
    """The document as a browser left it, in UTF-8."""

    def header(self, name: str) -> str:
        return next(iter(self.headers.get(name, ())), "")
