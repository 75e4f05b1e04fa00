"""The check for pages that say the same in other words."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.decide.pair import Pair
from dupcrawl.facts.duplicates.meaning import Meaning
from dupcrawl.facts.site import Site
from dupcrawl.messages.checks import meaning as say
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


# A canonical must name a duplicate of the page, which a rewording is not. So that is never the advice here.
@TOPIC.check(
    About.PAGE,
    Severity.WARNING,
    say.SAME_MEANING,
    yields_to=("unresolved_duplicate", "untranslated_alternate"),
    compares_text=True,
)
def same_meaning(page: Page, site: Site, meaning: Meaning) -> Iterator[Hit]:
    group = meaning.group_of.get(page.id)
    if group is None or page.id == group.pages[0]:
        return
    closest, similarity = meaning.closest[page.id]
    keeper = site.pages[group.pages[0]]
    detail = say.says_the_same(site.pages.url(closest), similarity, len(group.pages), keeper.url)
    yield Hit(page.url, detail, keeper.url, None if Pair(site, page, keeper).may_be_merged else say.SET_APART)
