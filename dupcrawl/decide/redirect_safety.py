"""Whether a redirect would lose anything."""

import re

from dupcrawl import urls
from dupcrawl.decide.local_versions import are_local_versions
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds, is_other_view
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.page import Page
from dupcrawl.urls.queries import session_ids

_MOVING_TARGET = re.compile(r"/(?:latest|current|stable)/", re.IGNORECASE)
"""It equals one version today, and another tomorrow."""
_THERE_FOR_A_REASON = (*LISTS, PageKind.VERSION, PageKind.MOBILE, PageKind.UTILITY, PageKind.ATTACHMENT, PageKind.FILE)


def is_same_page(page: Page, other: Page, min_words: int) -> bool:
    """Whether a visitor who asked for one would lose nothing by getting the other."""
    if page.html_hash == other.html_hash and not page.rendered:
        return True
    # These may be all that tells two episodes or two colours apart. A heading alone also changes with the theme.
    ours, theirs = page.signals, other.signals
    if ours.heading_key != theirs.heading_key and ours.title != theirs.title:
        return False
    # Two photo pages with one short caption have the same text, and are not the same page.
    return page.content_hash == other.content_hash and page.words >= max(1, min_words)


def has_a_purpose(page: Page, keeper: Page, site: Site) -> bool:
    """Whether something would stop working if the page were redirected to the keeper."""
    declarations, kinds = site.get(Declarations), site.get(Kinds)
    ours, theirs = urls.split(page.url), urls.split(keeper.url)
    is_same_address = urls.variant_key(page.url) == urls.variant_key(keeper.url)
    is_special = any(kinds[one.id] in _THERE_FOR_A_REASON or is_other_view(one.url) for one in (page, keeper))
    return bool(
        # A sort order, a filter or a campaign tag stops working when it is redirected away.
        (is_same_address and ours.query != theirs.query)
        or (is_special and not is_same_address)
        or kinds[page.id] is PageKind.UTILITY
        or session_ids(page.url)
        or (_MOVING_TARGET.search(ours.path) and not _MOVING_TARGET.search(theirs.path))
        or ((urls.is_home(page.url) or _is_the_way_in_to(page, keeper)) and not is_same_address)
        or (ours.scheme, theirs.scheme) == ("https", "http")
        or page.signals.noindex
        or page.canonicalised_to not in (None, keeper.url)
        or declarations.is_named_by_hreflang(page.url)
        or are_local_versions(page, keeper)
        or (declarations.share_a_list(page.url, keeper.url) and not is_same_address)
    )


def _is_the_way_in_to(page: Page, keeper: Page) -> bool:
    """A book's front page may show its first chapter, and another one next year."""
    folder = urls.without_index_file(urls.split(page.url).path)
    return folder.endswith("/") and urls.split(keeper.url).path.startswith(folder)
