"""The check that looks back at the last run."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.moved_pages import MovedPages
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity

TOPIC = Topic("History")


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    "a URL that was indexable or had this finding in the last run, and is now gone or redirects to an unrelated page, "
    "while its text of at least `min_words` stands at another URL",
    "Redirect it to the URL that has its text now, so that its links and its ranking carry over.",
    cause="pages that have moved without a redirect",
    compares_text=True,
)
def moved_without_redirect(page: Page, moved: MovedPages) -> Iterator[Hit]:
    successor = moved.successors.get(page.url)
    if successor:
        now = f"redirects to {page.signals.redirect}" if page.signals.redirect else f"answers HTTP {page.status}"
        yield Hit(page.url, f"It {now}, and the text that it had stands at {successor}.", successor)
