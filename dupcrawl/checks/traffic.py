"""The check that needs figures of clicks."""

from collections.abc import Iterator

from dupcrawl.checks.canonicals import WRONG_TARGET
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.facts.structure.destinations import Destinations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.messages.checks import traffic as say
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    say.TRAFFIC_TO_NON_INDEXABLE,
    yields_to=WRONG_TARGET,
    separate_causes=1,
    even_if_handled=True,
)
def traffic_to_non_indexable(page: Page, traffic: Traffic, kinds: Kinds, destinations: Destinations) -> Iterator[Hit]:
    clicks = traffic.of(page.url)
    if not clicks or page.outcome is Outcome.REDIRECT or page.status == 401 or kinds[page.id] is PageKind.UTILITY:
        return
    reason, canonical = why_not_indexable(page), page.canonicalised_to
    if reason and page.outcome is Outcome.HTTP_ERROR:
        yield Hit(page.url, say.cannot_rank(clicks, reason), fix=say.IF_AN_ERROR, subject="errors")
    elif reason:
        yield Hit(page.url, say.cannot_rank(clicks, reason), subject="noindex or blocked")
    elif canonical and destinations.has_right_canonical(page.id):
        fix = say.IF_RIGHTLY_CANONICALISED
        yield Hit(page.url, say.canonicalised(clicks, canonical), canonical, fix, Severity.NOTICE, "canonicalised")
    elif canonical:
        yield Hit(
            page.url, say.canonicalised(clicks, canonical), canonical, say.IF_CANONICALISED, subject="canonicalised"
        )
