"""Makes the row of an old URL from its own text, bytes or address, whatever it led to."""

from collections.abc import Iterator, Mapping

from dupcrawl import urls
from dupcrawl.messages import migration as say
from dupcrawl.migration.candidates import Candidate
from dupcrawl.migration.files import Files
from dupcrawl.migration.launch import Relaunch
from dupcrawl.migration.old_urls import OldUrl, Tie, is_a_view
from dupcrawl.migration.pairing import Pairing, pair_pages
from dupcrawl.migration.sides import Side, is_served
from dupcrawl.model.moves import REVIEW, SURE, Fate, PlannedMove, Was
from dupcrawl.model.work import Executor, Progress

_RUNNERS_UP = 3


class Successors:
    def __init__(self, launch: Relaunch, known: Mapping[str, OldUrl], executor: Executor, progress: Progress) -> None:
        self._launch, self._files = launch, Files(launch)
        self._by_text = {row.old_url: row for row in self._paired(known, executor, progress)}
        self._taken = {row.new_url for row in self._by_text.values() if row.confidence == SURE or row.score}

    def is_taken_by_another(self, url: str) -> bool:
        """Whether the old URL now shows the successor of another old page."""
        address, own = self._launch.on_the_new_site(url), self._by_text.get(url)
        return address in self._taken and not (own and own.new_url == address)

    def row_of(self, url: str, was: Was) -> PlannedMove:
        row = self._by_text.get(url)
        if row is None or row.new_url is None or (was is Was.FILE and row.confidence == REVIEW):
            row = self._by_address(url, was, row) or self._as_a_file(url, was, row) or row or self._unpaired(url)
        row.was = was
        return row

    def _paired(self, known: Mapping[str, OldUrl], executor: Executor, progress: Progress) -> Iterator[PlannedMove]:
        """Pages outside the index have a round of their own, so that they take no indexable page's successor."""
        old, new = self._launch.old, self._launch.new
        indexable = old.of_pages(page.id for page in old.pages if known[page.url].lead is None)
        yield from self._rows(indexable, new, pair_pages(indexable, new, executor, progress))
        others = old.of_pages(
            page.id
            for page in old.hidden_pages()
            if page.url in known and known[page.url].tie in (None, Tie.WRONG_CANONICAL)
        )
        if others.pages:
            hidden = (page.id for page in new.hidden_pages() if not page.canonicalised_to)
            any_page = new.of_pages((*(page.id for page in new.pages), *hidden))
            yield from self._rows(others, any_page, pair_pages(others, any_page, executor, progress))

    def _rows(self, old: Side, new: Side, pairings: list[Pairing]) -> Iterator[PlannedMove]:
        for page, (successor, is_merged, doubt, others) in zip(old.pages, pairings, strict=True):
            row = row_to(page.url, successor and self._launch.public(new.pages[successor.page].url), doubt)
            if doubt:
                runners_up = (self._launch.public(new.pages[one.page].url) for one in others[:_RUNNERS_UP])
                row.runners_up = " ".join(runners_up) or None
                row.runner_scores = tuple(_score(one, is_merged) for one in others[:_RUNNERS_UP])
            if successor:
                row.score = _score(successor, is_merged)
                row.outcome = Fate.MERGED if is_merged and row.outcome == Fate.MOVED else row.outcome
            yield row

    def _by_address(self, url: str, was: Was, by_text: PlannedMove | None) -> PlannedMove | None:
        """The row of a URL that the new site has too, though no text says so."""
        launch, address = self._launch, self._launch.same_address(url)
        page, before = launch.page_at(address), launch.old.site.pages.find(url)
        if page and is_served(page) and not page.indexable and before and before.indexable:
            return row_to(url, address, say.NO_LONGER_INDEXABLE)
        if by_text and was is not Was.FILE:
            return None
        if launch.serves(address) or (was is Was.FILE and launch.may_hold(address)):
            return by_text if by_text and by_text.new_url == address else row_to(url, address)
        if is_a_view(address) and page is None and launch.serves(address.partition("?")[0]):
            return row_to(url, address)
        return None

    def _as_a_file(self, url: str, was: Was, by_text: PlannedMove | None) -> PlannedMove | None:
        match = self._files.successor_of(url) if was is Was.FILE else None
        if match is None or (match.doubt and by_text and by_text.new_url):
            return None
        row = row_to(url, match.url, match.doubt)
        row.score, row.runners_up = int(match.doubt != say.ONLY_THE_NAME), " ".join(match.others) or None
        return row

    def _unpaired(self, url: str) -> PlannedMove:
        launch, address = self._launch, self._launch.same_address(url)
        page, end = launch.old.site.pages.find(url), launch.redirects_to(address)
        if end and launch.serves(end):
            row = row_to(url, end, say.NEW_SITE_REDIRECTS)
        elif launch.may_hold(address):
            row = row_to(url, address, say.READ_BY_NEITHER)
        elif page and page.was_read and not is_served(page):
            row = row_to(url, None, say.WAS_GONE_ALREADY)
        else:
            row = row_to(url, None, say.NEVER_READ)
        row.outcome = Fate.UNKNOWN
        return row


def _score(candidate: Candidate, is_merged: bool) -> float:
    return round(max(candidate.likeness.cosine, candidate.likeness.held if is_merged else 0), 4)


def row_to(url: str, target: str | None, doubt: str | None = None) -> PlannedMove:
    outcome = Fate.GONE
    if target:
        outcome = Fate.KEPT if urls.without_origin(url) == urls.without_origin(target) else Fate.MOVED
    confidence = REVIEW if doubt else SURE
    return PlannedMove(old_url=url, new_url=target, outcome=outcome, score=0, confidence=confidence, note=doubt)
