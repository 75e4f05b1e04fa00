"""Audits a stored crawl again, in this process: no spider, no reactor and no network."""

from contextlib import closing

from dupcrawl.audit.opening import Arguments, open_analysis
from dupcrawl.audit.publishing import draft_outputs
from dupcrawl.config.limits import Limits
from dupcrawl.model.work import NO_PROGRESS, Progress
from dupcrawl.report.result import Summary


def analyse_folder(arguments: Arguments, limits: Limits, progress: Progress = NO_PROGRESS) -> Summary:
    """Replaces the outputs in the folder `out`, all of them or none."""
    with closing(open_analysis(arguments, limits, progress)) as run, run.store.plain_errors():
        draft = draft_outputs(run)
        try:
            draft.publish()
        finally:
            draft.discard()
        return draft.result.summary
