"""The check for filtered lists and search results that are open to search engines."""

from collections.abc import Iterator

from dupcrawl import urls
from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.decide.causes import Causes
from dupcrawl.decide.decisions import Decisions
from dupcrawl.facts.structure.indexable_views import IndexableViews
from dupcrawl.messages import advice
from dupcrawl.messages.checks import views as say
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity
from dupcrawl.urls.kinds import SEARCH_PARAMETER
from dupcrawl.urls.locales import without_locale

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.PAGE, Severity.WARNING, say.INDEXABLE_VIEW, separate_causes=5)
def indexable_view(page: Page, views: IndexableViews, decisions: Decisions, causes: Causes) -> Iterator[Hit]:
    view = views.of_url.get(page.url)
    if view is None:
        return
    detail = say.may_be_indexed(say.what_it_is(is_search=view.is_search, is_empty=view.is_empty))
    hit = Hit(page.url, detail, view.whole_list)
    if page.url in causes.of_url:
        yield hit._replace(fix=advice.page_fix(page.url, decisions.of_url[page.url]), cause=causes.of_url[page.url])
    elif view.is_search:
        yield hit._replace(subject=say.search_at(_pattern_of_search(page.url)))
    else:
        family = views.family_of[view.filters[0]] if view.filters else None
        yield hit._replace(subject=say.filters(family) if family else say.FILTERS_IN_THE_PATH)


def _pattern_of_search(url: str) -> str:
    """The parameter marks the search, as one template may serve it under every category and language."""
    name = next((name for name, _ in urls.parameters(url) if SEARCH_PARAMETER.fullmatch(name)), None)
    if name:
        return f"?{name}="
    return "/" + urls.split(without_locale(url)).path.strip("/").partition("/")[0]
