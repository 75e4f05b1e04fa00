"""Whether there is a verdict, and what it is."""

import re
from collections import Counter

from dupcrawl import urls
from dupcrawl.audit.run import Run, Verb
from dupcrawl.config.credentials import why_401
from dupcrawl.extract.html.maintenance import FULL_PAGE_WORDS, says_it_is_down
from dupcrawl.facts.page_table import PageTable
from dupcrawl.messages import credentials, downloads, sitemaps
from dupcrawl.messages import verdict as say
from dupcrawl.messages.phrases import with_hints
from dupcrawl.model.page import FoundBy
from dupcrawl.model.response import Outcome

NO_VERDICT = 2

_TOO_MANY_FOR_ONE_NOTICE = 5
_MAY_BE_A_NOTICE = (Outcome.PAGE, Outcome.SOFT_404, Outcome.STAND_IN)
_GATE = re.compile(r"\b(?:password|log[-_]?in|sign[-_]?in|sso|auth)\b", re.IGNORECASE)


def is_cut(run: Run) -> bool:
    return bool(run.stop.cut_by) or not _crawl_has_ended(run)


def how_to_go_on(run: Run, pages: int) -> str:
    """Tells the user how to finish a run that was cut short."""
    cut_by = run.stop.cut_by
    if run.verb is not Verb.CRAWL and _crawl_has_ended(run):
        return say.analysis_cut(cut_by)
    return say.crawl_cut(cut_by, pages, run.store.folder)


def why_nothing_was_read(run: Run, pages: PageTable) -> str | None:
    gate = _gate(pages)
    if gate:
        return say.behind_a_login(gate)
    if notice := _one_notice_everywhere(run, pages):
        return notice
    if pages.columns["is_real"].any():
        return None
    if not pages:
        # A small site may leave a shard nothing to do.
        if run.record.listing_problem:
            return with_hints(run.record.listing_problem, sitemaps.HINTS)
        return None if run.options.shard else say.NO_PAGE
    outcome, count = Counter(page.outcome for page in pages).most_common(1)[0]
    example = next(page for page in pages if page.outcome is outcome)
    advice = say.ADVICE.get(outcome, "")
    if outcome is Outcome.NEEDS_JAVASCRIPT and run.options.render == "never":
        advice = say.RENDER
    if example.status == 401:
        advice = say.because_of_401(why_401(run, example.url))
    evidence = f"to {example.signals.redirect}." if example.signals.redirect else example.signals.detail
    return with_hints(
        say.nothing_read(outcome, count, len(pages), example.url, evidence, advice), downloads.HINTS | credentials.HINTS
    )


def exit_code(problem: str | None, failing: int) -> int:
    if problem:
        return NO_VERDICT
    return 1 if failing else 0


def _crawl_has_ended(run: Run) -> bool:
    return run.record.listed and not run.store.frontier.has_pending()


def _one_notice_everywhere(run: Run, pages: PageTable) -> str | None:
    """An application that was down from the start, behind a sitemap that is a plain file, leaves no page to ask."""
    if pages.columns["words"].max(initial=0) >= FULL_PAGE_WORDS:
        return None
    shown = [page for page in pages if page.status == 200 and page.outcome in _MAY_BE_A_NOTICE]
    if len(shown) < _TOO_MANY_FOR_ONE_NOTICE or all(page.outcome is Outcome.SOFT_404 for page in shown):
        return None
    with run.store.texts as texts:
        first = texts.blocks(shown[0].id)
        for page in shown:
            blocks = texts.blocks(page.id)
            is_the_same = blocks.words == first.words and page.signals.title == shown[0].signals.title
            if blocks.word_count >= FULL_PAGE_WORDS:
                return None
            if not (blocks.words and is_the_same) and not says_it_is_down(page.signals.title, blocks.text):
                return None
    return say.one_notice(len(shown), shown[0].url)


def _gate(pages: PageTable) -> str | None:
    """The login page that stands in front of the whole site, if there is one."""
    gate = None
    for page in pages.where(pages.columns["is_real"]):
        if page.found_by is not FoundBy.REDIRECT or not _GATE.search(urls.split(page.url).path):
            return None
        gate = gate or page.url.partition("?")[0]
    return gate
