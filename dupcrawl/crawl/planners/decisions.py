"""Asks for the targets of a person's decisions that nothing else leads to, as they may have gone."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.facts.structure.redirect_list import main_origin
from dupcrawl.model.answers import WITH_A_TARGET
from dupcrawl.model.page import FoundBy, Purpose
from dupcrawl.store.frontier import Planned, State


def targets_of_decisions(run: Run) -> Iterator[Planned]:
    frontier = run.store.frontier
    moves = [] if frontier.count(State.QUEUED) else [row for row in run.store.decisions().rows if row.target]
    if not moves:
        return
    whole = partial(urls.on_origin, origin=main_origin(run.store, run.record))
    in_use = (row for row in moves if row.action in WITH_A_TARGET and ("*" in row.url or whole(row.url) in frontier))
    targets = dict.fromkeys(whole(row.target) for row in in_use if row.target and "*" not in row.target)
    unmet = (url for url in targets if url in run.scope and not run.scope.excludes(url) and url not in frontier)
    most = run.options.max_pages
    wanted = list(islice(unmet, None if most is None else max(0, most - frontier.count(State.DONE))))
    frontier.add_found([(url, FoundBy.HISTORY) for url in wanted], hops=0)
    yield from (Planned(url, Purpose.PAGE) for url in wanted)
