"""The kind of each page: by its own markup first, then by its place in the site, and last by its URL."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.page_table import PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.urls.queries import without_view

_ACTION = re.compile(
    r"[?&](?:(?:action|do)=(?:edit|submit|history|revisions|diff|info|raw|login|logout|register|resendpwd|lostpassword"
    r"|backlink|recent|index|media|search|purge|random\w*|export\w*|watch|add\w*)(?:&|$)"
    r"|(?:replytocom|add[-_]to[-_]\w+|oldid|diff|rev|returnto|redirect_to|redlink)=)|[/=]Special:"
    r"|/(?:reviews?|comments?)/(?:add|new|create|reply)/?(?:\?|$)",
    re.IGNORECASE,
)
_SEARCH = re.compile(r"[?&](?:s|q|search|query|keywords?)=[^/&]*(?:&|$)", re.IGNORECASE)
_FUNCTION = (
    r"(?:(?:wp-)?log[-_]?(?:in|out)|sign[-_]?(?:in|up|out)|register|basket|cart|checkout|(?:my-)?accounts?|wish-?list"
    r"|search|random|wp-admin|(?:lost|forgot|reset)[-_]password|password[-_]reset)(?:\.\w+)?"
)
_IN_A_FUNCTION = re.compile(rf"(?:/\w\w(?:[-_]\w\w)?)?/{_FUNCTION}(?:/|$)", re.IGNORECASE)
_ENDS_IN_A_FUNCTION = re.compile(rf"/(?:{_FUNCTION}|edit|add)/?$", re.IGNORECASE)
_LATER_PAGE = r"(?:/page/\d+)?/?(?:index\.html)?$"
_ARCHIVE = re.compile(
    rf"/(?:(?:tags?|tagged|authors?)/[^/]+|(?:19|20)\d\d/[01]\d(?:/[0-3]\d)?){_LATER_PAGE}", re.IGNORECASE
)
_MAYBE_AN_ARCHIVE = re.compile(rf"/(?:archives?|(?:19|20)\d\d){_LATER_PAGE}", re.IGNORECASE)
_CATEGORY = re.compile(r"/(?:(?:product-)?categor(?:y|ies)|collections)/(?!.*\bproducts?/)", re.IGNORECASE)
_MOBILE = re.compile(r"(?<=://)m(?:obile)?\.|(?<!/)/m(?:obile)?(?=/)", re.IGNORECASE)
_OTHER_VIEW = re.compile(r"(?:^|[/_.?&-])(?:print|printable|amp|embed)(?:[/_.=&-]|$)", re.IGNORECASE)
_FRAMES_A_FILE = re.compile(r"[?&]attachment_id=|[=:][^/&=]+\.(?:jpe?g|png|gif|webp|svg|pdf)(?:&|$)", re.IGNORECASE)
_FEW_WORDS = 100


@dataclass(frozen=True)
class Kinds(Fact):
    pages: PageTable
    _at: Sequence[PageKind | None]

    @classmethod
    def compute(cls, site: Site) -> Self:
        # These have stages of their own, which would end this one.
        for fact in (Versions, Declarations):
            site.get(fact)
        kinds = []
        mobile: list[str] = []
        for page in site.each_page("Telling the kinds of pages"):
            kinds.append(_kind(page, site))
            mobile += _mobile_alternates(page, site.pages)
        for url in mobile:
            kinds[site.pages.place_of_url(url)] = PageKind.MOBILE
        return cls(site.pages, kinds)

    def __getitem__(self, page: PageId) -> PageKind | None:
        return self._at[self.pages.place(page)]

    def unfiltered(self, page: Page) -> Page | None:
        """The list of which this page is a sorted or filtered view."""
        if "?" not in page.url:
            return None
        plain = self.pages.find(without_view(page.url))
        if plain is None or plain.id == page.id or not (self[page.id] in LISTS or self[plain.id] in LISTS):
            return None
        return plain


def is_utility(page: Page) -> bool:
    """It goes by the page alone, so it can be asked before anything else is known of the site."""
    signals, url = page.signals, unquote(page.url)
    if _ACTION.search(url):
        return True
    if signals.kind or signals.likely_kind is PageKind.PRODUCT:
        return signals.kind is PageKind.UTILITY
    # A manual's page on logging in has more to say than a login page, and its site wants it found.
    is_unwanted = not (page.in_sitemap and page.indexable)
    is_slight = page.words < _FEW_WORDS or bool(signals.noindex)
    path = urls.split(url).path
    if _IN_A_FUNCTION.match(path):
        return is_slight or (is_unwanted and "?" in url)
    return is_unwanted and bool(_SEARCH.search(url) or (is_slight and _ENDS_IN_A_FUNCTION.search(path)))


def is_other_view(url: str) -> bool:
    """For printing, AMP or embedding."""
    return _OTHER_VIEW.search(url, len(urls.origin_of(url))) is not None


def _kind(page: Page, site: Site) -> PageKind | None:
    if page.outcome is Outcome.NOT_HTML or page.is_pdf:
        return PageKind.FILE
    if is_utility(page):
        return PageKind.UTILITY
    if not page.is_real:
        return None
    if page.id in site.get(Versions).of_page:
        return PageKind.VERSION
    declared, likely, path = page.signals.kind, page.signals.likely_kind, urls.split(page.url).path
    if declared not in (None, PageKind.LIST):
        return declared
    if _FRAMES_A_FILE.search(unquote(page.url)):
        return PageKind.ATTACHMENT
    is_list = PageKind.LIST in (declared, likely) or _shows_its_match(page, site)
    if _CATEGORY.search(path):
        return PageKind.LIST if is_list or likely is not PageKind.PRODUCT else likely
    if _ARCHIVE.search(path) or (is_list and _MAYBE_AN_ARCHIVE.search(path)):
        return PageKind.ARCHIVE
    if is_list or (likely is None and page.url in site.get(Declarations).positions):
        return PageKind.LIST
    return likely


def _shows_its_match(page: Page, site: Site) -> bool:
    """A list of one item looks like that item, but its subheading links there."""
    match = page.signals.teased and site.get(Matches).strongest(page.id)
    if not match:
        return False
    other = site.pages[match.other]
    return other.url in page.signals.teased and other.signals.heading_key != page.signals.heading_key


def _mobile_alternates(page: Page, pages: PageTable) -> Iterator[str]:
    named = page.signals.mobile
    if named and named != page.url and named in pages:
        yield named
    desktop, found = _MOBILE.subn("", page.url, count=1)
    if (
        found
        and page.is_real
        and not page.is_pdf
        and (desktop in pages or desktop.replace("://", "://www.", 1) in pages)
    ):
        yield page.url
