"""The checks of the site's lasting list of redirects."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.decide.decisions import Decisions
from dupcrawl.decide.lasting import RedirectFault, Reviewed
from dupcrawl.messages.checks import redirects as say
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.REDIRECT, Severity.WARNING, say.REDIRECT_LOST)
def redirect_lost(decisions: Decisions) -> Iterator[Hit]:
    for entry, _, evidence, question in _with(RedirectFault.LOST, decisions):
        yield Hit(entry.source, evidence, entry.end, say.FIX_PAGE_AGAIN if question else None)


@TOPIC.check(About.REDIRECT, Severity.WARNING, say.REDIRECT_TARGET_GONE)
def redirect_target_gone(decisions: Decisions) -> Iterator[Hit]:
    for entry, _, evidence, _ in _with(RedirectFault.DEAD_END, decisions):
        has_moved = entry.seen not in (None, entry.end)
        yield Hit(entry.source, evidence, entry.end, say.FIX_TARGET_MOVED if has_moved else None)


@TOPIC.check(About.REDIRECT, Severity.NOTICE, say.REDIRECT_CHAIN)
def redirect_chain(decisions: Decisions) -> Iterator[Hit]:
    for entry, _, evidence, _ in _with(RedirectFault.CHAIN, decisions):
        yield Hit(entry.source, evidence, entry.end)


def _with(fault: RedirectFault, decisions: Decisions) -> Iterator[Reviewed]:
    return (one for one in decisions.of_listed.values() if one.fault is fault)
