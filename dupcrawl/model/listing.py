"""What became of the sitemaps, and what is wrong with them."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

SITEMAP_NAMESPACES = {
    "": "http://www.sitemaps.org/schemas/sitemap/0.9",
    "xhtml": "http://www.w3.org/1999/xhtml",
    "image": "http://www.google.com/schemas/sitemap-image/1.1",
    "video": "http://www.google.com/schemas/sitemap-video/1.1",
    "news": "http://www.google.com/schemas/sitemap-news/0.9",
}
PROTOCOL_URLS = 50_000
PROTOCOL_BYTES = 50 * 2**20
NEWS_URLS = 1000
"""Google takes no more in one news sitemap."""
SINGLE_FIELDS = ("lastmod", "changefreq", "priority")
"""In the order of the schema."""


class SitemapState(IntEnum):
    PARTLY_READ = 0
    """Or not at all, though it was asked for."""
    READ = 1
    SKIPPED = 2
    """The spider's `sitemap_follow` or `sitemap_filter` left it out."""


class Fault(StrEnum):
    INVALID_URL = "invalid_url"
    UNREADABLE = "unreadable"
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    BLOCKED = "blocked_by_robots"
    NESTED = "nested_index"
    NOT_ASKED_FOR = "not_asked_for"
    """The site has this sitemap beside those that the audit was started on. That is no fault of the site's."""


class ListingFault(NamedTuple):
    code: str
    url: str
    related_url: str | None
    detail: str
