"""The check that needs figures of clicks."""

from collections.abc import Iterator

from dupcrawl.checks.canonicals import WRONG_TARGET
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.messages.checks import traffic as say
from dupcrawl.messages.phrases import counted
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)

_IF_CANONICALISED = "Nothing, if its canonical is the page that should get those clicks. If not, let it name itself."
_IF_AN_ERROR = "Restore the page, or redirect it to the one that takes its place."


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    say.TRAFFIC_TO_NON_INDEXABLE,
    yields_to=WRONG_TARGET,
    separate_causes=1,
    even_if_handled=True,
)
def traffic_to_non_indexable(page: Page, traffic: Traffic, kinds: Kinds) -> Iterator[Hit]:
    clicks = traffic.of(page.url)
    if not clicks or page.outcome is Outcome.REDIRECT or page.status == 401 or kinds[page.id] is PageKind.UTILITY:
        return
    has, reason = f"It has {counted(clicks, 'click')}, but", why_not_indexable(page)
    if reason and page.outcome is Outcome.HTTP_ERROR:
        yield Hit(page.url, f"{has} {reason}.", fix=_IF_AN_ERROR, subject="errors")
    elif reason:
        yield Hit(page.url, f"{has} {reason}.", subject="noindex or blocked")
    elif page.canonicalised_to:
        detail = f"{has} its canonical is {page.canonicalised_to}."
        yield Hit(page.url, detail, page.canonicalised_to, _IF_CANONICALISED, subject="canonicalised")
