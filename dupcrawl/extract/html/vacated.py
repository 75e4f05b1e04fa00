"""Recognises a page that answers 200 with its content gone: an expired job or listing, or a list without items.

One that still shows its description has text of its own, and stays a page.
"""

import re
from itertools import islice, takewhile

from dupcrawl.extract.html.expiry import moment
from dupcrawl.extract.html.maintenance import says_it_is_down
from dupcrawl.extract.html.non_text import non_text_of
from dupcrawl.extract.html.page_kind import as_list
from dupcrawl.extract.html.short_page import ShortPage, Sign, quoted, text_of, words_in
from dupcrawl.messages import stand_ins as say
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.signals import Signals
from dupcrawl.model.stand_ins import StandIn
from dupcrawl.model.words import count_words, normalised_words
from dupcrawl.urls.kinds import CATEGORY, SEARCH
from dupcrawl.urls.queries import without_view

_MOST_OTHER_WORDS = 30
_MOST_LINKED_WORDS = 6
_MOST_WORDS_BEFORE = 15
_LEAST_TILES, _MOST_TILES_TRIED = 3, 50
_EXPIRED = re.compile(r"(?<![a-z])(?:expired|(?:job|position|listing)[-_](?:filled|closed))(?![a-z])")
_NO_ITEMS = re.compile(
    r"no[-_]products|collection--empty|(?:category|collection|products?)[-_]+empty|empty[-_](?:category|collection)"
    r"|message info empty|no-results not-found|page-content page-not-found|view-empty"
)
_HIGHLIGHTED = re.compile(r"(?<![a-z])(?:notice|alert|warning|job-manager-info)(?![a-z])")


def vacated(page: ShortPage, declared: Signals) -> Sign | None:
    if page.words - _linked_words(page) > _MOST_OTHER_WORDS * 2 or declared.kind is PageKind.UTILITY:
        return None
    notice = page.notices.get(StandIn.EXPIRED) or _shown_in(page, _EXPIRED)
    if notice and declared.kind is not PageKind.LIST and _replaces_the_text(page, notice):
        return Sign(StandIn.EXPIRED, say.has_expired(quoted(notice)))
    notice = page.notices.get(StandIn.EMPTY_LIST) or _shown_in(page, _NO_ITEMS)
    if notice:
        is_empty = _other_words(page, notice) <= _MOST_OTHER_WORDS and not _shows_subcategories(page)
        is_a_list = declared.kind in LISTS or CATEGORY.search(page.response.url) or _replaces_the_text(page, notice)
        is_a_category = is_a_list and _is_plain(page.response.url, declared)
        return Sign(StandIn.EMPTY_LIST, say.has_no_items(quoted(notice))) if is_empty and is_a_category else None
    notice = _shown_in(page, _HIGHLIGHTED)
    is_all = notice and words_in(notice) <= _MOST_OTHER_WORDS and not page.words_beside(notice)
    if notice and is_all and non_text_of(page.main.container) is None:
        return None if says_it_is_down(page.head.title, notice) else Sign(StandIn.NOTICE)
    return None


def closing_date(page: ShortPage) -> str | None:
    """The validThrough of a job or an offer whose page has next to no text."""
    if b"validThrough" not in page.response.body or _other_words(page, "") > _MOST_OTHER_WORDS:
        return None
    offers = [thing for thing in page.things if {"JobPosting", "Offer"} & set(map(str, as_list(thing.get("@type"))))]
    written = offers[0].get("validThrough") if len(offers) == 1 else None
    return moment(written) if isinstance(written, str) else None


def _replaces_the_text(page: ShortPage, notice: str) -> bool:
    """After a description, "Applications are closed" or "No posts yet" is one more fact about the page's subject."""
    known, heading = normalised_words(notice), normalised_words(page.head.heading)
    lines = (line for line in page.blocks.words.split("\n") if line != heading)
    before = sum(map(count_words, takewhile(lambda line: line not in known, lines)))
    is_first = before - _linked_words(page) <= _MOST_WORDS_BEFORE
    return is_first and _other_words(page, notice) <= _MOST_OTHER_WORDS


def _shows_subcategories(page: ShortPage) -> bool:
    tiles = (link for link in page.main.container.iter("a") if link.find(".//img") is not None)
    own = (link for link in islice(tiles, _MOST_TILES_TRIED) if page.is_in_the_content(link))
    return _linked_words(page) > _MOST_LINKED_WORDS or len({link.get("href") for link in own}) >= _LEAST_TILES


def _shown_in(page: ShortPage, name: re.Pattern[str]) -> str | None:
    """The text of such an element, if it is in the main text and is not a link, as another listing's card is."""
    for element in page.named(name):
        text = text_of(element)
        is_a_card = any(one.tag in ("a", "li", "tr") for one in page.up_from(element))
        if text and not is_a_card and page.words_beside(text) < page.words_beside(""):
            return text
    return None


def _linked_words(page: ShortPage) -> int:
    return round(page.words * page.main.link_share)


def _other_words(page: ShortPage, notice: str) -> int:
    """Links to similar listings are not the page's own text."""
    return page.words_beside(notice) - _linked_words(page)


def _is_plain(url: str, declared: Signals) -> bool:
    """A search or a filter without results is a view of a list, which is another fault."""
    is_a_search = declared.is_search or SEARCH.search(url) or "/search" in url.lower()
    return without_view(url) == url and not is_a_search and declared.canonical in (None, url)
