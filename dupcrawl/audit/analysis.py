"""The audit of a stored crawl."""

from collections import Counter
from collections.abc import Sequence

from dupcrawl.audit.changes import Changes
from dupcrawl.audit.gathering import gather
from dupcrawl.audit.job import Job
from dupcrawl.audit.verdict import count_failing, why_no_verdict
from dupcrawl.checks.causes import find_causes
from dupcrawl.checks.findings import run_checks
from dupcrawl.checks.redirects import suggested_redirects
from dupcrawl.model.facts import Facts
from dupcrawl.model.phrases import counted
from dupcrawl.model.result import Result, Summary
from dupcrawl.model.tables import FindingRow, Severity

_MANY = 10


def analyse(job: Job) -> Result:
    facts, served, matching = gather(job)
    findings = run_checks(facts)
    changes = Changes(job, facts, findings)
    causes = find_causes(facts)
    problem = why_no_verdict(job, served)
    failing = count_failing(job, findings)
    severities = Counter(finding.severity for finding in findings)
    summary = Summary(
        complete=problem is None,
        truncated=job.run.truncated or job.options.shard is not None,
        exit_code=2 if problem else int(failing > 0),
        problem=problem,
        site=sorted(job.scope.hosts),
        pages=len(served),
        clusters=len(facts.clusters),
        findings={severity.value: severities[severity] for severity in Severity},
        failing=failing,
        codes=dict(Counter(finding.code for finding in findings)),
        causes=[{"cause": cause.text, "pages": pages, "fix": cause.fix} for cause, pages in causes.ranked],
        first_run=job.run.previous is None,
        new=sum(finding.change == "new" for finding in findings),
        fixed=len(changes.fixed),
        not_rechecked=len(changes.not_rechecked),
        notes=_notes(job, facts, findings),
    )
    return Result(
        facts=facts,
        pages=served,
        findings=findings,
        fixed=changes.fixed,
        open_findings=changes.open_findings,
        cause_of=causes.of_cluster,
        redirects=sorted(suggested_redirects(facts)),
        matches=matching.pairs,
        texts=job.store.texts,
        summary=summary,
    )


def _notes(job: Job, facts: Facts, findings: Sequence[FindingRow]) -> list[str]:
    notes = [*job.run.notes, *facts.meaning.notes]
    if job.options.shard:
        notes.append(f"This is shard {job.options.shard} alone. Join all shards with merge for the site's audit.")
    if missed := sum(page.signals.content_css_missed for page in facts.pages.values()):
        notes.append(f"content_css matched nothing on {counted(missed, 'page')}; there the usual rules found the text.")
    misnamed = Counter(row.related_url for row in findings if row.code == "canonical_content_mismatch")
    for target, count in misnamed.most_common(1):
        if count >= _MANY:
            notes.append(f"{count:,} pages with other text name {target} as canonical. Look for it in their template.")
    return notes
