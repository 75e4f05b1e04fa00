"""Asks once more, at the end of the crawl, for the answers that a limiter or a failing origin could explain."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from dupcrawl.audit.run import Run
from dupcrawl.facts.duplicates.stand_ins import NOTICE_WORDS, calls_itself_a_notice, label_of
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.work import tracked
from dupcrawl.store.frontier import Planned, State
from dupcrawl.urls.paths import slug_of

_MOST_LOOKS = 3
"""All doubtful answers get the first. Only those that call themselves a notice get the others."""


def second_look(run: Run) -> Iterable[Planned]:
    """It plans no new URL, but puts some that are done back into the queue."""
    frontier, record = run.store.frontier, run.record
    if run.options.build_folder or record.looks >= _MOST_LOOKS or frontier.count(State.QUEUED):
        return ()
    changed = run.store.past_texts.changed_pages(record.previous) if record.previous and not record.looks else set()
    # A real page of some length is in no doubt unless it has changed.
    stored, count = run.store.pages.short_or_unreal(NOTICE_WORDS, changed), frontier.count(State.DONE)
    pages = tracked(run.progress, "Choosing pages to ask again", stored, count)
    doubted = {page.url for page in pages if _is_a_notice(page)} if record.looks else set(_doubted(run, pages, changed))
    record.looks = record.looks + 1 if doubted else _MOST_LOOKS
    frontier.set_state(doubted, State.QUEUED)
    return ()


def _doubted(run: Run, pages: Iterator[Page], changed: Container[PageId]) -> Iterator[str]:
    previous = run.record.previous
    alike: defaultdict[object, list[tuple[PageId, str]]] = defaultdict(list)
    for page in pages:
        is_short, has_changed = page.words < NOTICE_WORDS, page.id in changed
        is_dropped = page.is_gone or page.outcome is Outcome.SOFT_404 or (is_short and page.signals.noindex)
        has_lost_its_text = has_changed and (is_dropped or page.signals.redirect or (page.is_real and is_short))
        if (is_dropped and page.in_sitemap) or has_lost_its_text or _is_a_notice(page):
            yield page.url
        elif page.is_real and (is_short or has_changed):
            label = label_of(page) if has_changed else (page.signals.title, page.signals.heading)
            alike[label, page.words].append((page.id, page.url))
    shared = [one for one in alike.values() if len(one) > 1 and len({slug_of(url) for _, url in one}) > 1]
    # What the last run saw too has been asked for twice already.
    unchanged = set(run.store.past_texts.unchanged(previous)) if previous and shared else set()
    yield from (url for shown_at in shared for page, url in shown_at if page not in unchanged)


def _is_a_notice(page: Page) -> bool:
    return page.is_real and calls_itself_a_notice(page)
