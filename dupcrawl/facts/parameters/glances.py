"""The little of a stored page that it takes to tell a view from a page with content of its own."""

import re
from functools import lru_cache
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.text import unpack_keys
from dupcrawl.store.store import Store
from dupcrawl.urls.actions import is_withheld
from dupcrawl.urls.facets import Faceted, faceted, turns_the_page
from dupcrawl.urls.queries import picks_a_page, shapes_a_view

_ECHOES_A_URL = re.compile(r"[/?]|%2F|%3F")


class Glance(NamedTuple):
    page: Page
    blocks: tuple[int, ...]
    words: frozenset[str]
    links: list[str]
    items: frozenset[Faceted]
    """The other pages that it links to, without what they only carry over from its own URL."""


def glance_at(store: Store, page_id: PageId) -> Glance:
    """The page must be committed."""
    page = store.pages.get(page_id)
    if not (page.is_real or page.is_an_empty_list):
        return Glance(page, (), frozenset(), [], frozenset())
    with store.texts:
        blocks = store.texts.blocks(page_id)
    own, host = faceted(page.url), urls.host_key(page.url)
    links = [link for link in store.pages.links_of(page_id) if urls.host_key(link) == host]
    items = frozenset(filter(None, (_item(link, own) for link in links)))
    return Glance(page, tuple(unpack_keys(blocks.keys)), frozenset(blocks.words.split()), links, items)


def _item(link: str, own: Faceted) -> Faceted | None:
    target = _target(link)
    if target is None or (not target.facets and target.base != own.base):
        return target
    facets = [facet for facet in target.facets if not turns_the_page(facet)]
    named = frozenset(facet for facet in facets if picks_a_page(facet[0]))
    if target.base == own.base:
        # Links to the list itself are its controls, unless one script serves every page of the site.
        return None if named <= own.facets else Faceted(target.base, named)
    carried = own.names
    others = (
        (name, value)
        for name, value in facets
        if name not in carried and not shapes_a_view(name) and not _ECHOES_A_URL.search(value)
    )
    return Faceted(target.base, named.union(others))


@lru_cache(4096)
def _target(link: str) -> Faceted | None:
    return None if is_withheld(link, is_logged_in=False) else faceted(link)
