"""After a late `resume` the crawl is planned again. The pages that are still fresh come from the store."""

from dupcrawl.audit.run import Run
from dupcrawl.crawl.planners.found_urls import FoundUrls
from dupcrawl.crawl.planners.waves import next_wave
from dupcrawl.model.page import ShutOut
from dupcrawl.model.work import batches

_PAGES_AT_ONCE = 2000


def next_wave_to_request(run: Run) -> bool:
    """Plans waves until one has a URL that must be requested. False when there is none."""
    while next_wave(run):
        if not _reuse_fresh_pages(run) or run.store.frontier.queued(0, 1):
            return True
    return False


def _reuse_fresh_pages(run: Run) -> bool:
    store, found_urls = run.store, FoundUrls(run)
    fresh = store.read_times.reusable()
    count = len(fresh)
    for batch in batches(list(fresh), _PAGES_AT_ONCE):
        for pending in store.frontier.still_queued(batch):
            shut_out = ShutOut(fresh.pop(pending.page))
            if reading := store.pages.signals_and_links(pending.page, run.recipe_key):
                if not pending.purpose.is_probe:
                    found_urls.note(pending, reading)
                store.frontier.mark_reused(pending.page, shut_out)
    if len(fresh) == count:
        return False
    store.read_times.save_reusable(fresh)
    store.commit()
    return True
