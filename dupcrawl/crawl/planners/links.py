"""Plans the links to follow."""

from collections.abc import Iterator

from dupcrawl.audit.run import Run
from dupcrawl.crawl.planners.bounds import LinkBounds, holds_back_nofollow
from dupcrawl.messages import crawling as say
from dupcrawl.model.page import FoundBy, Purpose
from dupcrawl.store.frontier import Planned, State
from dupcrawl.urls.actions import is_withheld


def links_within_bounds(run: Run) -> Iterator[Planned]:
    ways = (FoundBy.LINK,) if holds_back_nofollow(run) else (FoundBy.LINK, FoundBy.NOFOLLOW)
    return _within_bounds(run, *ways)


def nofollow_links_last(run: Run) -> Iterator[Planned]:
    """Edit, reply and login links would use up max_pages, so they wait until nothing else is left."""
    if not run.record.is_logged_in and not run.store.frontier.count(State.QUEUED):
        yield from _within_bounds(run, FoundBy.NOFOLLOW)


def _within_bounds(run: Run, *ways: FoundBy) -> Iterator[Planned]:
    """The shortest URLs come first, as they tend to be the real pages."""
    wanted = (
        url for url in run.store.frontier.urls(State.FOUND, *ways) if not is_withheld(url, run.record.is_logged_in)
    )
    links = sorted(wanted, key=lambda url: (len(url), url))
    if not links:
        return
    bounds = LinkBounds(run)
    for url in links:
        if bound := bounds.reached_by(url, run.record.wave):
            run.record.truncate(say.links_not_followed(bound))
        else:
            bounds.add(url)
            yield Planned(url, Purpose.LINK)
