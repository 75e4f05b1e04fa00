"""Plans the links to follow."""

from collections import defaultdict

from dupcrawl.audit.run import Run
from dupcrawl.crawl.planners.bounds import LinkBounds, holds_back_nofollow
from dupcrawl.crawl.sampling.sampler import Admission, Sampler
from dupcrawl.messages import crawling as say
from dupcrawl.model.page import FoundBy, Purpose
from dupcrawl.store.frontier import Planned, State
from dupcrawl.urls.actions import is_withheld

_ALL_LINKS = (FoundBy.LINK, FoundBy.NOFOLLOW)


def links_within_bounds(run: Run) -> list[Planned]:
    run.store.frontier.reopen(State.AWAITS_SAMPLE)
    return _within_bounds(run, *((FoundBy.LINK,) if holds_back_nofollow(run) else _ALL_LINKS))


def nofollow_links_last(run: Run) -> list[Planned]:
    """Edit, reply and login links would use up max_pages, so they wait until nothing else is left."""
    if run.record.is_logged_in or run.store.frontier.count(State.QUEUED):
        return []
    return _within_bounds(run, FoundBy.NOFOLLOW)


def sampled_out_links_again(run: Run) -> list[Planned]:
    """When all other links are read, it shows whether the samples have led to pages that nothing else links to."""
    frontier, record = run.store.frontier, run.record
    if record.sampled_from_depth is None or frontier.count(State.QUEUED):
        return []
    if record.pages_at_review == (pages := frontier.count(State.DONE)):
        return []
    record.pages_at_review = pages
    record.unsampled += map(list, sorted(Sampler(run).views_that_lead_further()))
    # The time that these links have waited does not make them lie deeper in the site.
    record.waves_without_depth, record.sampled_from_depth = record.wave - record.sampled_from_depth, None
    frontier.reopen(State.SAMPLED_OUT)
    return _within_bounds(run, *((FoundBy.LINK,) if record.is_logged_in else _ALL_LINKS))


def _within_bounds(run: Run, *ways: FoundBy) -> list[Planned]:
    """The shortest URLs come first, as they tend to be the real pages."""
    frontier, record = run.store.frontier, run.record
    links = [url for url in frontier.urls(State.FOUND, *ways) if not is_withheld(url, record.is_logged_in)]
    if not links:
        return []
    bounds, sampler, depth = LinkBounds(run), Sampler(run), record.wave - record.waves_without_depth
    planned, set_aside = [], defaultdict(list)
    for url in sorted(links, key=lambda url: (len(url), url)):
        if (admission := sampler.admission(url)) is not Admission.FOLLOW:
            set_aside[admission].append(url)
        elif bound := bounds.reached_by(url, depth):
            record.truncate(say.links_not_followed(bound))
        else:
            bounds.add(url)
            sampler.add(url)
            planned.append(Planned(url, Purpose.LINK))
    frontier.set_state(set_aside[Admission.WAIT], State.AWAITS_SAMPLE)
    frontier.set_state(set_aside[Admission.SAMPLE_OUT], State.SAMPLED_OUT)
    if set_aside[Admission.SAMPLE_OUT] and record.sampled_from_depth is None:
        record.sampled_from_depth = depth
    return planned
