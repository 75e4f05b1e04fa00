"""The limits that settings can change. docs/crawling.md says what happens past each."""

from typing import NamedTuple


class Limits(NamedTuple):
    """Each is the setting DUPCRAWL_ + its name in capitals."""

    sitemap_maxsize: int = 250 * 2**20
    sitemap_depth: int = 10
    max_redirects: int = 10
    read_timeout: float = 60.0
    max_retry_after: float = 120.0
    link_depth: int = 30
    link_pattern_pages: int = 1000
    link_pages: int = 100_000
    workers: int = 0
    """0 means one for each core, up to four."""
