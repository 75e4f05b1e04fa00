"""What an output format is, and how several are written together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from dupcrawl.report.result import Result
from dupcrawl.report.staging import Staging

Rest = Callable[[Result], None]


@dataclass(frozen=True)
class Writer:
    files: tuple[str, ...]
    """What it may write in the audit folder, such as `plan/sitemap-*.xml`, where `*` stands for a number.

    One that a run does not write is removed. No feed may take one of these names.
    """
    write: Callable[[Result, Staging], Rest | None]
    """A writer that shows the run's time or notes returns the rest of its work, which is done after all others."""
    needs_verdict: bool = False
    """For files to deploy: those made from a part of the site could harm the rest."""
    format: str | None = None
    """If it writes only when `formats` has this name."""

    def is_wanted(self, result: Result) -> bool:
        is_asked_for = self.format is None or self.format in result.site.options.formats
        return is_asked_for and (result.summary.complete or not self.needs_verdict)


def write_all(writers: Iterable[Writer], result: Result, staging: Staging, seconds: Callable[[], float]) -> Result:
    """Returns the result with the time that the run has taken, and with the notes on the files."""
    rests = {writer: rest for writer in writers if writer.is_wanted(result) and (rest := writer.write(result, staging))}
    notes = [*result.summary.notes, *staging.notes(name for writer in rests for name in writer.files)]
    result = replace(result, summary=replace(result.summary, notes=notes, seconds=round(seconds(), 1)))
    for rest in rests.values():
        rest(result)
    return result
