"""Phrases about a page's indexability and its duplicates, which several checks use after a subject."""

from dupcrawl.messages.phrases import percent

NOT_IN_SITEMAP = "not in the sitemap"
NOT_IN_A_READABLE_SITEMAP = "not in any sitemap that could be read"
IS_A_SOFT_404 = "is a soft 404"
IS_BLOCKED = "is blocked for Googlebot by robots.txt"


def same_file(other: str) -> str:
    return f"is the same file as {other}"


def same_html(other: str) -> str:
    return f"has the same HTML as {other}"


def same_text(other: str) -> str:
    return f"has the same main text as {other}"


def shares_runs(share: float, other: str) -> str:
    return f"shares {percent(share)} of its five-word sequences with {other}"


def similar(share: float, other: str) -> str:
    return f"is {percent(share)} similar to {other}"


def redirects_to(target: str | None) -> str:
    return f"redirects to {target}"


def returns_status(status: int | None) -> str:
    return f"returns HTTP {status}"


def is_noindex(source: str) -> str:
    return f"is set to noindex by {source}"


def is_canonicalised(target: str) -> str:
    return f"is canonicalised to {target}"
