"""Whether there is a verdict, and what it is."""

import re
from collections import Counter

from dupcrawl import urls
from dupcrawl.audit.run import Run, Verb
from dupcrawl.config.credentials import why_401
from dupcrawl.extract.html.maintenance import FULL_PAGE_WORDS, says_it_is_down
from dupcrawl.facts.page_table import PageTable
from dupcrawl.messages.phrases import counted
from dupcrawl.model.page import FoundBy
from dupcrawl.model.response import Outcome
from dupcrawl.model.words import count_words

NO_VERDICT = 2

_TOO_MANY_FOR_ONE_NOTICE = 5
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


def is_cut(run: Run) -> bool:
    return bool(run.stop.cut_by) or not _crawl_has_ended(run)


def how_to_go_on(run: Run, pages: int) -> str:
    """For a run that is cut."""
    cut_by = run.stop.cut_by
    if run.verb is not Verb.CRAWL and _crawl_has_ended(run):
        return f"The analysis was cut short ({cut_by}). Run the same command again."
    cause = f" ({cut_by})" if cut_by else ""
    return (
        f"The run was cut short{cause}, so the results for its {counted(pages, 'page')} are incomplete. "
        f"To continue, run the crawl again with -a resume=true -a out={run.store.folder}"
    )


def why_nothing_was_read(run: Run, pages: PageTable) -> str | None:
    gate = _gate(pages)
    if gate:
        return f"No real page could be read: the listed URLs redirect to {gate}. Get past it with -a headers=."
    if pages.columns["is_real"].any():
        return _one_notice_everywhere(run, pages)
    if not pages:
        # A small site may leave a shard nothing to do.
        return run.record.listing_problem or (None if run.options.shard else "No page was found to audit.")
    outcome, count = Counter(page.outcome for page in pages).most_common(1)[0]
    example = next(page for page in pages if page.outcome is outcome)
    what, advice = _ADVICE[outcome]
    if outcome is Outcome.NEEDS_JAVASCRIPT and run.options.render == "never":
        advice = "Run with -a render=auto."
    if example.status == 401:
        advice = f"So {why_401(run, example.url)}."
    evidence = f"to {example.signals.redirect}." if example.signals.redirect else example.signals.detail
    sentences = (
        f"No real page could be read. {count:,} of {counted(len(pages), 'URL')}: {what}.",
        f"For example {example.url}",
        evidence and f"({evidence.rstrip('.')}).",
        advice,
    )
    return " ".join(filter(None, sentences))


def exit_code(problem: str | None, failing: int) -> int:
    if problem:
        return NO_VERDICT
    return 1 if failing else 0


def _crawl_has_ended(run: Run) -> bool:
    return run.record.listed and not run.store.frontier.has_pending()


def _one_notice_everywhere(run: Run, pages: PageTable) -> str | None:
    """An application that was down from the start, behind a sitemap that is a plain file, leaves no page to ask."""
    if pages.columns["words"].max() >= FULL_PAGE_WORDS:
        return None
    shown = [page for page in pages if page.outcome in (Outcome.PAGE, Outcome.SOFT_404)]
    if len(shown) < _TOO_MANY_FOR_ONE_NOTICE:
        return None
    with run.store.texts as texts:
        first = texts.blocks(shown[0].id)
        for page in shown:
            blocks = texts.blocks(page.id)
            is_the_same = blocks.words == first.words and page.signals.title == shown[0].signals.title
            if count_words(blocks.words) >= FULL_PAGE_WORDS:
                return None
            if not (blocks.words and is_the_same) and not says_it_is_down(page.signals.title, blocks.text):
                return None
    return (
        f"No real page could be read: all {len(shown):,} pages show one short notice, so the site seems to be down. "
        f"For example {shown[0].url}. If that is not their main text, name it with -a content_css=."
    )


def _gate(pages: PageTable) -> str | None:
    """The login page that stands in front of the whole site, if there is one."""
    gate = None
    for page in pages.where(pages.columns["is_real"]):
        if page.found_by is not FoundBy.REDIRECT or not _GATE.search(urls.split(page.url).path):
            return None
        gate = gate or page.url.partition("?")[0]
    return gate
