"""The check that looks back at the last run."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.moved_pages import MovedPages
from dupcrawl.messages.checks import history as say
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.PAGE, Severity.WARNING, say.MOVED_WITHOUT_REDIRECT, compares_text=True)
def moved_without_redirect(page: Page, moved: MovedPages) -> Iterator[Hit]:
    successor = moved.successors.get(page.url)
    if successor:
        target = page.signals.redirect
        detail = say.redirects_elsewhere(target, successor) if target else say.is_gone(page.status, successor)
        yield Hit(page.url, detail, successor)
