"""Keeps a crawl from acting on the site. Whatever a planner asks for passes here."""

from collections.abc import Iterable, Iterator

from dupcrawl.audit.run import Run
from dupcrawl.config.options import without_secret
from dupcrawl.store.frontier import Planned
from dupcrawl.urls.actions import is_withheld
from dupcrawl.urls.private import is_private


def harmless(run: Run, planned: Iterable[Planned]) -> Iterator[Planned]:
    return (one for one in planned if not (one.purpose.is_probe and is_private(one.url)) and _may_ask(run, one.url))


def _may_ask(run: Run, url: str) -> bool:
    is_logged_in = run.record.is_logged_in
    if not is_withheld(url, is_logged_in):
        return True
    listed_by = run.store.frontier.listed_by(url)
    is_offered = listed_by != without_secret(run.options.url_file or "")
    return listed_by is not None and not is_withheld(url, is_logged_in, is_listed=True, is_offered=is_offered)
