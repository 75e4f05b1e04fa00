"""Why each member of a cluster is a duplicate. Its kind of page decides first, as that limits what is safe to do."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from dupcrawl import urls
from dupcrawl.decide.local_versions import by_place
from dupcrawl.decide.redirect_safety import has_a_purpose, is_same_page
from dupcrawl.decide.spellings import differing_parameters, spelling_differences
from dupcrawl.facts.duplicates.clusters import Members
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.facts.text.untranslated import Untranslated
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.causes import PDF_COPY, REDIRECTING, REGIONAL, UNTRANSLATED, Cause, CauseKind, Remedy
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.page import Page
from dupcrawl.urls.pagination import counts_pages
from dupcrawl.urls.queries import address_of, session_ids

_WORDS_NAMED = 4
_NUMBERS_OR_A_DATE = re.compile(r"[\W\d]*|(?:\d\d? )?\w+ (?:\d\d? )?(?:19|20)\d\d")

_PAGINATION = Cause(CauseKind.REPEATING_LIST, Remedy.END_THE_LIST)
_FIRST_PAGE = Cause(CauseKind.FIRST_PAGE, Remedy.CANONICAL_TO_THE_LIST)
_ARCHIVES = Cause(CauseKind.ARCHIVES, Remedy.EXCERPTS_OR_NOINDEX)
_FULL_TEXT = Cause(CauseKind.LISTS_IN_FULL, Remedy.EXCERPTS)
_SAME_ITEMS = Cause(CauseKind.SAME_ITEMS, Remedy.SET_LISTS_APART)
_SAME = Cause(CauseKind.SAME_TEXT, Remedy.REDIRECT_TO_KEEPER)
_NEAR = Cause(CauseKind.NEAR_TEXT, Remedy.MERGE_OR_REWRITE)
_SHARED_DESCRIPTION = Cause(CauseKind.SHARED_DESCRIPTION, Remedy.DESCRIBE_EACH)
_SIMILAR_PDFS = Cause(CauseKind.SIMILAR_PDFS, Remedy.CANONICAL_HEADER_IF_SUPERSEDED)
_OF_KIND = {
    PageKind.UTILITY: Cause(CauseKind.UTILITY_PAGES, Remedy.NOINDEX),
    PageKind.ATTACHMENT: Cause(CauseKind.ATTACHMENT_PAGES, Remedy.DROP_ATTACHMENT_PAGES),
    PageKind.MOBILE: Cause(CauseKind.MOBILE_PAGES, Remedy.CANONICAL_TO_DESKTOP),
}
_EXPLAIN_A_LIST = (CauseKind.HOSTS, CauseKind.LOCALE_FOLDERS)


class _Counterparts(NamedTuple):
    """A member, and the best members that it is a spelling, a copy and a version of. Each may be itself."""

    page: Page
    spelling: Page
    copy: Page
    version: Page


@dataclass(frozen=True)
class _Parameters:
    """Parameters combine freely, and a cause for each combination is no to-do list."""

    pages_with: Counter[str]
    always_with: dict[str, set[str]]

    @classmethod
    def of(cls, site: Site, clusters: Iterable[Members]) -> Self:
        found = cls(Counter(), {})
        for members in clusters:
            if not any("?" in page.url for page in members):
                continue
            for page, spelling, _, _ in _counterparts(site, members):
                names = differing_parameters(page.url, spelling.url)
                found.pages_with.update(names)
                for name in names:
                    found.always_with.setdefault(name, set(names)).intersection_update(names)
        return found

    def to_blame(self, names: list[str]) -> list[str]:
        """The commonest of a page's parameters, and those that it never comes without."""
        if not names:
            return []
        return sorted(self.always_with[max(names, key=self.pages_with.__getitem__)])


class Blame:
    def __init__(self, site: Site, clusters: Iterable[Members]) -> None:
        self._site, self._declarations, self._kinds = site, site.get(Declarations), site.get(Kinds)
        self._parameters = _Parameters.of(site, clusters)

    def of_members(self, members: Members, swapped: Sequence[str]) -> list[Cause]:
        """For each member but the keeper."""
        template = _by_swapped_words(swapped)
        if not template.pattern and all(self._kinds[page.id] is PageKind.PRODUCT for page in members):
            template = _SHARED_DESCRIPTION
        causes = []
        near_in_folders: dict[int, CauseKind] = {}
        for number, found in enumerate(_counterparts(self._site, members)):
            page, is_copy = found.page, found.copy is not found.page
            original = found.copy if is_copy else members[0]
            cause = self._of_pdf(found, members[0]) or self._by_address(page, found.spelling)
            cause = cause or self._by_kind(found, original)
            if cause is None:
                cause = by_place(page, original, is_copy) or (_SAME if is_copy else template)
                if not is_copy and cause.kind in (CauseKind.PARALLEL_FOLDERS, CauseKind.LOCALE_FOLDERS):
                    near_in_folders[number] = cause.kind
                cause = self._made_safe(cause, page, original)
            causes.append(cause)
        # /london/plumber and /leeds/plumber are each meant to rank, so a canonical would be the wrong advice.
        if CauseKind.PARALLEL_FOLDERS in near_in_folders.values() and template.kind is CauseKind.SWAPPED_WORDS:
            for number in near_in_folders:
                causes[number] = template
        return causes

    def of_keeper(self, keeper: Page) -> Cause | None:
        """The best of several login pages or filtered lists is no page to keep either."""
        kind = self._kinds[keeper.id]
        if not keeper.indexable:
            return None
        if kind in (PageKind.UTILITY, PageKind.ATTACHMENT):
            return _OF_KIND[kind]
        return self._as_facet(keeper)

    def _of_pdf(self, found: _Counterparts, keeper: Page) -> Cause | None:
        """None for another spelling of its address, which the server's rule for all URLs will mend."""
        page = found.page
        if not page.is_pdf:
            return None
        if found.spelling is not page and "?" not in page.url + found.spelling.url:
            return None
        if self._declarations.are_alternates(page.url, keeper.url):
            return self._by_declaration(page, keeper)
        # Two data sheets or yearly forms may differ only in a few figures.
        if keeper.is_pdf and not is_same_page(page, keeper, self._site.options.min_words):
            return _SIMILAR_PDFS
        return PDF_COPY

    def _by_address(self, page: Page, other: Page) -> Cause | None:
        if self._kinds[page.id] is PageKind.UTILITY and (other is page or self._kinds[other.id] is PageKind.UTILITY):
            return _OF_KIND[PageKind.UTILITY]
        sessions = session_ids(page.url)
        if sessions:
            return Cause(CauseKind.SESSION_IDS, Remedy.SESSIONS_IN_COOKIES, tuple(sessions))
        if other is page:
            return self._as_facet(page)
        declared = self._by_declaration(page, other)
        if declared and urls.without_tracking(page.url) != other.url:
            return declared
        return self._as_facet(page) or self._by_spelling(page, other)

    def _as_facet(self, page: Page) -> Cause | None:
        plain = self._kinds.unfiltered(page)
        if (
            plain is None
            or self._kinds[page.id] is PageKind.UTILITY
            or self._declarations.is_named_by_hreflang(page.url)
        ):
            return None
        names = differing_parameters(page.url, plain.url)
        names = [name for name in names if not urls.is_tracking(name) and not counts_pages(name)]
        return Cause(CauseKind.FACETS, Remedy.CANONICAL_TO_UNFILTERED, tuple(names)) if names else None

    def _by_spelling(self, page: Page, other: Page) -> Cause | None:
        differing = differing_parameters(page.url, other.url)
        shared = {name for name, _ in urls.parameters(other.url)}.intersection(differing)
        names = sorted(name for name in shared if not urls.is_tracking(name))
        if names:
            # Even the best spelling has the parameter, so it picks the page: ?id=1 and ?id=2.
            if page.content_hash != other.content_hash:
                return None
            return Cause(CauseKind.PARAMETER_VALUES, Remedy.CANONICAL_TO_ONE_VALUE, tuple(names))
        first, *others = spelling_differences(page.url, other.url, self._parameters.to_blame(differing))
        return first._replace(also=tuple(others))

    def _by_declaration(self, page: Page, other: Page) -> Cause | None:
        declarations = self._declarations
        if declarations.share_a_list(page.url, other.url):
            ours, theirs = declarations.positions[page.url].number, declarations.positions[other.url].number
            if ours != theirs and max(ours, theirs) > 1:
                return _PAGINATION if ours > 1 else None
            if ours != theirs:
                return _FIRST_PAGE
        if declarations.differ_in_language(page.url, other.url):
            return UNTRANSLATED
        if declarations.are_alternates(page.url, other.url):
            return REGIONAL
        return None

    def _by_kind(self, found: _Counterparts, original: Page) -> Cause | None:
        page, kind = found.page, self._kinds[found.page.id]
        if kind in _OF_KIND:
            return _OF_KIND[kind]
        if found.version is not page:
            root = self._site.get(Versions).of_page[page.id].root
            return Cause(CauseKind.VERSIONS, Remedy.CANONICAL_TO_CURRENT_VERSION, (urls.split(root).path,))
        if page.id in self._site.get(Untranslated).originals:
            return UNTRANSLATED
        declared = self._by_declaration(page, original)
        if declared or kind not in LISTS:
            return declared
        cause = by_place(page, original, is_copy=False)
        if cause and cause.kind in _EXPLAIN_A_LIST:
            return self._made_safe(cause, page, original)
        if kind is PageKind.ARCHIVE:
            return _ARCHIVES
        return _SAME_ITEMS if self._kinds[original.id] in LISTS else _FULL_TEXT

    def _made_safe(self, cause: Cause, page: Page, original: Page) -> Cause:
        if cause.remedy not in REDIRECTING:
            return cause
        if has_a_purpose(page, original, self._site):
            return cause._replace(remedy=Remedy.CANONICAL_TO_KEEPER)
        if cause.kind is not CauseKind.HOSTS and not is_same_page(page, original, self._site.options.min_words):
            return cause._replace(remedy=Remedy.MERGE_OR_REWRITE)
        return cause


def _counterparts(site: Site, members: Members) -> Iterator[_Counterparts]:
    """For each member but the keeper."""
    version_of = site.get(Versions).of_page
    spellings: dict[str, Page] = {}
    copies: dict[str | None, Page] = {}
    versions: dict[tuple[str, str], Page] = {}
    for page in members:
        spelling = spellings.setdefault(address_of(page.url), page)
        copy = copies.setdefault(page.content_hash, page)
        best_version, version = page, version_of.get(page.id)
        if version:
            best_version = versions.setdefault((version.root, version.rest), page)
            # A page that was renamed between two versions.
            of_keeper = version_of.get(members[0].id)
            if (
                best_version is page
                and of_keeper
                and of_keeper.root == version.root
                and of_keeper.label != version.label
            ):
                best_version = members[0]
        if page is not members[0]:
            yield _Counterparts(page, spelling, copy, best_version)


def _by_swapped_words(swapped: Sequence[str]) -> Cause:
    if not swapped:
        return _NEAR
    # Versions and dates differ from cluster to cluster, and naming them would split one cause into many.
    if all(map(_NUMBERS_OR_A_DATE.fullmatch, swapped)):
        return Cause(CauseKind.SWAPPED_NUMBERS, Remedy.REWRITE_OR_MERGE)
    named = tuple(shortened(words, 30) for words in swapped[:_WORDS_NAMED])
    return Cause(CauseKind.SWAPPED_WORDS, Remedy.REWRITE_OR_MERGE, named)
