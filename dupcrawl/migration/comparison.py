"""Opens two audits, and makes a row for each old URL."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from dupcrawl.config.commands import COMPARISON_FOLDER, CompareOptions, parse_for_compare
from dupcrawl.config.credentials import with_secrets_from_environment
from dupcrawl.config.inputs import load_file, load_redirects, load_traffic
from dupcrawl.config.limits import Limits
from dupcrawl.config.options import Options
from dupcrawl.extract.tabular.overrides import read_overrides
from dupcrawl.messages import migration as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.migration.earlier import Earlier
from dupcrawl.migration.invocation import Invocation
from dupcrawl.migration.launch import Relaunch
from dupcrawl.migration.old_urls import gather
from dupcrawl.migration.rows import RowMaker
from dupcrawl.migration.sides import open_side
from dupcrawl.migration.successors import Successors
from dupcrawl.model.errors import AuditError
from dupcrawl.model.moves import REVIEW, Edit, Override, PlannedMove
from dupcrawl.model.redirects import RedirectFile
from dupcrawl.model.traffic import TrafficFile
from dupcrawl.model.work import Progress
from dupcrawl.store.database import FILE_NAME
from dupcrawl.workers.pool import WorkerPool


@dataclass(frozen=True)
class Comparison:
    launch: Relaunch
    options: Options
    own: CompareOptions
    out: Path
    earlier: Earlier
    invocation: Invocation
    overrides: dict[str, Override] = field(default_factory=dict)
    """Those of the file, and with `verify` the remembered ones."""
    rows: list[PlannedMove] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def redirects(self) -> dict[str, str]:
        return {row.old_url: row.deployed_to for row in self.rows if row.deployed_to}

    @property
    def faults(self) -> list[PlannedMove]:
        return [row for row in self.rows if row.is_faulty]


@contextlib.contextmanager
def compared(
    folders: Sequence[Path], arguments: Mapping[str, Any], limits: Limits, progress: Progress
) -> Iterator[Comparison]:
    options, own = parse_for_compare(with_secrets_from_environment(arguments))
    out = Path(os.path.expanduser(options.out or COMPARISON_FOLDER))
    if (out / FILE_NAME).exists():
        raise AuditError(say.out_holds_an_audit(out))
    traffic, given = load_traffic(options), load_redirects(options)
    edited = own.overrides and load_file("overrides file", own.overrides)
    with open_side(folders[0], progress) as old, open_side(folders[1], progress) as new:
        if own.verify and new.site.options.build_folder and not own.launch_url:
            raise AuditError(say.nothing_to_verify(folders[1]))
        launch = Relaunch(old, new, own.launch_url)
        earlier = Earlier.in_folder(out, launch)
        invocation = Invocation.of(folders, options, own, earlier.arguments)
        comparison = Comparison(launch, options, own, out, earlier, invocation)
        overrides = read_overrides(*edited, old.origin, launch.origin) if edited else {}
        comparison.notes.extend(_notes_on_the_audits(comparison))
        with contextlib.closing(WorkerPool(limits.workers)) as workers:
            _make_rows(comparison, traffic, given, overrides, workers, progress)
        yield comparison


def _make_rows(
    comparison: Comparison,
    traffic: Sequence[TrafficFile],
    given: Sequence[RedirectFile],
    overrides: Mapping[str, Override],
    workers: WorkerPool,
    progress: Progress,
) -> None:
    launch, scope = comparison.launch, comparison.launch.old.site.scope
    # What is verified is what was deployed, even if the command names fewer files than the one that made it.
    earlier = comparison.earlier if comparison.own.verify else Earlier()
    remembered = earlier.overrides
    edited = {url: one for url, one in overrides.items() if one.edit is not Edit.NONE}
    clicks = {} if traffic else earlier.clicks
    named = [url for url in (*clicks, *remembered, *edited) if url in scope]
    settled_otherwise = {*earlier.decisions, *earlier.under_review}
    deployed = {url: target for url, target in earlier.redirects.items() if url not in settled_otherwise}
    found = gather(launch, traffic, deployed | _given_redirects(launch, given), named)
    successors = Successors(launch, found.known, workers, progress)
    comparison.overrides.update(dict(overrides) | remembered | edited)
    rows = RowMaker(launch, found.known, successors, comparison.overrides)
    for row in rows.settled():
        row.clicks = clicks.get(row.old_url, found.clicks.get(row.old_url))
        comparison.rows.append(row)
    comparison.rows.sort(key=lambda row: -(row.clicks or 0))
    comparison.notes.extend(found.notes)
    if foreign := sorted(edited.keys() - found.known.keys()):
        comparison.notes.append(say.not_of_the_old_site(some_of(foreign)))
    if rows.outdated:
        comparison.notes.append(say.outdated_overrides(len(rows.outdated), some_of(rows.outdated)))
    if waiting := sum(row.confidence == REVIEW and row.old_url in overrides for row in comparison.rows):
        comparison.notes.append(say.still_to_review(waiting))


def _given_redirects(launch: Relaunch, files: Sequence[RedirectFile]) -> dict[str, str]:
    """A source that is a path is on the old site, and such a target on the new one."""
    rows = (row for file in files for row in file.rows)
    return {
        launch.old.origin + source if source.startswith("/") else launch.as_an_old_url(source): (
            launch.origin + target if target.startswith("/") else launch.on_the_new_site(target)
        )
        for source, target, *_ in rows
    }


def _notes_on_the_audits(comparison: Comparison) -> Iterator[str]:
    launch = comparison.launch
    old, new = launch.old, launch.new
    if old.gaps:
        yield say.old_has_gaps(old.gaps)
    if new.gaps:
        yield say.new_has_gaps(new.gaps)
    if old.origin != launch.origin and not comparison.own.launch_url:
        yield say.other_origin(old.origin, new.origin)
    if new.site.options.build_folder and launch.build is None:
        yield say.build_not_found(new.site.options.build_folder)
