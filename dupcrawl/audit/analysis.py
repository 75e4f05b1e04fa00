"""The audit of a stored crawl."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from dupcrawl.audit import verdict
from dupcrawl.audit.causes import TOP_CAUSES, causes_of_duplicates, group_by_cause
from dupcrawl.audit.contents import refresh_readings, settle_contents
from dupcrawl.audit.gate import mark_accepted, mark_failing, mark_left
from dupcrawl.audit.google.asking import judge_with_google
from dupcrawl.audit.google.summing_up import google_notes, google_summary
from dupcrawl.audit.history.changes import Changes, compare_with_history
from dupcrawl.audit.proof import prove, untried
from dupcrawl.audit.run import Run, Verb
from dupcrawl.audit.visits import settle_visits
from dupcrawl.decide.faults import RedirectedUrls
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.parameters.unread_views import UnreadViews
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.crawl_budget import CrawlBudget
from dupcrawl.facts.structure.platforms import Platforms
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.facts.text.passages import Passages
from dupcrawl.messages import notes as say
from dupcrawl.messages.parameters import sampled
from dupcrawl.messages.redirects import fragments_dropped
from dupcrawl.model.findings import Finding, count_by_severity
from dupcrawl.model.page import FoundBy
from dupcrawl.plan.planning import make_plan, offer_rules
from dupcrawl.report.result import AfterPlan, Result, Summary
from dupcrawl.store.frontier import State
from dupcrawl.urls.actions import is_withheld
from dupcrawl.workers.memory import make_room

_MANY = 10


class Analysis(NamedTuple):
    result: Result
    changes: Changes
    was_cut: bool
    """Decided once. A signal after that finds the run as good as done."""


def analyse(run: Run) -> Analysis:
    _bring_up_to_date(run)
    judged = judge_with_google(run)
    platforms = judged.site.get(Platforms).evidence
    is_tried = not verdict.is_cut(run)
    judged, sitemap, links, promise = prove(judged) if is_tried else untried(judged)
    served, site, findings, departed = judged
    mark_left(site, findings)
    on_accept = mark_accepted(findings, run.options.accept, date.today())
    grouped = group_by_cause(site, findings)
    plan, notes = make_plan(site, findings, sitemap, links), _notes(site, findings)
    google = google_summary(site)
    notes += google_notes(site, google)
    withheld = sum(1 for _ in _withheld(site))
    if withheld:
        notes.append(say.withheld(withheld, run.record.is_logged_in))
    offer_rules(site, plan, grouped.causes)
    codes = dict(Counter(finding.code for finding in findings))
    promise = promise or AfterPlan(
        findings=count_by_severity(findings), codes=codes, resolved=0, raised=0, top_causes=grouped.causes[:TOP_CAUSES]
    )
    make_room(run.workers, len(site.pages))
    was_cut = verdict.is_cut(run)
    problem = verdict.how_to_go_on(run, len(site.pages)) if was_cut else verdict.why_nothing_was_read(run, served.pages)
    if problem is None:
        notes += [*plan.notes, *on_accept]
    changes = compare_with_history(site, findings, departed, has_verdict=problem is None)
    if changes.astray:
        notes.append(say.left_without_a_fix(changes.astray))
    unmatched = mark_failing(site, findings, run.baseline)
    if unmatched:
        notes.append(say.unmatched_baseline(len(run.baseline), unmatched))
    failing = sum(finding.failing for finding in findings)
    history, now = run.store.history.figures_up_to(run.record.number), datetime.now(UTC).isoformat(timespec="seconds")
    googlebot = site.get(CrawlBudget).requests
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
        codes=codes,
        causes=causes_of_duplicates(site),
        first_run=run.record.previous is None,
        new=sum(finding.change == "new" for finding in findings),
        fixed=len(changes.fixed),
        not_rechecked=len(changes.not_rechecked),
        notes=notes,
        top_causes=grouped.causes[:TOP_CAUSES],
        baseline_unmatched=unmatched,
        accepted=sum(bool(finding.accepted) for finding in findings),
        repeated_share=round(site.get(Passages).repeated_share_of_site, 4),
        withheld=withheld,
        google=google,
        platform=list(platforms),
        platform_evidence=dict(platforms),
        wasted_crawl_share=googlebot.wasted_share if googlebot else None,
        googlebot=googlebot,
        report_url=run.options.report_url,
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
        on_kept_pages=grouped.on_kept_pages,
        fixed=changes.fixed,
        graver=changes.graver,
        plan=plan,
        history=list(history.values()),
        summary=summary,
    )
    return Analysis(result, changes, was_cut)


def _bring_up_to_date(run: Run) -> None:
    run.store.commit()
    refresh_readings(run)
    settle_contents(run)
    # A crawl that was cut does not know the site's URLs yet, so `resume` reads the logs again.
    if run.verb is not Verb.CRAWL or not verdict.is_cut(run):
        settle_visits(run)
    make_room(run.workers, run.store.frontier.count(State.DONE))


def _withheld(site: Site) -> Iterator[str]:
    """Among the URLs that were left out, those that no argument and no bound left out."""
    is_logged_in = site.record.is_logged_in
    for url, found_by, listed_by in site.store.frontier.left_out():
        is_nofollow = is_logged_in and found_by is FoundBy.NOFOLLOW
        if site.scope.select(url) == url and (is_nofollow or is_withheld(url, is_logged_in, is_listed=bool(listed_by))):
            yield url


def _notes(site: Site, findings: Sequence[Finding]) -> list[str]:
    notes = [*site.record.notes, *site.get(Matches).notes, *site.get(Meaning).notes, *site.get(Traffic).notes]
    notes += site.get(CrawlBudget).notes
    files = site.store.redirect_files()
    notes += (fragments_dropped(file.name, file.with_fragment) for file in files if file.with_fragment)
    if site.options.config:
        notes.append(say.configuration(site.options.config))
    if site.options.shard:
        notes.append(say.one_shard(site.options.shard))
    if (views := site.get(UnreadViews)).total:
        notes.append(sampled(views.total, views.marks))
    dropped = site.store.frontier.count(State.DROPPED)
    if dropped:
        notes.append(say.dropped_by_a_pipeline(dropped))
    missed = site.options.content_css and sum(page.signals.content_css_missed for page in site.pages)
    if missed:
        notes.append(say.content_css_missed(missed))
    misnamed = Counter(finding.related_url for finding in findings if finding.code == "canonical_content_mismatch")
    for target, count in misnamed.most_common(1):
        if count >= _MANY:
            notes.append(say.one_canonical_for_many(count, target or ""))
    if style := site.get(RedirectedUrls).host_style:
        notes.append(say.other_host_style(site.options.host_style, style))
    return notes
