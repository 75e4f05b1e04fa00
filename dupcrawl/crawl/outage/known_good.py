"""URLs that have worked in this run. To ask for one again tells whether its host is still up."""

import math
from collections.abc import Collection
from typing import NamedTuple

from dupcrawl.audit.run import Run
from dupcrawl.crawl.http.fetcher import Fetcher, FileAnswer
from dupcrawl.crawl.http.revalidation import conditions
from dupcrawl.crawl.outage.holding import Held
from dupcrawl.crawl.outage.symptoms import Health, Symptom, symptom_of, unchanged
from dupcrawl.crawl.reading import read_in_worker
from dupcrawl.messages import crawling as say
from dupcrawl.model.response import Headers, Outcome

_OF_EACH_KIND = 3
_CLEARLY_QUICKER = 2
_SHOWS_A_PAGE = (Outcome.PAGE, Outcome.NEEDS_JAVASCRIPT)


class KnownGood(NamedTuple):
    url: str
    symptom: Symptom
    validators: Headers | None = None
    """These belong to a page that the site confirmed with a 304, and can so confirm again."""

    @classmethod
    def of(cls, held: Held) -> "KnownGood":
        return cls(
            held.item.url, held.symptom, held.item.pending.stored_headers if held.symptom.status == 304 else None
        )


class KnownGoodUrls:
    """Of one origin. Any one that works shows that it is up, as the others may be in a section that has broken."""

    def __init__(self, run: Run, fetcher: Fetcher, origin: str) -> None:
        self._run, self._fetcher, self._origin = run, fetcher, origin
        self._full: list[KnownGood] = []
        self._slight: list[KnownGood] = []
        self._seconds: dict[str, float] = {}
        self._turned_into: set[Symptom] = set()
        """What these URLs have shown in place of their page since one last worked."""
        self.evidence = ""
        """What the last one answered that no longer works."""

    def __len__(self) -> int:
        return len(self.pages) or int(self._origin in self._fetcher.smallest_files)

    @property
    def has_a_full_page(self) -> bool:
        return bool(self._full)

    def add(self, known: KnownGood, seconds: float = math.inf) -> None:
        """The one to ask first is a quick one. The oldest and the newest are kept beside it."""
        kept = self._full if known.symptom.health is Health.FULL else self._slight
        if known.symptom.outcome in _SHOWS_A_PAGE and all(one.symptom != known.symptom for one in kept):
            self._seconds[known.url] = seconds
            is_quicker = bool(kept) and seconds * _CLEARLY_QUICKER < self._seconds.get(kept[0].url, math.inf)
            if is_quicker and len(kept) > 1:
                kept.append(kept.pop(0))
            kept.insert(0 if is_quicker else len(kept), known)
            if len(kept) > _OF_EACH_KIND:
                self._seconds.pop(kept.pop(2).url, None)

    async def ask(self, turn: int, suspect: Collection[Symptom], timeout: float | None = None) -> bool:
        """Whether the one whose turn it is works. `suspect` is what the site may be showing for every URL."""
        # A short page may itself be the notice of an outage. A sitemap is not, but may outlive the application.
        if not self._full and not await self._file_works(timeout):
            return False
        if not self.pages:
            return True
        known = self.pages[turn % len(self.pages)]
        symptom = await self.ask_again(known, timeout)
        if symptom not in self._turned_into and _still_works(known, symptom, suspect):
            self._turned_into.clear()
            self.pages.sort(key=lambda other: other is not known)
            return True
        if symptom != known.symptom:
            self._turned_into.add(symptom)
        self.evidence = say.stopped_working(known.url, symptom.describe())
        return False

    async def ask_again(self, known: KnownGood, timeout: float | None = None) -> Symptom:
        response = await self._fetcher.check_page(known.url, conditions(known.validators), timeout)
        if response.status == 304:
            return unchanged(known.url)
        return symptom_of(response, await read_in_worker(response, self._run))

    @property
    def pages(self) -> list[KnownGood]:
        return self._full or self._slight

    async def _file_works(self, timeout: float | None) -> bool:
        file = self._fetcher.smallest_files.get(self._origin)
        if file is None:
            return True
        symptom = await self._fetcher.check_file(file.url, timeout)
        if symptom is not FileAnswer.FILE:
            self.evidence = say.stopped_working(file.url, symptom.value)
        return symptom is FileAnswer.FILE


def _still_works(known: KnownGood, symptom: Symptom, suspect: Collection[Symptom]) -> bool:
    """A page may change with every request, and so need only be as healthy as it was."""
    if symptom == known.symptom:
        return True
    if symptom in suspect or symptom.health is Health.BAD or symptom.outcome not in _SHOWS_A_PAGE:
        return False
    if symptom.health is Health.FULL:
        return True
    was = known.symptom
    # Of a page that was only confirmed, the symptom is not known.
    return was.status == 304 or (symptom.mark == was.mark.partition("\n")[0] and symptom.size * 2 >= was.size)
