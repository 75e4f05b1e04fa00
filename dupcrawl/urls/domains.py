"""The part of a host's name that its owner registered."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tldextract import ExtractResult


@lru_cache(1024)
def registered_domain(host: str) -> str:
    """shop.co.uk for blog.shop.co.uk. Under a suffix that is not public, the last two labels."""
    return _splitter()(host).top_domain_under_public_suffix or ".".join(host.split(".")[-2:])


@cache
def _splitter() -> "Callable[[str], ExtractResult]":
    # Few audits need it, and it is slow to import.
    from tldextract import TLDExtract

    # With these, it keeps to the list that it ships with: no request, and no file.
    return TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
