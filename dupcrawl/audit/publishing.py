"""Writes an audit's files as drafts, and then puts all of them in place and records the run."""

from dataclasses import dataclass

from dupcrawl.audit.analysis import Analysis, analyse
from dupcrawl.audit.run import Run, Verb
from dupcrawl.facts.duplicates.keeper_similarity import KeeperSimilarity
from dupcrawl.facts.text.changes import TextChanges
from dupcrawl.facts.text.passage_table import PassageTable
from dupcrawl.report.last_failure import drop_failure
from dupcrawl.report.last_verdict import drop_last_verdict, keep_last_verdict
from dupcrawl.report.result import Result
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import write_all
from dupcrawl.report.writers import FILES, WRITERS


@dataclass(frozen=True)
class Draft:
    """Until it is published, the folder shows the earlier run, and the next run is compared with that."""

    _run: Run
    _analysis: Analysis
    _staging: Staging

    @property
    def result(self) -> Result:
        return self._analysis.result

    def publish(self) -> None:
        run, (result, changes, was_cut) = self._run, self._analysis
        # The list is saved first, so that no published plan, not even that of analyze, holds a redirect that it lacks.
        if result.summary.complete:
            run.store.save_redirects(result.plan.redirect_list)
            if result.plan.headers is not None:
                run.store.save_headers(result.plan.headers)
            run.store.commit()
        self._staging.publish()
        if result.summary.complete:
            drop_last_verdict(run.store.folder)
        if run.verb is not Verb.ANALYZE:
            drop_failure(run.store.folder)
        # analyze is a second look at a run, so the next crawl is still compared with the run itself.
        if run.verb is Verb.ANALYZE or was_cut:
            return
        if result.summary.complete:
            figures = result.summary.figures
            run.store.finish_with_verdict(run.record, figures, changes.open_findings(), changes.indexable_pages())
        else:
            run.store.finish_without_verdict(run.record)

    def discard(self) -> None:
        """Removes whatever was not published."""
        self._staging.discard()


def draft_outputs(run: Run) -> Draft:
    analysis = analyse(run)
    # The rows would ask for these in the middle of a stage, and each has stages of its own.
    for fact in (KeeperSimilarity, PassageTable, TextChanges):
        analysis.result.site.get(fact)
    run.progress.stage("Writing")
    result, staging = analysis.result, Staging(run.store.folder, replacing=FILES)
    try:
        if not result.summary.complete:
            keep_last_verdict(run.store.folder)
        result = write_all(WRITERS, result, staging, lambda: run.seconds)
    except BaseException:
        staging.discard()
        raise
    return Draft(run, analysis._replace(result=result), staging)
