"""Checks for titles, descriptions and headings that pages share."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.site import Site
from dupcrawl.facts.text.labels import Label, SharedLabels
from dupcrawl.messages.checks import labels as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)

_LONGEST_QUOTE = 100
_SEPARATE_CAUSES = 20


def _sharing(label: Label, page: Page, site: Site, labels: SharedLabels) -> Iterator[Hit]:
    shared = labels.of_page.get((label, page.id))
    if shared is None:
        return
    first, second = shared.pages[:2]
    other = site.pages.url(second if page.id == first else first)
    leader, *others = (one for one in shared.labels if _code(one) not in site.options.ignore)
    subject = say.shared_labels(_quoted(leader, site.pages[first]), others)
    detail = say.shares(label, _quoted(label, page), other, len(shared.pages) - 2)
    yield Hit(page.url, detail, other, say.own_labels(leader, *others), subject=subject, cause_code=_code(leader))


def _code(label: Label) -> str:
    return f"duplicate_{label}"


def _quoted(label: Label, page: Page) -> str:
    return f'"{shortened(label.of(page) or "", _LONGEST_QUOTE)}"'


@TOPIC.check(About.PAGE, Severity.NOTICE, say.DUPLICATE_TITLE, compares_text=True, separate_causes=_SEPARATE_CAUSES)
def duplicate_title(page: Page, site: Site, labels: SharedLabels) -> Iterator[Hit]:
    return _sharing(Label.TITLE, page, site, labels)


@TOPIC.check(
    About.PAGE, Severity.NOTICE, say.DUPLICATE_DESCRIPTION, compares_text=True, separate_causes=_SEPARATE_CAUSES
)
def duplicate_description(page: Page, site: Site, labels: SharedLabels) -> Iterator[Hit]:
    return _sharing(Label.DESCRIPTION, page, site, labels)


@TOPIC.check(About.PAGE, Severity.NOTICE, say.DUPLICATE_HEADING, compares_text=True, separate_causes=_SEPARATE_CAUSES)
def duplicate_heading(page: Page, site: Site, labels: SharedLabels) -> Iterator[Hit]:
    return _sharing(Label.HEADING, page, site, labels)
