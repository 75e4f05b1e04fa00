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
from dupcrawl.messages.phrases import counted, percent, some_of
from dupcrawl.model.kinds import LISTS
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity
from dupcrawl.urls.locales import without_locale

TOPIC = Topic(say.TITLE)

_SHOW_EXCERPTS = "Show excerpts on it in place of the full text. It stays indexable."
_NOINDEX_HEADER = "If the pages should rank in its place, send `X-Robots-Tag: noindex` with it. It stays online."
_TRANSLATE = "Translate the rest of it, and link its language versions with hreflang."


@TOPIC.check(
    About.PAGE, Severity.NOTICE, say.REPEATS_OTHER_PAGES, yields_to=("unresolved_duplicate",), compares_text=True
)
def repeats_other_pages(page: Page, site: Site, containers: Containers, _passages: Passages) -> Iterator[Hit]:
    if page.id in containers.held and not site.get(Groups).is_secondary[site.pages.place(page.id)]:
        held = list(map(site.pages.url, containers.held[page.id]))
        detail = f"It holds all or most of the text of {counted(len(held), 'other page')}: {some_of(held)}."
        fix = _SHOW_EXCERPTS if site.get(Kinds)[page.id] in LISTS else None
        yield Hit(page.url, detail, held[0], _NOINDEX_HEADER if page.is_pdf else fix)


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
    detail = f"{percent(share)} of its {page.words:,} words also stand on other pages, such as {other}."
    if without_locale(other) != without_locale(page.url):
        yield Hit(page.url, detail, other, subject=site.pages.url(family) if family else "")
    elif not site.get(Languages).is_in_its_language(page):
        yield Hit(page.url, detail, other, _TRANSLATE)
