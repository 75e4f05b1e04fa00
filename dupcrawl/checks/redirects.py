"""Suggests redirects, only where one would lose nothing."""

import re
from collections.abc import Iterator

from dupcrawl.checks.cause_paths import are_local_versions
from dupcrawl.model import urls
from dupcrawl.model.facts import Facts
from dupcrawl.model.page import Page

_OTHER_VIEW = re.compile(r"(?:^|[/_.-])(?:print|printable|amp|embed)(?:[/_.-]|$)", re.IGNORECASE)
_MOVING_TARGET = re.compile(r"/(?:latest|current|stable)/", re.IGNORECASE)
"""It equals one version today, and another tomorrow."""


def suggested_redirects(facts: Facts) -> Iterator[tuple[str, str]]:
    for cluster in facts.clusters:
        keeper = cluster.keeper
        for page in cluster.members[1:] if keeper.indexable else ():
            if is_same_page(facts, page, keeper) and not _has_a_purpose(facts, page, keeper):
                yield page.url, keeper.url


def is_same_page(facts: Facts, page: Page, other: Page) -> bool:
    """Whether a visitor who asked for one would lose nothing by getting the other."""
    if page.html_hash == other.html_hash and not page.rendered:
        return True
    # A heading outside the main text may be all that tells two episodes or two shops apart.
    ours, theirs = page.signals, other.signals
    if ours.heading != theirs.heading and ours.title != theirs.title and page.canonicalised_to != other.url:
        return False
    # Two photo pages with one short caption have the same text, and are not the same page.
    return page.content_hash == other.content_hash and page.words >= max(1, facts.options.min_words)


def _has_a_purpose(facts: Facts, page: Page, keeper: Page) -> bool:
    relations = facts.relations
    ours, theirs = urls.split(page.url), urls.split(keeper.url)
    is_same_address = urls.variant_key(page.url) == urls.variant_key(keeper.url)
    return bool(
        # A sort order, a filter or a campaign tag stops working when it is redirected away.
        (is_same_address and ours.query != theirs.query)
        or (_OTHER_VIEW.search(f"{ours.path}/{theirs.path}") and not is_same_address)
        or (_MOVING_TARGET.search(ours.path) and not _MOVING_TARGET.search(theirs.path))
        or (urls.is_home(page.url) and not is_same_address)
        or (ours.scheme, theirs.scheme) == ("https", "http")
        or page.signals.noindex
        or page.canonicalised_to not in (None, keeper.url)
        or relations.is_named_by_hreflang(page.url)
        or (are_local_versions(page.url, keeper.url) and page.canonicalised_to != keeper.url)
        or relations.in_one_list(page.url, keeper.url)
    )
