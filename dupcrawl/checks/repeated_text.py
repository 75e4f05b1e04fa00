"""Checks for pages that share much of their text without being duplicates."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.groups import Groups
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.text.languages import Languages
from dupcrawl.facts.text.own_text import Containers, LittleOwnText
from dupcrawl.facts.text.passages import Passages
from dupcrawl.messages.checks import repeated_text as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.model.kinds import LISTS
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity
from dupcrawl.urls.locales import without_locale

TOPIC = Topic(say.TITLE)


@TOPIC.check(
    About.PAGE, Severity.NOTICE, say.REPEATS_OTHER_PAGES, yields_to=("unresolved_duplicate",), compares_text=True
)
def repeats_other_pages(page: Page, site: Site, containers: Containers, _passages: Passages) -> Iterator[Hit]:
    if page.id in containers.held and not site.get(Groups).is_secondary[site.pages.place(page.id)]:
        held = list(map(site.pages.url, containers.held[page.id]))
        detail = say.contains(len(held), some_of(held))
        fix = say.FIX_SHOW_EXCERPTS if site.get(Kinds)[page.id] in LISTS else None
        yield Hit(page.url, detail, held[0], say.FIX_NOINDEX_HEADER if page.is_pdf else fix)


@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    say.LITTLE_OWN_TEXT,
    yields_to=("untranslated_alternate", "same_meaning"),
    compares_text=True,
    separate_causes=5,
)
def little_own_text(page: Page, site: Site, little: LittleOwnText, _passages: Passages) -> Iterator[Hit]:
    if page.id not in little.of_page:
        return
    share, partner, family = little.of_page[page.id]
    other = site.pages.url(partner)
    detail = say.also_elsewhere(share, page.words, other)
    if without_locale(other) != without_locale(page.url):
        yield Hit(page.url, detail, other, subject=site.pages.url(family) if family else "")
    elif not site.get(Languages).is_in_its_language(page):
        yield Hit(page.url, detail, other, say.FIX_TRANSLATE)
