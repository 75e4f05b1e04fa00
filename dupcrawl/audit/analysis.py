"""The audit of a stored crawl."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from dupcrawl.audit import verdict
from dupcrawl.audit.causes import TOP_CAUSES, group_by_cause
from dupcrawl.audit.contents import refresh_readings, settle_contents
from dupcrawl.audit.gate import mark_accepted, mark_failing
from dupcrawl.audit.history.changes import Changes, compare_with_history
from dupcrawl.audit.judging import judge
from dupcrawl.audit.proof import after_plan
from dupcrawl.audit.run import Run, Verb
from dupcrawl.decide.causes import Causes
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.facts.text.passages import Passages
from dupcrawl.messages.causes import cause_text, fix_text
from dupcrawl.messages.phrases import counted, some_of
from dupcrawl.model.tables import FindingRow, count_by_severity
from dupcrawl.plan.planning import make_plan, offer_rules
from dupcrawl.report.result import Result, Summary
from dupcrawl.store.frontier import State
from dupcrawl.workers.memory import release_free_memory

_MANY = 10
_LARGE_SITE = 50_000


class Analysis(NamedTuple):
    result: Result
    changes: Changes
    was_cut: bool
    """Decided once. A signal after that finds the run as good as done."""


def analyse(run: Run) -> Analysis:
    _bring_up_to_date(run)
    judged = judge(run)
    served, site, found, departed = judged
    findings = [finding.row for finding in found]
    on_accept = mark_accepted(findings, run.options.accept, date.today())
    grouped = group_by_cause(site, found)
    causes, notes = site.get(Causes).ranked, _notes(site, findings)
    plan = make_plan(site, findings)
    offer_rules(site, plan, grouped.causes, findings)
    promise = None if verdict.is_cut(run) else after_plan(judged, plan, grouped.causes)
    release_free_memory()
    was_cut = verdict.is_cut(run)
    problem = verdict.how_to_go_on(run, len(site.pages)) if was_cut else verdict.why_nothing_was_read(run, served.pages)
    if problem is None:
        notes += [*plan.notes, *on_accept]
    changes = compare_with_history(site, findings, departed, has_verdict=problem is None)
    if changes.astray:
        notes.append(
            f"{counted(len(changes.astray), 'URL')} left the site without a fix, by an error, a loop, a temporary "
            f"redirect or one to the home page: {some_of(changes.astray)}."
        )
    unmatched = mark_failing(site, findings, run.baseline)
    if unmatched:
        notes.append(f"The baseline has {counted(len(run.baseline), 'row')}, and no finding matches {unmatched:,}.")
    failing = sum(finding.failing for finding in findings)
    history, now = run.store.history.figures_up_to(run.record.number), datetime.now(UTC).isoformat(timespec="seconds")
    summary = Summary(
        complete=problem is None,
        truncated=run.record.truncated or run.options.shard is not None,
        exit_code=verdict.exit_code(problem, failing),
        problem=problem,
        site=sorted(run.scope.hosts),
        pages=len(site.pages),
        clusters=len(site.get(Clusters)),
        findings=count_by_severity(findings),
        failing=failing,
        codes=dict(Counter(finding.code for finding in findings)),
        causes=[{"cause": cause_text(cause), "pages": pages, "fix": fix_text(cause)} for cause, pages in causes],
        first_run=run.record.previous is None,
        new=sum(finding.change == "new" for finding in findings),
        fixed=len(changes.fixed),
        not_rechecked=len(changes.not_rechecked),
        notes=notes,
        top_causes=grouped.causes[:TOP_CAUSES],
        baseline_unmatched=unmatched,
        accepted=sum(bool(finding.accepted) for finding in findings),
        repeated_share=round(site.get(Passages).repeated_share_of_site, 4),
        after_plan=None if problem else promise,
        finished=history[run.record.number].finished
        if run.verb is Verb.ANALYZE and run.record.number in history
        else now,
    )
    if problem is None:
        history[run.record.number] = summary.figures
    for finding in findings:
        first = history.get(changes.first_seen.get(finding.id, run.record.number))
        finding.first_seen = first.finished if first else None
    result = Result(
        site=site,
        served=served,
        findings=findings,
        causes=grouped.causes,
        cause_of_cluster=grouped.cause_of_cluster,
        fixed=changes.fixed,
        plan=plan,
        history=list(history.values()),
        summary=summary,
    )
    return Analysis(result, changes, was_cut)


def _bring_up_to_date(run: Run) -> None:
    run.store.commit()
    refresh_readings(run)
    settle_contents(run)
    if run.store.frontier.count(State.DONE) > _LARGE_SITE:
        # Reading is over. Its caches are half of a worker's memory, and the comparison needs the room.
        run.workers.renew()
        release_free_memory()


def _notes(site: Site, findings: Sequence[FindingRow]) -> list[str]:
    notes = [*site.record.notes, *site.get(Matches).notes, *site.get(Meaning).notes, *site.get(Traffic).notes]
    if site.options.config:
        notes.append(f"The configuration is from {site.options.config}.")
    if site.options.shard:
        notes.append(f"This is shard {site.options.shard} alone. Join all shards with merge for the site's audit.")
    dropped = site.store.frontier.count(State.DROPPED)
    if dropped:
        notes.append(f"A pipeline dropped {counted(dropped, 'page')}, which the audit leaves out.")
    missed = site.options.content_css and sum(page.signals.content_css_missed for page in site.pages)
    if missed:
        notes.append(f"content_css matched nothing on {counted(missed, 'page')}; there the usual rules found the text.")
    misnamed = Counter(row.related_url for row in findings if row.code == "canonical_content_mismatch")
    for target, count in misnamed.most_common(1):
        if count >= _MANY:
            notes.append(f"{count:,} pages with other text name {target} as canonical. Look for it in their template.")
    return notes
