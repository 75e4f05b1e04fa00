"""For each old page, the new pages that may succeed it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from dupcrawl import urls
from dupcrawl.migration.sides import NO_TEXT, Side, SidePage
from dupcrawl.model.work import Progress, batches
from dupcrawl.similarity.successors.profiles import Profile
from dupcrawl.similarity.successors.search import Likeness, Search

SAME_TEXT, _NO_LIKENESS = Likeness(1, 1, 1), Likeness(0, 0, 0)
_COPIES_TRIED = 30
_NAMESAKES_TRIED = 5
_KEPT = 6
_PAGES_AT_ONCE = 100
_FOR_THE_TITLE, _FOR_THE_HEADING, _FOR_THE_ADDRESS = 0.06, 0.06, 0.03
"""Together they outweigh no clear difference in the text."""
_LIKE_THE_HOME_PAGE = 0.8


class Candidate(NamedTuple):
    merit: float
    """The cosine, and what title, heading and URL add to break a tie."""
    page: int
    """Its place in the new side's pages."""
    likeness: Likeness
    has_same_name: bool
    """A title or heading that few pages have. One that the template gives to all says nothing."""


class Shortlists:
    def __init__(self, old: Side, new: Side, profiles: tuple[Sequence[Profile], Sequence[Profile]]) -> None:
        self._old, self._new, self._search = old, new, Search(*profiles)
        self._same_text = {text: new.hashes[key] for key, text in old.hashes.items() if key in new.hashes}
        self._with_text: defaultdict[int, list[int]] = defaultdict(list)
        self._named: defaultdict[str, list[int]] = defaultdict(list)
        for place, page in enumerate(new.pages):
            self._with_text[page.text].append(place)
            for name in _names(page):
                self._named[name].append(place)

    def of_all(self, progress: Progress) -> Iterator[list[Candidate]]:
        """The best first."""
        progress.stage("Pairing pages", len(self._old.pages))
        for pages in batches(self._old.pages, _PAGES_AT_ONCE):
            texts = [page.text for page in pages if page.text != NO_TEXT]
            likely = dict(zip(texts, self._search.likely(texts) if texts else (), strict=True))
            yield from (self._of(page, likely.get(page.text, ())) for page in pages)
            progress.advance(len(pages))

    def _of(self, page: SidePage, likely: Sequence[int]) -> list[Candidate]:
        others = self._new.pages
        named = (self._named.get(name, ()) for name in _names(page))
        namesakes = [place for places in named if len(places) <= _NAMESAKES_TRIED for place in places]
        likeness: dict[int, Likeness] = {}
        if page.text != NO_TEXT:
            also = [others[place].text for place in namesakes if others[place].text != NO_TEXT]
            likeness = self._search.scored(page.text, [*also, *likely])
            if page.text in self._same_text:
                likeness[self._same_text[page.text]] = SAME_TEXT
        best_texts = sorted(likeness, key=lambda text: -max(likeness[text].cosine, likeness[text].held))[: 2 * _KEPT]
        places = {*namesakes, *(place for text in best_texts for place in self._with_text[text][:_COPIES_TRIED])}
        found = [self._candidate(page, place, likeness.get(others[place].text, _NO_LIKENESS)) for place in places]
        found = [one for one in found if _may_succeed(page, others[one.page], one.likeness)]
        found.sort(key=lambda one: (-one.merit, not others[one.page].is_listed, len(others[one.page].url), one.page))
        # A long page that has taken it in may have a low cosine, and so may the page itself after a rewrite.
        holder = next((one for one in found[_KEPT:] if one.likeness.held > 0.8), None)
        return found[:_KEPT] + [one for one in found[_KEPT:] if one is holder or one.page in namesakes]

    def _candidate(self, page: SidePage, place: int, likeness: Likeness) -> Candidate:
        other = self._new.pages[place]
        title, heading = _agreement(page.title, other.title), _agreement(page.heading, other.heading)
        ours, theirs = page.address, other.address
        address = 1 if ours == theirs else _agreement(ours, theirs) / 2
        bonus = _FOR_THE_TITLE * title + _FOR_THE_HEADING * heading + _FOR_THE_ADDRESS * address
        shared = {*_labels(page)}.intersection(_labels(other)) if 1 in (title, heading) else ()
        has_same_name = any(len(self._named[name]) <= _NAMESAKES_TRIED for name in shared)
        return Candidate(likeness.cosine + bonus, place, likeness, has_same_name)


def _names(page: SidePage) -> list[str]:
    return [page.address, *_labels(page)]


def _labels(page: SidePage) -> list[str]:
    return [f"{kind} {name}" for kind, name in (("title", page.title), ("heading", page.heading)) if name]


def _agreement(ours: str, theirs: str) -> float:
    """Siblings' names differ by a letter, so only the very same name gets all."""
    if not ours or not theirs:
        return 0
    return 1 if ours == theirs else fuzz.ratio(ours, theirs) / 200


def _may_succeed(page: SidePage, other: SidePage, likeness: Likeness) -> bool:
    return urls.is_home(page.url) or not urls.is_home(other.url) or likeness.cosine >= _LIKE_THE_HOME_PAGE
