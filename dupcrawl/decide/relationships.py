"""For each member of a cluster, the page that it gives way to, and what it is to that page.

That is the keeper, unless the member is more closely tied to another: /de/a/ gives way to /de/a, not to /en/a.
A page is only set beside pages that rank above it, so no moves within a cluster form a loop.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from dupcrawl import urls
from dupcrawl.decide.pair import Pair, Relationship
from dupcrawl.decide.relations import CAUSE_OF_TOOL, relate
from dupcrawl.facts.duplicates.clusters import Cluster, Clusters, Members
from dupcrawl.facts.duplicates.identities import Identities
from dupcrawl.facts.parameters.unread_views import UnreadViews
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.facts.text.names import plain_title
from dupcrawl.facts.text.swapped_words import SwappedWords
from dupcrawl.facts.text.untranslated import Untranslated
from dupcrawl.messages import decisions as say
from dupcrawl.model.causes import UNTRANSLATED, Cause, CauseKind
from dupcrawl.model.decisions import Action, Relation
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.work import tracked
from dupcrawl.urls.editions import without_number
from dupcrawl.urls.locales import locales_in
from dupcrawl.urls.pagination import counts_pages
from dupcrawl.urls.paths import original_of, slug_of
from dupcrawl.urls.queries import differing_parameters, session_ids, shows_more_items

_ONE_THING = (Relation.ALIAS, Relation.VIEW, Relation.COPY, Relation.EDITION)
_UNRELATED_URLS = 4
"""So many URLs with one text are likelier a gate or a shell than copies that someone made."""


@dataclass(frozen=True)
class Relationships(Fact):
    """To compute it reads the identities. `of_members` then works out one cluster at a time, which saves memory."""

    site: Site
    sees_all_links: bool

    @classmethod
    def compute(cls, site: Site) -> Self:
        for fact in (SwappedWords, Untranslated):
            site.get(fact)
        clusters = site.get(Clusters)
        needed = [
            (page.id, other.id)
            for cluster in tracked(site.tools.progress, "Pairing duplicates", clusters, len(clusters))
            for page, others in _counterparts(site, clusters.members(cluster))
            for other in others
            if not Pair(site, page, other).are_translations
        ]
        site.get(Identities).read(site, needed)
        return cls(site, site.crawl_is_whole and site.options.shard is None and not site.get(UnreadViews).total)

    def of_members(self, cluster: Cluster, members: Members) -> dict[PageId, Relationship]:
        """The keeper has one only if it is itself a filtered list or a tool, and so no page to keep."""
        site, found = self.site, {}
        swapped, slugs = site.get(SwappedWords).of_cluster.get(cluster.id, ()), _slugs_by_text(members)
        for page, others in _counterparts(site, members):
            is_common = len(slugs[page.content_hash, page.signals.title]) >= _UNRELATED_URLS
            pairs = [Pair(site, page, other, swapped, is_common, self.sees_all_links) for other in others]
            relationship = _as_facet(site, page) or (_closest(site, pairs) if pairs else _as_tool(site, page))
            if relationship:
                found[page.id] = relationship
        return found


def _counterparts(site: Site, members: Members) -> Iterator[tuple[Page, list[Page]]]:
    """Each member with the better ones that it may belong to, the closest first. A filtered list needs none."""
    best: dict[Hashable, Page] = {}
    for page in members:
        keys = list(_ties(site, page))
        wanted = (page.canonicalised_to, *keys[:2], original_of(page.url), without_number(page.url), *keys[2:])
        others = {best[key].id: best[key] for key in wanted if key in best}
        # Another spelling of a better page is not for a third page to give way to.
        for key in (page.url,) if keys[0] in best else (page.url, *keys):
            best.setdefault(key, page)
        yield page, [] if _as_facet(site, page) else list(others.values())


def _ties(site: Site, page: Page) -> Iterator[Hashable]:
    """What a page may have in common with another, the most telling first. The last is common to all."""
    signals, version = page.signals, site.get(Versions).of_page.get(page.id)
    declared = (signals.language, *locales_in(page.url))
    locale = declared if any(declared) else tuple(sorted(site.get(Declarations).languages_of(page.url)))
    address = urls.address_of(page.url)
    yield address, urls.split(page.url).query
    yield address
    if version:
        yield "version", version.root, version.rest
    yield "slug", locale, slug_of(page.url), signals.heading_key
    yield "text", locale, page.content_hash, signals.title
    yield "title", locale, plain_title(page)
    yield "locale", locale
    yield "any"


def _closest(site: Site, pairs: list[Pair]) -> Relationship:
    found = []
    for pair in pairs:
        found.append(relate(pair))
        if found[-1].relation in _ONE_THING:
            return found[-1]
    page = pairs[0].page
    closest = next((one for one in found if one.relation is not Relation.TRANSLATION), None)
    if closest is None:
        return _as_tool(site, page, found[0].other) or found[0]
    if closest.action is Action.EDIT and page.id in site.get(Untranslated).originals:
        original = site.pages[site.get(Untranslated).originals[page.id]]
        return Relationship(original, Relation.TRANSLATION, Action.EDIT, say.UNTRANSLATED, UNTRANSLATED)
    return closest


def _as_facet(site: Site, page: Page) -> Relationship | None:
    """A sorted or filtered list gives way to the whole list, whether or not the two are alike."""
    kinds = site.get(Kinds)
    plain = kinds.unfiltered(page)
    if plain is None or kinds[page.id] is PageKind.UTILITY or session_ids(page.url):
        return None
    names = differing_parameters(page.url, plain.url)
    filters = tuple(name for name in names if not urls.is_tracking(name) and not counts_pages(name))
    pair = Pair(site, page, plain)
    if not (filters or page.url in kinds.filtered_by_path) or pair.are_translations or pair.are_named_otherwise:
        return None
    view = Relationship(
        plain, Relation.VIEW, Action.CANONICAL, say.FILTERED, Cause(CauseKind.FACETS, filters), is_plain=True
    )
    if shows_more_items(page.url) and page.words > plain.words:
        return view._replace(action=Action.ASK, suggestion=Action.NOINDEX, reason=say.WIDER_LIST)
    return view


def _as_tool(site: Site, page: Page, other: Page | None = None) -> Relationship | None:
    kind = site.get(Kinds)[page.id]
    if kind not in CAUSE_OF_TOOL:
        return None
    return Relationship(
        other or page, Relation.UNKNOWN, Action.ASK, say.TOOL[kind], CAUSE_OF_TOOL[kind], Action.NOINDEX
    )


def _slugs_by_text(members: Members) -> Mapping[tuple[str | None, str | None], set[str]]:
    slugs = defaultdict(set)
    for page in members:
        address = original_of(page.url) or urls.address_of(page.url)
        slugs[page.content_hash, page.signals.title].add(address.rpartition("/")[2])
    return slugs
