"""The check for answers that stand in for a page while part of the site fails."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.messages.checks import outages as say
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.PAGE, Severity.ERROR, say.FAILED_AT_ONCE, compares_text=True, even_if_handled=True)
def failed_at_once(page: Page) -> Iterator[Hit]:
    if page.outcome is Outcome.STAND_IN:
        yield Hit(page.url, page.signals.detail, severity=None if page.in_sitemap else Severity.WARNING)
