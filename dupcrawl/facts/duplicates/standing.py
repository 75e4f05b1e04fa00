"""The members that must not become the keeper by their clicks, links or sitemap entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum

from dupcrawl import urls
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.facts.text.names import is_marked_as_copy, names_without_year, plain_title, year_of
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.urls.editions import names_a_revision, without_number
from dupcrawl.urls.paths import current_of
from dupcrawl.urls.queries import is_tagged
from dupcrawl.urls.spellings import has_front_controller
from dupcrawl.urls.views import is_filter_of, is_format_of, is_permalink_in

_BASES_TRIED = 3
_EVERGREEN = 10_000
"""A page without a year is kept over its yearly editions."""


class Standing(IntEnum):
    """The lowest is kept."""

    PAGE = 0
    LONGER_URL = 1
    """The same address with a front controller, a filter or a tag added, or a second URL of the home page."""
    DERIVED = 2
    """A marked copy, a page that was set aside, a revision, a post's permalink or a list's later page."""
    FORMAT = 3
    """A print, AMP or mobile view, a utility page or an attachment page."""


def standings(site: Site, pages: Sequence[Page]) -> list[Standing]:
    kinds, declarations = site.get(Kinds), site.get(Declarations)
    at_address = defaultdict(list)
    for page in sorted(pages, key=lambda page: (len(page.url), page.url)):
        at_address[urls.address_of(page.url)].append(page)
    unmarked = {plain_title(page) for page in pages if not is_marked_as_copy(page)}
    homes = {(page.content_hash, page.signals.title) for page in pages if urls.is_home(page.url)}

    def of(page: Page) -> Standing:
        url, is_home = page.url, urls.is_home(page.url)
        bases = [
            one for key in _addresses_above(url) for one in at_address.get(key, ())[:_BASES_TRIED] if one is not page
        ]
        is_a_tool = kinds[page.id] in (PageKind.UTILITY, PageKind.ATTACHMENT)
        if is_a_tool or kinds.is_format(page) or any(is_format_of(url, base.url) for base in bases):
            return Standing.FORMAT
        if (
            (is_marked_as_copy(page) and plain_title(page) in unmarked)
            or current_of(url) in at_address
            or names_a_revision(url)
            or without_number(url) in at_address
            or declarations.is_later_page(url)
            or any(is_permalink_in(url, base.url) for base in bases)
        ):
            return Standing.DERIVED
        is_longer = (
            has_front_controller(url)
            or is_tagged(url)
            or kinds.unfiltered(page)
            or any(is_filter_of(url, base.url) for base in bases)
            or (not is_home and (page.content_hash, page.signals.title) in homes)
        )
        return Standing.LONGER_URL if is_longer else Standing.PAGE

    return list(map(of, pages))


def edition_ranks(site: Site, pages: Sequence[Page]) -> list[tuple[tuple[int, ...], int]]:
    """By version, then by year. A page that is no edition of another ranks with the newest."""
    versions = [site.get(Versions).of_page.get(page.id) for page in pages]
    best = min((version.rank for version in versions if version), default=())
    ranks = [version.rank if version else best for version in versions]
    years = list(map(year_of, pages))
    if not any(years):
        return [(rank, 0) for rank in ranks]
    newest: defaultdict[str, int] = defaultdict(int)
    names = list(map(names_without_year, pages))
    for year, its_names in zip(years, names, strict=True):
        for name in its_names:
            newest[name] = max(newest[name], year or _EVERGREEN)
    behind = (max(map(newest.__getitem__, its)) - (year or _EVERGREEN) for year, its in zip(years, names, strict=True))
    return list(zip(ranks, behind, strict=True))


def _addresses_above(url: str) -> Iterator[str]:
    address = urls.address_of(url)
    yield address
    yield address.rpartition("-")[0]
    for _ in range(3):
        address = address.rpartition("/")[0]
        yield address
