"""Whether there is a verdict, and what it is."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from dupcrawl.audit.job import Job, Verb
from dupcrawl.model import urls
from dupcrawl.model.page import FoundBy, Page
from dupcrawl.model.phrases import counted
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import FindingRow, Severity

_GATE = re.compile(r"\b(?:password|log[-_]?in|sign[-_]?in|sso|auth)\b", re.IGNORECASE)
_ADVICE = {
    Outcome.BLOCKED: ("forbidden by robots.txt", "If the site is yours, run with -s ROBOTSTXT_OBEY=0."),
    Outcome.BOT_CHALLENGE: ("answered with a bot challenge", "Let dupcrawl through, or send a token with -a headers=."),
    Outcome.NEEDS_JAVASCRIPT: ("an empty JavaScript shell", ""),
    Outcome.FOREIGN: (
        "outside the site",
        "Add that host with -a hosts=, or for a staging copy give the public site as url and the copy as fetch_from.",
    ),
    Outcome.HTTP_ERROR: ("answered with an HTTP error", ""),
    Outcome.FETCH_FAILED: ("not answered", ""),
    Outcome.REDIRECT: ("redirected, and not to a page of the site", "If the target is yours, add it with -a hosts=."),
    Outcome.NOT_HTML: ("not HTML", ""),
    Outcome.SOFT_404: ("a soft 404", ""),
    Outcome.TOO_LARGE: ("too large", ""),
    Outcome.UNREADABLE: ("unreadable", ""),
}


def is_cut(job: Job) -> bool:
    return bool(job.cut_by) or not job.run.listed or job.store.frontier.has_pending()


def why_no_verdict(job: Job, pages: Mapping[str, Page]) -> str | None:
    if is_cut(job):
        return _how_to_go_on(job, len(pages))
    if gate := _gate(pages):
        return f"No real page could be read: the listed URLs redirect to {gate}. Get past it with -a headers=."
    if any(page.is_real for page in pages.values()):
        return None
    if not pages:
        # A small site may leave a shard nothing to do.
        return job.run.listing_problem or (None if job.options.shard else "No page was found to audit.")
    outcome, count = Counter(page.outcome for page in pages.values()).most_common(1)[0]
    example = next(page for page in pages.values() if page.outcome is outcome)
    what, advice = _ADVICE[outcome]
    if outcome is Outcome.NEEDS_JAVASCRIPT and job.options.render == "never":
        advice = "Run with -a render=auto."
    evidence = f"to {example.signals.redirect}." if example.signals.redirect else example.signals.detail
    sentences = (
        f"No real page could be read. {count:,} of {counted(len(pages), 'URL')}: {what}.",
        f"For example {example.url}",
        f"({evidence.rstrip('.')})." if evidence else "",
        advice,
    )
    return " ".join(filter(None, sentences))


def _gate(pages: Mapping[str, Page]) -> str | None:
    """The login page that stands in front of the whole site, if there is one."""
    real = (page for page in pages.values() if page.is_real)
    first = next(real, None)
    is_gate = first and all(
        page.found_by is FoundBy.REDIRECT and _GATE.search(urls.split(page.url).path) for page in chain([first], real)
    )
    return first.url.partition("?")[0] if first and is_gate else None


def count_failing(job: Job, findings: Sequence[FindingRow]) -> int:
    severities = [severity.value for severity in Severity]
    failing = severities[: severities.index(job.options.fail_on) + 1] if job.options.fail_on != "never" else []
    return sum(finding.severity in failing and finding.id not in job.baseline for finding in findings)


def _how_to_go_on(job: Job, pages: int) -> str:
    if job.verb is not Verb.CRAWL and job.run.listed and not job.store.frontier.has_pending():
        return f"The analysis was cut short ({job.cut_by}). Run the same command again."
    cause = f" ({job.cut_by})" if job.cut_by else ""
    return (
        f"The run was cut short{cause}, so the results for its {counted(pages, 'page')} are incomplete. "
        f"To continue, run the crawl again with -a resume=true -a out={job.store.folder}"
    )
