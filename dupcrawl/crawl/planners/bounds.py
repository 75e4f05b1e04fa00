"""The limits on following links, without which calendars and facets would never end."""

import re
from collections import Counter

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.messages import crawling as say
from dupcrawl.model.page import Purpose
from dupcrawl.store.frontier import State

_NUMBER = re.compile(r"\d+")
_MOST_REPEATS = 3


class LinkBounds:
    """Starts from what the store has queued or read, and counts the links that are added to that."""

    def __init__(self, run: Run) -> None:
        self._limits, self._most_pages = run.limits, run.options.max_pages
        self._pages = run.store.frontier.count(State.QUEUED, State.DONE) if self._most_pages else 0
        self._patterns = Counter(map(_pattern, run.store.frontier.requested_for(Purpose.LINK)))
        self._followed = self._patterns.total()

    def reached_by(self, url: str, depth: int) -> str | None:
        """The bound that forbids this link, in words."""
        limits = self._limits
        if self._most_pages is not None and self._pages >= self._most_pages:
            return say.MAX_PAGES_REACHED
        if depth > limits.link_depth:
            return say.too_deep(limits.link_depth)
        if self._followed >= limits.link_pages:
            return say.too_many_links(limits.link_pages)
        if self._patterns[_pattern(url)] >= limits.link_pattern_pages:
            return say.too_many_of_a_pattern(limits.link_pattern_pages)
        if max(Counter(filter(None, urls.split(url).path.split("/"))).values(), default=0) > _MOST_REPEATS:
            return say.folder_repeats(_MOST_REPEATS)
        return None

    def has_room_for(self, links: int) -> bool:
        fits_max_pages = self._most_pages is None or self._pages + links <= self._most_pages
        return fits_max_pages and self._followed + links <= self._limits.link_pages

    def add(self, url: str) -> None:
        self._patterns[_pattern(url)] += 1
        self._pages, self._followed = self._pages + 1, self._followed + 1


def holds_back_nofollow(run: Run) -> bool:
    """Edit, reply and login links would use up max_pages, and with a login they may act."""
    return run.options.max_pages is not None or run.record.is_logged_in


def _pattern(url: str) -> str:
    return _NUMBER.sub("#", url.partition("?")[0])
