"""How much of a page Googlebot reads."""

from enum import StrEnum

HTML_LIMIT = 2 * 2**20
"""Google documents "2MB" of uncompressed data. This is the larger reading, so that no cut is claimed wrongly."""


class Unseen(StrEnum):
    """What can stand past that limit."""

    NOINDEX = "noindex"
    CANONICAL = "canonical"
    HREFLANG = "hreflang"
    TITLE = "title"
    TEXT = "text"
    LINKS = "links"
