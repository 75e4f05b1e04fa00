"""Settles each old URL's row: what it follows, what a person decided, and whether it may be redirected."""

from collections.abc import Mapping
from dataclasses import replace

from dupcrawl import urls
from dupcrawl.extract.tabular.redirects import first_loop
from dupcrawl.messages import migration as say
from dupcrawl.migration.launch import Relaunch
from dupcrawl.migration.old_urls import OldUrl, Tie, is_same_path
from dupcrawl.migration.successors import Successors, row_to
from dupcrawl.model.errors import AuditError
from dupcrawl.model.moves import REVIEW, SURE, Edit, Fate, Override, PlannedMove, Was, fingerprint_of

_DOUBTS = {
    Tie.TEMPORARY: say.WAS_TEMPORARY,
    Tie.WRONG_CANONICAL: say.OTHER_TEXT_THAN_ITS_CANONICAL,
    Tie.SPELLING: say.ONLY_SPELLED_ALIKE,
}


class RowMaker:
    def __init__(
        self, launch: Relaunch, known: Mapping[str, OldUrl], successors: Successors, overrides: Mapping[str, Override]
    ) -> None:
        self._launch, self._known, self._successors, self._overrides = launch, known, successors, overrides
        self._rows: dict[str, PlannedMove] = {}
        self.outdated: list[str] = []
        """The rows that nobody edited in the overrides, and that say something else by now."""

    def settled(self) -> list[PlannedMove]:
        for url in sorted(self._known):
            self._settle_way_from(url)
        rows = [self._rows[url] for url in sorted(self._rows)]
        self._straighten(rows)
        for row in rows:
            page = self._launch.old.site.pages.find(row.old_url)
            is_unchanged = page and row.deployed_to and page.signals.redirect == row.deployed_to
            row.is_live = bool(page and is_unchanged and not page.redirects_temporarily)
            row.is_taken = self._successors.is_taken_by_another(row.old_url)
            row.doubt = row.note if row.confidence == REVIEW else None
            if row.waits_for and row.doubt != say.follows_a_review(row.waits_for):
                row.waits_for = None
            if not row.is_decided and row.fingerprint is None:
                row.fingerprint = fingerprint_of(row.old_url, row.new_url, row.confidence)
        return rows

    def _settle_way_from(self, start: str) -> None:
        """A row is made after the one that it follows. In a loop, the last URL follows nothing."""
        way: dict[str, str | None] = {}
        url: str | None = start
        while url and url not in self._rows and url not in way:
            way[url] = self._next_after(url)
            url = way[url]
        for one, lead in reversed(way.items()):
            self._rows[one] = self._row(one, self._rows.get(lead or ""))

    def _next_after(self, url: str) -> str | None:
        entry = self._known[url]
        if entry.stated and self._launch.may_hold(entry.stated):
            return None
        lead = self._launch.as_an_old_url(entry.stated) if entry.stated else entry.lead
        return lead if lead in self._known else None

    def _row(self, url: str, lead: PlannedMove | None) -> PlannedMove:
        entry = self._known[url]
        row = self._suggested(url, entry, lead)
        row.was = entry.was
        if entry.stated or entry.tie is Tie.REDIRECT:
            target = entry.stated or self._launch.same_address(entry.lead or url)
            row.standing = (lead and lead.deployed_to) or target
        row = self._guarded(row)
        return self._edited(row, self._overrides[url]) if url in self._overrides else row

    def _suggested(self, url: str, entry: OldUrl, lead: PlannedMove | None) -> PlannedMove:
        target = entry.stated or entry.lead
        if target is None or (entry.stated and entry.lead is None and entry.was is not Was.REDIRECT):
            own = self._successors.row_of(url, entry.was)
            if target is None:
                return own
            if own.new_url == target:
                return replace(own, confidence=SURE, note=None, runners_up=None)
        if not entry.stated and entry.tie is not Tie.REDIRECT:
            own = self._successors.row_of(url, entry.was)
            if own.outcome == Fate.KEPT or (own.new_url and entry.tie is Tie.WRONG_CANONICAL and own.score):
                return own
        doubt = None if entry.stated or entry.tie is None else _DOUBTS.get(entry.tie)
        if lead:
            return self._following(url, entry, lead, doubt)
        if self._next_after(url):
            return replace(row_to(url, None, say.WAS_A_LOOP), outcome=Fate.UNKNOWN)
        # The target is a page of the new site, or is on another site.
        is_foreign_canonical = not entry.stated and entry.was is Was.CANONICALISED
        return row_to(url, target, say.CANONICAL_ELSEWHERE if is_foreign_canonical else doubt)

    def _following(self, url: str, entry: OldUrl, lead: PlannedMove, doubt: str | None) -> PlannedMove:
        source, end = self._launch.on_the_new_site(url), lead.new_url
        is_redirect = bool(entry.stated) or entry.tie is Tie.REDIRECT
        row = row_to(url, end, doubt)
        if end and not is_redirect and "?" in source and source.partition("?")[0] == end:
            # The page still answers with this query, and a redirect would break the view.
            return row_to(url, source)
        if lead.confidence == REVIEW:
            row.confidence, row.note, row.waits_for = REVIEW, say.follows_a_review(lead.old_url), lead.old_url
        row.note, row.score = row.note or say.follows(lead.old_url), lead.score
        if lead.outcome == Fate.UNKNOWN or entry.tie is Tie.SPELLING:
            row.outcome = Fate.UNKNOWN
        elif lead.outcome == Fate.MERGED and row.outcome == Fate.MOVED:
            row.outcome = Fate.MERGED
        return row

    def _guarded(self, row: PlannedMove) -> PlannedMove:
        """Puts a row under review if its URL may still be in use."""
        launch, entry, source = self._launch, self._known[row.old_url], self._launch.on_the_new_site(row.old_url)
        if row.standing == source or row.new_url == source:
            row.standing = None
        if row.new_url == source:
            return row
        if row.new_url and not entry.stated and _is_left_to_the_server(source, row.new_url, entry):
            return replace(row, outcome=Fate.KEPT if row.confidence == SURE else row.outcome, standing=None)
        in_use = launch.why_in_use(source)
        if row.standing and not launch.serves(source):
            # A link to a redirect that is deployed is a reason to keep it.
            in_use = None
        if in_use and (row.new_url or launch.may_hold(source)):
            target = launch.page_at(row.new_url or row.standing or source)
            is_still_a_copy = row.standing and launch.new.is_copy(launch.page_at(source), target)
            standing = (row.new_url if row.confidence == SURE else row.standing) if is_still_a_copy else None
            note = say.STILL_A_COPY if standing else in_use
            return replace(row, confidence=REVIEW, note=note, standing=standing)
        if row.new_url and not row.standing and urls.is_home(source) and not urls.is_home(row.new_url):
            row.confidence, row.note = REVIEW, say.HOME_PAGE_MOVES
        row.needs_redirect = row.new_url is not None
        return row

    def _edited(self, row: PlannedMove, override: Override) -> PlannedMove:
        launch = self._launch
        target = override.target and launch.on_the_new_site(launch.public(override.target))
        is_suggested = target == row.new_url
        if override.edit is Edit.HELD_BACK or (override.edit is Edit.UNCLEAR and is_suggested):
            if row.confidence == REVIEW:
                return row
            held = replace(row, confidence=REVIEW, note=say.HELD_BACK)
            return replace(held, fingerprint=fingerprint_of(row.old_url, row.new_url, SURE))
        # The fingerprint does not show an edit that changes only the host.
        is_elsewhere = target and not is_suggested and urls.origin_of(target) != launch.origin
        if override.edit is Edit.NONE and not is_elsewhere:
            self.outdated += [] if is_suggested else [row.old_url]
            return row
        source = launch.on_the_new_site(row.old_url)
        if target and target != source and not (is_suggested and row.outcome != Fate.UNKNOWN):
            target = self._in_the_new_site(target, override)
        if target not in (None, source) and self._successors.is_taken_by_another(row.old_url):
            return replace(row, confidence=REVIEW, note=say.ADDRESS_OF_A_SUCCESSOR)
        decided = row_to(row.old_url, target)
        if is_suggested and row.outcome != Fate.UNKNOWN:
            decided.outcome, decided.score = row.outcome, row.score
        needs_redirect = target not in (None, source)
        return replace(decided, was=row.was, note=say.OVERRIDDEN, is_decided=True, needs_redirect=needs_redirect)

    def _in_the_new_site(self, target: str, override: Override) -> str:
        launch = self._launch
        end = launch.redirects_to(target) or target
        if launch.may_hold(end) or (launch.page_at(end) is None and launch.serves(end.partition("?")[0])):
            return end
        raise AuditError(say.target_not_in_the_new_site(override.where, target))

    def _straighten(self, rows: list[PlannedMove]) -> None:
        """A person may redirect a URL that is another row's target."""
        steps = {self._launch.on_the_new_site(row.old_url): row.deployed_to or "" for row in rows if row.deployed_to}
        if loop := first_loop(steps):
            raise AuditError(say.redirects_would_loop(" → ".join(loop[:6])))
        for row in rows:
            if row.new_url in steps and row.new_url != self._launch.on_the_new_site(row.old_url):
                row.new_url = _end_of(row.new_url or "", steps)
            if row.standing in steps:
                row.standing = _end_of(row.standing or "", steps)


def _end_of(url: str, steps: dict[str, str]) -> str:
    """Shortens the steps on its way, so that a long chain is walked once."""
    way = []
    while url in steps:
        way.append(url)
        url = steps[url]
    steps.update(dict.fromkeys(way, url))
    return url


def _is_left_to_the_server(source: str, target: str, entry: OldUrl) -> bool:
    """One rule for all URLs adds https or www, and a server adds the slash that an export left off."""
    if entry.was is Was.UNREAD and entry.tie is Tie.SAME_PAGE:
        return is_same_path(source, target)
    has_same_slash = source.endswith("/") == target.endswith("/")
    return entry.was is Was.REDIRECT and not entry.is_listed and has_same_slash and is_same_path(source, target)
