"""A duplicate beside a page that it might give way to: what can be observed of the two."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.decide.patterns import by_path, by_swapped_words
from dupcrawl.facts.duplicates.identities import Identities
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.links import Links
from dupcrawl.facts.text import names
from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.decisions import Action, Relation
from dupcrawl.model.hreflang_codes import normalised_code
from dupcrawl.model.identity import Aspect, Differences, Trait
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.page import Page
from dupcrawl.urls.kinds import PRODUCT
from dupcrawl.urls.locales import are_local_versions
from dupcrawl.urls.paths import adds_to, compare_paths, slug_of
from dupcrawl.urls.spellings import is_respelling

SUBJECTS = (Aspect.PRODUCT, Aspect.EVENT, Aspect.PLACE)
MEDIA = (Aspect.PLAYER, Aspect.PICTURE)
_FOLDERS = (CauseKind.PATH_PREFIX, CauseKind.PATH_PART, CauseKind.PARALLEL_FOLDERS)


class Relationship(NamedTuple):
    """What a page is to another, and the action that this alone calls for."""

    other: Page
    relation: Relation
    action: Action
    reason: str
    cause: Cause
    suggestion: Action | None = None
    is_plain: bool = False
    """Whether the other's URL is plainly the one to keep, so that its being the keeper is no guess."""
    yields_clicks: bool = False
    """Whether the page's clicks are really the other's, as those of an AMP view are."""


@dataclass(frozen=True)
class Pair:
    site: Site
    page: Page
    other: Page
    swapped_words: Sequence[str] = ()
    is_common_answer: bool = False
    """Whether many unrelated URLs show the page's text, as they do for a gate or an app's shell."""
    sees_all_links: bool = True

    @cached_property
    def found(self) -> Differences:
        return self.site.get(Identities)[self.page.id, self.other.id]

    @cached_property
    def is_same_address(self) -> bool:
        return urls.address_of(self.page.url) == urls.address_of(self.other.url)

    @property
    def is_respelling(self) -> bool:
        return is_respelling(self.page.url, self.other.url)

    @property
    def has_same_text(self) -> bool:
        return self.page.content_hash == self.other.content_hash

    @cached_property
    def has_same_names(self) -> bool:
        return names.has_same_names(self.page, self.other)

    @cached_property
    def are_named_otherwise(self) -> bool:
        """Then a word in the URL, such as print or ref, is not enough to make the page a view of the other."""
        return names.are_named_otherwise(self.page, self.other)

    @property
    def has_same_slug(self) -> bool:
        return slug_of(self.page.url) == slug_of(self.other.url)

    @property
    def is_short(self) -> bool:
        return self.page.words < max(1, self.site.options.min_words)

    @property
    def may_be_linked(self) -> bool:
        return bool(self.site.get(Links).inlinks(self.page.id)) or not self.sees_all_links

    @property
    def is_plain(self) -> bool:
        return self.is_respelling or adds_to(self.page.url, self.other.url)

    @cached_property
    def are_products(self) -> bool:
        has_product_data = any(trait.aspect is Aspect.PRODUCT for trait in (*self.found.ours, *self.found.theirs))
        return has_product_data or self.found.is_one_item or self.either_is(PageKind.PRODUCT)

    @property
    def seem_products(self) -> bool:
        """It also goes by their URLs, which is enough to choose the advice but not to move a page."""
        has_their_urls = all(PRODUCT.search(one.url) for one in (self.page, self.other))
        return self.are_products or (has_their_urls and not self.are_lists)

    @property
    def are_lists(self) -> bool:
        is_an_item = self.are_products or self.kind_of(self.page) is PageKind.ARTICLE
        return self.either_is(*LISTS) or (self.found.is_mostly_links and not is_an_item)

    @cached_property
    def are_translations(self) -> bool:
        """By their lang attributes, by hreflang, or by the codes in their URLs. It needs no identity."""
        url, other_url, declarations = self.page.url, self.other.url, self.site.get(Declarations)
        ours, theirs = (normalised_code(one.signals.language or "") for one in (self.page, self.other))
        if ours and theirs and ours != theirs:
            return True
        if self.is_respelling:
            return False
        if declarations.are_alternates(url, other_url) or declarations.differ_in_language(url, other_url):
            return True
        return are_local_versions(url, other_url, ours if ours == theirs else None)

    @property
    def may_be_merged(self) -> bool:
        """Whether both are ordinary texts for one audience, of which an editor could make one. It needs no identity."""
        kinds = self.site.get(Kinds)
        are_ordinary = all(
            kinds[one.id] in (None, PageKind.ARTICLE) and not kinds.is_format(one) for one in (self.page, self.other)
        )
        return are_ordinary and not (self.are_translations or self.is_same_address or urls.is_home(self.page.url))

    def kind_of(self, page: Page) -> PageKind | None:
        """A page in a version's folder is still a list or a product."""
        kind = self.site.get(Kinds)[page.id]
        return page.signals.kind or page.signals.likely_kind if kind in (PageKind.VERSION, PageKind.MOBILE) else kind

    def either_is(self, *kinds: PageKind) -> bool:
        return self.kind_of(self.page) in kinds or self.kind_of(self.other) in kinds

    def has(self, aspect: Aspect) -> bool:
        """Whether the page has something of this sort that the other lacks."""
        return any(trait.aspect is aspect for trait in self.found.ours)

    @cached_property
    def difference(self) -> tuple[Trait, bool] | None:
        """The most telling trait that speaks against their being one page, and whether it is the page's."""
        passing: set[Aspect] = set()
        # Beside a post or a product, teasers are a box of related pages. On other pages they may be the content.
        if (
            self.is_respelling
            or self.either_is(PageKind.ARTICLE, PageKind.PRODUCT)
            or names.is_marked_as_copy(self.page)
        ):
            passing.add(Aspect.ITEMS)
        # One page at one address can only differ in a hidden field by the time of the request.
        if self.is_same_address:
            passing.add(Aspect.FORM)
        ours = next((trait for trait in self.found.ours if trait.aspect not in passing), None)
        theirs = next((trait for trait in self.found.theirs if trait.aspect in (*SUBJECTS, *MEDIA)), None)
        return (ours, True) if ours else (theirs, False) if theirs else None

    @property
    def cause_of_text(self) -> Cause:
        """For pages that are not one page, and whose URLs therefore explain nothing."""
        if self.seem_products:
            return Cause(CauseKind.SHARED_DESCRIPTION)
        if self.swapped_words and not self.has_same_text:
            return by_swapped_words(self.swapped_words)
        return self._unexplained

    @cached_property
    def cause_of_url(self) -> Cause:
        """For a page that is, or may be, the other one at a second URL."""
        cause = by_path(self.page.url, self.other.url)
        if cause and cause.kind in _FOLDERS and (self.are_products or self._is_under_a_category):
            return Cause(CauseKind.CATEGORY_PATHS)
        return cause or self._unexplained

    @property
    def _unexplained(self) -> Cause:
        return Cause(CauseKind.SAME_TEXT if self.has_same_text else CauseKind.NEAR_TEXT)

    @property
    def _is_under_a_category(self) -> bool:
        """Whether the folders that only the page's URL has are those of a list, and the other's are not."""
        paths = compare_paths(self.page.url, self.other.url)
        folder = "/".join([urls.origin_of(self.page.url), *paths.before, *paths.ours])
        lists = filter(None, (self.site.pages.find(folder + ending) for ending in ("", "/", ".html")))
        is_filed = not paths.theirs and not re.search(r"(?i)/(?:old|archives?)$", folder)
        return is_filed and bool(paths.ours) and any(self.site.get(Kinds)[one.id] is PageKind.LIST for one in lists)

    def related(self, relation: Relation, action: Action, reason: str, cause: Cause | None = None) -> Relationship:
        return Relationship(self.other, relation, action, reason, cause or self.cause_of_url, is_plain=self.is_plain)

    def view(self, reason: str, cause: Cause | None = None, *, yields_clicks: bool = False) -> Relationship:
        related = self.related(Relation.VIEW, Action.CANONICAL, reason, cause)
        return related._replace(is_plain=True, yields_clicks=yields_clicks)

    def distinct(self, reason: str, cause: Cause | None = None) -> Relationship:
        return self.related(Relation.DISTINCT, Action.EDIT, reason, cause or self.cause_of_text)

    def ask(self, relation: Relation, suggestion: Action, reason: str, cause: Cause | None = None) -> Relationship:
        return self.related(relation, Action.ASK, reason, cause)._replace(suggestion=suggestion)
