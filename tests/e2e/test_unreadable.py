"""A page whose reading ran out of time is read again when it is given more."""

from contextlib import closing

import pytest

from dupcrawl.audit.contents import refresh_readings, unreadable
from dupcrawl.audit.opening import open_analysis
from dupcrawl.config.limits import Limits
from sites import markup, prose


def test_analyze_with_a_longer_limit_reads_the_page(site):
    site.add("/", "<a href=/slow>Slow</a>", "/")
    # The parser looks through all open elements for each stray end tag.
    runaway = "<span>" * 15_000 + "</p>" * 15_000
    site.add("/slow", f"{markup(prose('slow'))}<a href=/never-requested></a>{runaway}", "/slow")
    crawl = site.audit("-sDUPCRAWL_READ_TIMEOUT=0.2", follow_links=True)
    assert crawl.issues("/slow") == {"page_unreadable"}
    longer = site.audit(verb="analyze")
    assert (longer.issues("/slow"), longer.pages["/slow"]["words"]) == (set(), "200")
    assert site.audit("-sDUPCRAWL_READ_TIMEOUT=0.2", verb="analyze").tables == longer.tables


@pytest.mark.parametrize(("had", "gets", "is_read"), [(60, 61, True), (60, 0, True), (60, 60, False), (0, 60, False)])
def test_only_more_time_is_worth_another_try(site, had, gets, is_read):
    site.add_unique(1)
    site.audit()
    with closing(open_analysis({"out": str(site.out)}, Limits(read_timeout=gets))) as run:
        (page,) = run.stored_site().pages
        run.store.pages.put_reading(page.id, run.recipe_key, unreadable(TimeoutError(), had))
        refresh_readings(run)
        assert run.store.pages.get(page.id).is_real is is_read
