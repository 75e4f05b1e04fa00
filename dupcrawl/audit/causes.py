"""Turns the findings into causes: each is one thing for one person to change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from dupcrawl.audit.findings import CheckCause, Finding
from dupcrawl.checks import Checks
from dupcrawl.checks.check import About, Check
from dupcrawl.decide.causes import Causes
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.messages.causes import cause_text, fix_text
from dupcrawl.messages.phrases import sentence
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.tables import CauseRow, Severity, cause_id
from dupcrawl.urls.globs import glob_of

TOP_CAUSES = 50

_MOST_SUBJECTS = 5
_PAGES_WORTH_A_CAUSE = 3
_ONE_BY_ONE = (CauseKind.SAME_TEXT, CauseKind.NEAR_TEXT)
"""Nothing ties one such cluster to the next, so while they are few each is a job of its own."""
_NAMED_BY_THE_TEXT = (CauseKind.FACETS, CauseKind.SWAPPED_WORDS)
"""Their patterns change from run to run while the job stays the same, so ids leave them out."""
_WITH_PARAMETERS = (CauseKind.PARAMETERS, CauseKind.PARAMETER_VALUES, CauseKind.FACETS, CauseKind.SESSION_IDS)
_SEVERITIES = [severity.value for severity in Severity]


class _Job(NamedTuple):
    cause: Cause | CheckCause
    """A CheckCause has no subject here."""
    subject: str
    """What sets it apart from others with that cause: a link's target, a sitemap, a cluster's first URL."""


class RankedCauses(NamedTuple):
    causes: list[CauseRow]
    cause_of_cluster: dict[str, str]


def group_by_cause(site: Site, findings: Sequence[Finding]) -> RankedCauses:
    """Also fills `cause_id` in the findings."""
    ranked = ranked_causes(site, findings)
    for cause, its_findings in ranked:
        for finding in its_findings:
            finding.row.cause_id = cause.id
    return RankedCauses([cause for cause, _ in ranked], _of_clusters(site, findings))


def ranked_causes(site: Site, findings: Sequence[Finding]) -> list[tuple[CauseRow, list[Finding]]]:
    """Each with its findings, which are left as they are."""
    clusters, checks = site.get(Clusters), site.get(Checks).of_code
    first_url = {one.id: site.pages.urls[min(map(site.pages.place, one.pages))] for one in clusters}
    keepers = {site.pages.url(one.keeper) for one in clusters if one.keeper not in site.get(Causes).of_page}
    jobs: defaultdict[_Job, list[Finding]] = defaultdict(list)
    for finding in findings:
        jobs[_job(finding, first_url)].append(finding)
    ranked = []
    for job, its_findings in _with_small_ones_joined(jobs, checks).items():
        row = _row(job, its_findings, keepers, checks)
        if site.get(Traffic).clicks:
            row.clicks = sum(map(site.get(Traffic).of, _urls_of(its_findings)))
        is_site_wide = isinstance(job.cause, CheckCause) and checks[job.cause.code].about in (About.SITE, About.SITEMAP)
        worth = (_SEVERITIES.index(row.severity), not is_site_wide, -(row.clicks or 0), -row.pages)
        ranked.append(((row.accepted == row.findings, *worth, row.cause, row.id), row, its_findings))
    return [(row, its_findings) for _, row, its_findings in sorted(ranked, key=lambda item: item[0])]


def _urls_of(findings: Iterable[Finding]) -> list[str]:
    """Sorted, each once. One cause may have a million, of which a set would take 100 MB."""
    return [url for url, _ in groupby(sorted(finding.row.url for finding in findings))]


def _job(finding: Finding, first_url: Mapping[str, str]) -> _Job:
    cause = finding.cause
    if isinstance(cause, CheckCause):
        return _Job(cause._replace(subject=""), cause.subject)
    return _Job(cause, first_url[finding.row.cluster] if cause.kind in _ONE_BY_ONE and finding.row.cluster else "")


def _with_small_ones_joined(
    jobs: Mapping[_Job, list[Finding]], checks: Mapping[str, Check]
) -> dict[_Job, list[Finding]]:
    sizes = {job: len(_urls_of(findings)) for job, findings in jobs.items()}
    subjects = Counter(job.cause for job in jobs)
    named: Counter[Cause | CheckCause] = Counter()
    joined: defaultdict[_Job, list[Finding]] = defaultdict(list)
    for job in sorted(jobs, key=lambda job: (-sizes[job], job.subject)):
        if isinstance(job.cause, CheckCause) and checks[job.cause.code].separate_causes:
            is_named = named[job.cause] < checks[job.cause.code].separate_causes
        else:
            is_one_of_few = isinstance(job.cause, Cause) and subjects[job.cause] <= _MOST_SUBJECTS
            is_named = (is_one_of_few or sizes[job] >= _PAGES_WORTH_A_CAUSE) and named[job.cause] < _MOST_SUBJECTS
        if job.subject and is_named:
            named[job.cause] += 1
            joined[job] = jobs[job]
        else:
            joined[job._replace(subject="")] += jobs[job]
    return joined


def _row(job: _Job, findings: Sequence[Finding], keepers: set[str], checks: Mapping[str, Check]) -> CauseRow:
    cause, subject = job
    pages = _urls_of(findings)
    to_change = pages
    if isinstance(cause, CheckCause):
        check = checks[cause.code]
        kind, text, fix = check.code, check.cause_text(subject), cause.fix
        key = [kind, subject, "" if fix == check.fix else fix]
    else:
        kind, text, fix = cause.kind.value, cause_text(cause), sentence(fix_text(cause))
        to_change = [url for url in pages if url not in keepers] or pages
        if subject:
            text += f", such as {subject}"
        key = [subject, *_identity(cause, pages)]
    parameters = cause.pattern if isinstance(cause, Cause) and cause.kind in _WITH_PARAMETERS else ()
    return CauseRow(
        id=cause_id(*key),
        kind=kind,
        severity=min((finding.row.severity for finding in findings), key=_SEVERITIES.index),
        pages=len(pages),
        findings=len(findings),
        pattern=glob_of(to_change, parameters),
        example_url=to_change[0],
        cause=text,
        fix=fix,
        accepted=sum(bool(finding.row.accepted) for finding in findings),
    )


def _identity(cause: Cause, pages: Sequence[str]) -> Iterable[str]:
    for part in (cause, *cause.also):
        yield from (part.kind, part.remedy)
        if part.kind not in _NAMED_BY_THE_TEXT:
            yield from part.pattern
    if cause.kind is CauseKind.SWAPPED_WORDS and cause.pattern:
        yield pages[0]


def _of_clusters(site: Site, findings: Sequence[Finding]) -> dict[str, str]:
    """The cause that the cluster's row names, else that of its worst finding."""
    named, of_cluster, worst = site.get(Causes).of_cluster, {}, {}
    for row, cause in reversed(findings):
        if row.cluster and row.cause_id:
            worst[row.cluster] = row.cause_id
            if cause == named[row.cluster]:
                of_cluster[row.cluster] = row.cause_id
    return worst | of_cluster
