"""Opens two audits, and makes a row for each old page."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from dupcrawl import urls
from dupcrawl.config.commands import SHARED_ARGUMENTS, CompareOptions
from dupcrawl.config.credentials import with_secrets_from_environment
from dupcrawl.config.inputs import load_file, load_traffic
from dupcrawl.config.limits import Limits
from dupcrawl.config.options import Options, check_name, parse_as, parse_options
from dupcrawl.extract.tabular.overrides import read_overrides
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.messages import migration as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.migration.pairing import Pairing, pair_pages
from dupcrawl.migration.sides import Side, SidePage, open_side
from dupcrawl.model.errors import AuditError
from dupcrawl.model.moves import REVIEW, SURE, Fate, MoveRow, Verified
from dupcrawl.model.work import Progress
from dupcrawl.store.database import FILE_NAME
from dupcrawl.workers.pool import WorkerPool

_RUNNERS_UP = 3


@dataclass(frozen=True)
class Comparison:
    old: Side
    new: Side
    options: Options
    own: CompareOptions
    out: Path
    rows: list[MoveRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def redirects(self) -> dict[str, str]:
        sure = (row for row in self.rows if row.needs_redirect and row.confidence == SURE)
        return {row.old_url: row.new_url for row in sure if row.new_url}

    @property
    def faults(self) -> list[MoveRow]:
        return [row for row in self.rows if row.redirect not in (None, Verified.RIGHT)]

    @cached_property
    def origin(self) -> str:
        """This is the new site's public origin."""
        return self.own.launch_url or self.new.origin

    @cached_property
    def changes_domain(self) -> bool:
        """Without `launch_url`, another host may as well be a staging copy's."""
        return self.own.launch_url not in (None, self.old.origin)

    def public(self, url: str) -> str:
        """Gives the public address of a URL in the new audit."""
        return self.origin + urls.without_origin(url) if urls.origin_of(url) == self.new.origin else url

    @cached_property
    def new_pages(self) -> dict[str, SidePage]:
        return {self.public(page.url): page for page in self.new.pages}

    def on_the_new_site(self, old_url: str) -> str:
        """Where a visitor of the old URL now arrives."""
        is_of_main_host = urls.origin_of(old_url) == self.old.origin
        return self.origin + urls.without_origin(old_url) if is_of_main_host and not self.changes_domain else old_url


@contextlib.contextmanager
def compared(
    folders: Sequence[Path], arguments: Mapping[str, Any], limits: Limits, progress: Progress
) -> Iterator[Comparison]:
    options, own = _options(arguments)
    out = Path(os.path.expanduser(options.out or "audits/comparison"))
    if (out / FILE_NAME).exists():
        raise AuditError(say.out_holds_an_audit(out))
    traffic, edited = load_traffic(options), own.overrides and load_file("overrides file", own.overrides)
    with open_side(folders[0], progress) as old, open_side(folders[1], progress) as new:
        if own.verify and new.site.options.build_folder and not own.launch_url:
            raise AuditError(say.nothing_to_verify(folders[1]))
        comparison = Comparison(old, new, options, own, out)
        overrides = read_overrides(*edited, old.origin, comparison.origin) if edited else {}
        with contextlib.closing(WorkerPool(limits.workers)) as workers:
            pairings = pair_pages(old, new, workers, progress)
        figures = Traffic.compute(replace(old.site, traffic=traffic or old.site.traffic))
        for page, pairing in zip(old.pages, pairings, strict=True):
            row = _row(comparison, page, pairing)
            if page.url in overrides:
                row = _overridden(comparison, row, overrides[page.url])
            row.clicks = figures.clicks.get(page.url)
            comparison.rows.append(_with_redirect_settled(comparison, row))
        comparison.rows.sort(key=lambda row: -(row.clicks or 0))
        comparison.notes.extend([*figures.notes, *_notes(comparison, overrides)])
        yield comparison


def _options(arguments: Mapping[str, Any]) -> tuple[Options, CompareOptions]:
    arguments = with_secrets_from_environment(arguments)
    for name in arguments:
        if not name.startswith("_"):
            check_name(name, (*SHARED_ARGUMENTS, *CompareOptions.model_fields))
    shared = {name: value for name, value in arguments.items() if name in SHARED_ARGUMENTS}
    own = {name: value for name, value in arguments.items() if name not in shared}
    return parse_options(shared), parse_as(CompareOptions, own)


def _row(comparison: Comparison, page: SidePage, pairing: Pairing) -> MoveRow:
    def url_of(place: int) -> str:
        return comparison.public(comparison.new.pages[place].url)

    successor, is_merged, doubt, others = pairing
    row = MoveRow(
        old_url=page.url, new_url=None, outcome=Fate.GONE, score=0, confidence=REVIEW if doubt else SURE, note=doubt
    )
    if doubt:
        row.runners_up = " ".join(url_of(one.page) for one in others[:_RUNNERS_UP]) or None
    if successor:
        row.new_url = url_of(successor.page)
        row.outcome = _outcome(row, is_merged)
        row.score = round(max(successor.likeness.cosine, successor.likeness.held if is_merged else 0), 4)
    return row


def _outcome(row: MoveRow, is_merged: bool) -> Fate:
    if row.new_url is None:
        return Fate.GONE
    if urls.without_origin(row.old_url) == urls.without_origin(row.new_url):
        return Fate.KEPT
    return Fate.MERGED if is_merged else Fate.MOVED


def _overridden(comparison: Comparison, row: MoveRow, target: str | None) -> MoveRow:
    target = target and comparison.public(target)
    if target != row.new_url:
        row.new_url, row.score = target, 0
        row.outcome = _outcome(row, is_merged=False)
    return replace(row, confidence=SURE, note=say.OVERRIDDEN, runners_up=None)


def _with_redirect_settled(comparison: Comparison, row: MoveRow) -> MoveRow:
    source = comparison.on_the_new_site(row.old_url)
    if row.new_url in (None, source):
        return row
    if source in comparison.new_pages:
        return replace(row, confidence=REVIEW, note=say.ADDRESS_IN_USE)
    return replace(row, needs_redirect=True)


def _notes(comparison: Comparison, overrides: Mapping[str, str | None]) -> Iterator[str]:
    old, new = comparison.old, comparison.new
    if old.gaps:
        yield say.old_has_gaps(old.gaps)
    if new.gaps:
        yield say.new_has_gaps(new.gaps)
    if old.origin != comparison.origin and not comparison.own.launch_url:
        yield say.other_origin(old.origin, new.origin)
    unknown = sorted(overrides.keys() - {page.url for page in old.pages})
    if unknown:
        yield say.unknown_old_pages(some_of(unknown))
    targets = {comparison.public(url) for url in overrides.values() if url}
    unseen = sorted(targets - comparison.new_pages.keys())
    if unseen:
        yield say.unknown_new_pages(some_of(unseen))
