"""What to do with a filtered list or a page of search results that is no duplicate."""

from collections.abc import Iterator, Mapping

from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.clicks import Clicks
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.indexable_views import IndexableViews, View
from dupcrawl.messages.checks import views as say
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.decisions import Action, Decision, Relation
from dupcrawl.model.page import Page
from dupcrawl.model.sharing import shared


def for_indexable_views(site: Site, of_duplicates: Mapping[str, Decision]) -> Iterator[tuple[str, Decision]]:
    """They get noindex, unless the plan canonicalises other views of their filters or list: one template writes all."""
    if "indexable_view" in site.options.ignore or not (views := site.get(IndexableViews)).of_url:
        return
    moved = {
        (one.cause, one.target) for one in of_duplicates.values() if one.is_open and one.action is Action.CANONICAL
    }
    of_facets = [(cause.pattern, target) for cause, target in moved if cause and cause.kind is CauseKind.FACETS]
    facets, lists = {names for names, _ in of_facets}, {target for _, target in of_facets}
    canonicalised = {views.family_of.get(name) for names in facets for name in names} - {None}
    named = set(site.pages.columns["canonical"][site.pages.columns["canonicalised"]].tolist())
    for url, view in views.of_url.items():
        place = site.pages.place_of_url(url)
        decision = Decision(
            None, Action.NOINDEX, None, say.what_it_is(is_search=view.is_search, is_empty=view.is_empty)
        )
        whole = site.pages.find(view.whole_list)
        has_company = views.family_of[view.filters[0]] in canonicalised if view.filters else () in facets
        if whole and whole.indexable and (has_company or whole.url in lists):
            cause, reason = Cause(CauseKind.FACETS, view.filters), f"{decision.reason} {say.LIKE_THE_OTHERS}"
            decision = Decision(Relation.VIEW, Action.CANONICAL, whole.url, reason, shared(cause), is_open=True)
        doubt = _doubt(site, site.pages.at(place), view, is_a_canonical=place in named)
        decision = decision.asking(doubt) if doubt else decision
        yield url, decision._replace(reason=shared(decision.reason))


def _doubt(site: Site, page: Page, view: View, *, is_a_canonical: bool) -> str | None:
    """A site may well mean a filter's page to rank."""
    if clicks := site.get(Clicks).of(page.url):
        return say.has_clicks(clicks)
    if page.in_sitemap:
        return say.IS_LISTED
    if is_a_canonical or site.get(Declarations).is_named_by_hreflang(page.url):
        return say.IS_NAMED
    if view.has_own_title:
        return say.HAS_OWN_TITLE
    return None if view.is_sure else say.ONLY_BY_ITS_URL
