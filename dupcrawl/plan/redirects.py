"""The redirects of a plan: those of the site's list, and those that this run adds to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from dupcrawl import urls
from dupcrawl.config.starts import start_checksum
from dupcrawl.decide.decisions import Decisions
from dupcrawl.decide.lasting import reason_of
from dupcrawl.facts.site import Site
from dupcrawl.messages import redirects as say
from dupcrawl.model.plan import LIVE, NEW, Move, PlannedRedirect
from dupcrawl.model.redirects import ListedRedirect


def next_list(site: Site, moves: Iterable[Move]) -> list[ListedRedirect]:
    """Sorted by source. `moves` are the redirects among this run's decisions."""
    entries = {url: one.entry for url, one in site.get(Decisions).of_listed.items()}
    start = start_checksum(site.options)
    for url, target, reason, cause_id in moves:
        known = entries.get(url)
        if known is None or (known.is_withdrawn and not known.is_settled):
            entries[url] = ListedRedirect(url, target, target, reason, cause_id, site.record.number, start=start)
        else:
            entries[url] = known._replace(cause_id=cause_id or known.cause_id)
    return [entries[url] for url in sorted(entries)]


def to_deploy(entries: Iterable[ListedRedirect]) -> list[PlannedRedirect]:
    return [
        PlannedRedirect(one.source, one.end, reason_of(one), one.cause_id, LIVE if one.is_live else NEW)
        for one in entries
        if not one.is_withdrawn
    ]


def notes_on_the_list(site: Site, entries: Sequence[ListedRedirect]) -> Iterator[str]:
    overruled = [one for one in entries if one.is_ordered and one.given not in (None, one.target, one.end)]
    if overruled:
        yield say.overruled_by_a_decision(overruled[0].source, overruled[0].file, len(overruled) - 1)
    if site.options.fetch_from:
        return
    number = site.record.number
    held = [one for one in entries if not one.is_withdrawn]
    foreign = Counter(urls.host_name(one.source) for one in held if not site.scope.has_host_of(one.source))
    waiting = sum(number not in (one.asked, one.planned) for one in held) - foreign.total()
    if waiting > 0:
        yield say.some_checked(len(held) - waiting - foreign.total(), len(held))
    if foreign:
        yield say.on_other_hosts(foreign.total(), foreign.most_common(1)[0][0])
