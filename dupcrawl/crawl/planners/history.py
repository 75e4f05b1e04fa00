"""Asks again for the URLs of the last run that nothing leads to any more. To hide a page does not fix it."""

from collections.abc import Iterator
from itertools import chain, islice

from dupcrawl.audit.run import Run
from dupcrawl.config.options import is_web_address
from dupcrawl.config.starts import start_checksum
from dupcrawl.model.listing import SitemapState
from dupcrawl.model.page import BY_LINK, FoundBy, Purpose
from dupcrawl.model.pdfs import is_pdf_link
from dupcrawl.store.frontier import Planned, State
from dupcrawl.urls.private import is_private
from dupcrawl.urls.queries import without_session_in_path, without_tags


def history_last(run: Run) -> Iterator[Planned]:
    frontier, previous = run.store.frontier, run.record.previous
    if previous is None or frontier.count(State.QUEUED):
        return
    # Old URLs must not make a verdict of a run that could read none of the site.
    if not any(page.is_real for page in run.store.pages.starting_at("")):
        return
    known = dict.fromkeys(chain(_of_findings(run, previous), _indexable(run, previous)))
    unmet = (url for url in known if url in run.scope and run.scope.select(url) == url and url not in frontier)
    # An earlier release may have taken a visitor's URL from an export. A session id was given to the crawl itself.
    unmet = (url for url in unmet if not is_private(without_session_in_path(without_tags(url))))
    most = run.options.max_pages
    room = None if most is None else max(0, most - frontier.count(State.DONE))
    wanted = list(islice(unmet, room))
    frontier.add_found([(url, FoundBy.HISTORY) for url in wanted], hops=0)
    yield from (Planned(url, Purpose.PAGE) for url in wanted)


def _of_findings(run: Run, previous: int) -> Iterator[str]:
    """Not those that another `url` led to, unless this one leads to their sitemap too."""
    start, sitemaps = start_checksum(run.options), run.store.frontier.sitemaps()
    followed = {url for url, state in sitemaps.items() if state is not SitemapState.SKIPPED}
    for past in run.store.history.findings(previous):
        check = run.checks.get(past.code)
        # A sitemap that this run does not know may lie in an index that the spider skipped.
        is_same_audit = past.start in (None, start) and len(followed) == len(sitemaps)
        if check and check.is_about_a_page and (is_same_audit or past.source in followed):
            named = (past.url, past.related_url, past.closest_url)
            yield from (url for url in named if url and is_web_address(url) and url not in sitemaps)


def _indexable(run: Run, previous: int) -> Iterator[str]:
    """Only where this run has looked wherever the last one found them."""
    start, sitemaps = start_checksum(run.options), run.store.frontier.sitemaps()
    saw_all = not run.record.listing_has_gaps and all(state is SitemapState.READ for state in sitemaps.values())
    if run.record.truncated or not saw_all:
        return
    for past in run.store.history.pages_not_met_again(previous):
        is_same_audit = past.start in (None, start) or past.source in sitemaps
        is_followed = run.options.follow_links or (run.options.pdf and is_pdf_link(past.url))
        if is_same_audit and (past.source != BY_LINK or is_followed):
            yield past.url
