"""Where each site stands, from the files in its audit folder."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AwareDatetime, BaseModel

from dupcrawl.messages import overview as say
from dupcrawl.model.errors import AuditError
from dupcrawl.report.last_failure import last_failure_in
from dupcrawl.report.staging import set_aside_as
from dupcrawl.report.table_files import TableFile

_STORE, _SUMMARY, _LAST_VERDICT = "store.sqlite", "summary.json", "last-verdict"
_RUNS_IN_A_TREND = 12
_NO_VERDICT = 2


class TopCause(BaseModel):
    cause: str
    id: str = ""
    pages: int = 0
    findings: int = 1
    accepted: int = 0


class StoredSummary(BaseModel):
    """The keys that have a default are missing from the summaries of earlier releases."""

    site: list[str]
    exit_code: int
    pages: int
    findings: dict[str, int]
    problem: str | None = None
    first_run: bool = True
    new: int = 0
    fixed: int = 0
    top_causes: list[TopCause] = []
    finished: AwareDatetime | None = None
    report_url: str | None = None


@dataclass(frozen=True)
class SiteStanding:
    folder: Path
    site: str
    exit_code: int
    problem: str | None
    finished: datetime | None
    is_overdue: bool = False
    judged: StoredSummary | None = None
    """This is the summary of the last run that had a verdict."""
    report: Path | None = None
    """This is that run's report, or else the last run's."""
    trend: Sequence[int] = ()

    @property
    def has_verdict(self) -> bool:
        return self.exit_code != _NO_VERDICT

    @property
    def top_cause(self) -> TopCause | None:
        return (
            next((one for one in self.judged.top_causes if one.accepted < one.findings), None) if self.judged else None
        )

    def count(self, severity: str) -> int | None:
        return self.judged.findings.get(severity, 0) if self.judged else None


def standings_in(folders: Sequence[str], now: datetime, overdue_days: float) -> tuple[list[SiteStanding], list[str]]:
    """Gives the sites, the worst first, and the folders that neither are an audit nor hold one."""
    found: dict[Path, SiteStanding] = {}
    without_audits = []
    for name in folders:
        folder = Path(os.path.expanduser(name))
        folder = folder.parent if folder.name in (_STORE, _SUMMARY) else folder
        own = _standing(folder, now, overdue_days)
        standings = [own] if own else list(filter(None, (_standing(one, now, overdue_days) for one in _within(folder))))
        found |= {one.folder: one for one in standings}
        if not standings:
            without_audits.append(name)
    return sorted(found.values(), key=_worst_first), without_audits


def _worst_first(one: SiteStanding) -> tuple[object, ...]:
    counts = (-(one.count(severity) or 0) for severity in ("error", "warning"))
    return -one.exit_code, not one.is_overdue, *counts, one.site, one.folder


def _within(folder: Path) -> Iterator[Path]:
    with contextlib.suppress(OSError):
        yield from sorted(folder.iterdir())


def _standing(folder: Path, now: datetime, overdue_days: float) -> SiteStanding | None:
    """A run that failed after the outputs were written is the last one."""
    standing, failure = _by_its_outputs(folder, now, overdue_days), last_failure_in(folder)
    if standing is None or failure is None:
        return standing
    judged = standing.judged
    if judged and failure.is_unpublished:
        judged = judged.model_copy(update={"report_url": None})
    return replace(
        standing,
        exit_code=_NO_VERDICT,
        problem=failure.problem,
        finished=failure.finished,
        is_overdue=_is_overdue(failure.finished, now, overdue_days),
        judged=judged,
    )


def _is_overdue(finished: datetime, now: datetime, overdue_days: float) -> bool:
    return (now - finished).total_seconds() > overdue_days * 86_400


def _by_its_outputs(folder: Path, now: datetime, overdue_days: float) -> SiteStanding | None:
    folder, last = Path(os.path.realpath(folder)), _summary_in(folder)
    if last is None:
        if not os.path.exists(folder / _STORE):
            return None
        problem = say.UNREADABLE_SUMMARY if os.path.exists(folder / _SUMMARY) else say.NO_RESULT_YET
        return SiteStanding(folder, folder.name, _NO_VERDICT, problem, None)
    judged, reported = (last, folder) if last.exit_code != _NO_VERDICT else (None, folder)
    if judged is None and (kept := _summary_in(folder / _LAST_VERDICT)):
        judged, reported = kept, folder / _LAST_VERDICT
    assert last.finished
    return SiteStanding(
        folder=folder,
        site=", ".join(last.site) or folder.name,
        exit_code=last.exit_code,
        problem=last.problem,
        finished=last.finished,
        is_overdue=_is_overdue(last.finished, now, overdue_days),
        judged=judged,
        report=reported / "report.html",
        trend=_trend(folder),
    )


def _summary_in(folder: Path) -> StoredSummary | None:
    with contextlib.suppress(OSError, ValueError):
        content, written = _read(folder / _SUMMARY)
        summary = StoredSummary.model_validate_json(content.decode("utf-8-sig"))
        summary.finished = summary.finished or datetime.fromtimestamp(int(written), UTC)
        return summary
    return None


def _trend(folder: Path) -> list[int]:
    for file in _places_of(folder / "history.csv"):
        with contextlib.suppress(AuditError, ValueError, LookupError):
            rows = TableFile(file).rows()
            return [int(row["errors"]) + int(row["warnings"]) for row in rows][-_RUNS_IN_A_TREND:]
    return []


def _read(file: Path) -> tuple[bytes, float]:
    for path in _places_of(file):
        with contextlib.suppress(FileNotFoundError):
            return path.read_bytes(), path.stat().st_mtime
    raise FileNotFoundError(file)


def _places_of(file: Path) -> tuple[Path, ...]:
    """A run may be replacing the file, and may finish that between the first two looks."""
    return file, set_aside_as(file), file
