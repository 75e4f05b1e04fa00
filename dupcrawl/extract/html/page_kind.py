"""What a page's markup says about its kind, and when it was published."""

import json
import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from lxml import etree

from dupcrawl.extract.html.baskets import adds_one_item, has_a_basket_form, sells_one_item
from dupcrawl.extract.html.cards import Cards, look_of, read_cards
from dupcrawl.extract.html.main_text import MainText
from dupcrawl.extract.html.non_text import non_text_of, only_picture
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.roles import Role
from dupcrawl.extract.html.search_forms import answers_its_search_form
from dupcrawl.model.kinds import NonText, PageKind
from dupcrawl.model.response import Response

_SEARCH_CLASSES = r"search-(?:no-)?results|template-search|catalogsearch-\S+|path-search"
_SEARCH_CLASS = re.compile(rf"(?<!\S)(?:{_SEARCH_CLASSES})(?!\S)")
_CLASSES = {
    # From the most telling to the least. Each is what a common CMS or shop puts on <html> or <body>.
    PageKind.UTILITY: (
        rf"login|{_SEARCH_CLASSES}|woocommerce-(?:cart|checkout|account)|template-(?:cart|customers\S*)"
        r"|checkout-\w+-index|customer-account-\w+|path-user|ns-special"
        r"|action-(?:edit|submit|history|info|purge|credits|delete|protect|watch)"
    ),
    PageKind.ATTACHMENT: r"attachment|single-attachment|ns-6",
    PageKind.ARCHIVE: r"(?:tag|author)-template|(?=.*\barchive\b).*(?<!\S)(?:tag|date|author)|blog-tags-\S+",
    PageKind.LIST: (
        r"post-type-archive|tax-\w+|template-(?:collection|list-collections|blog)|catalog-category-view"
        r"|product-category-\d[\d_]*|category-id-\d+"
        r"|path-taxonomy|blog-list-page|ns-14|(?=.*\barchive\b).*(?<!\S)category"
    ),
    PageKind.PRODUCT: (
        r"single-product|template-product|catalog-product-view|product-product-\d+|product-id-\d+|is-ctl-product"
    ),
    PageKind.EVENT: r"single-(?:tribe_events|events?|mec-events|ajde_events)|(?:page-)?node-type-event",
    PageKind.ARTICLE: r"single-post|template-article|post-template|page-node-type-article|blog-post-page",
}
_KIND_OF_CLASSES = {kind: re.compile(rf"(?<!\S)(?:{names})(?!\S)") for kind, names in _CLASSES.items()}
# Some themes call every page a feed.
_FEED = re.compile(r"(?!.*(?<!\S)(?:single|singular|wp-singular|page)(?!\S)).*(?<!\S)hfeed(?!\S)", re.DOTALL)
_EVENTS = (
    *("Event", "BusinessEvent", "ChildrensEvent", "ComedyEvent", "DanceEvent", "EducationEvent", "ExhibitionEvent"),
    *("Festival", "FoodEvent", "Hackathon", "LiteraryEvent", "MusicEvent", "ScreeningEvent", "SocialEvent"),
    *("SportsEvent", "TheaterEvent", "VisualArtsEvent"),
)
_KIND_OF_TYPE = {
    **dict.fromkeys(("SearchResultsPage", "CheckoutPage"), PageKind.UTILITY),
    "CollectionPage": PageKind.LIST,
    **dict.fromkeys(("Product", "ProductGroup"), PageKind.PRODUCT),
    **dict.fromkeys(("Article", "BlogPosting", "NewsArticle", "TechArticle", "Recipe"), PageKind.ARTICLE),
    **dict.fromkeys(_EVENTS, PageKind.EVENT),
}
_KINDS_WITH_TYPES = tuple(dict.fromkeys(_KIND_OF_TYPE.values()))
_MANY_ITEMS = 3
_WORDS_A_TEASER = 150
_MOSTLY_LINKS = 0.6
_FEW_WORDS = 150
_LONGEST_DATA = 200_000
_LONGEST_CLASSES = 2000
_BESIDE_THE_PAGE = re.compile(r"modal|dialog|pop|drop-?down|drawer|header|footer|nav|menu|side|widget", re.IGNORECASE)
_LONGEST_DESCRIPTION = 1000
_LONGEST_CAPTION = 12
_OPEN_GRAPH_PRODUCTS = ("product", "og:product", "product.item")
_ARTICLE_NUMBER = re.compile(r"sku|mpn|gtin\d*|productID")
_ADDS_TO_A_CALENDAR = re.compile(
    r"\.ics(?:\?|$)|[?&](?:ical=1|format=ical)|google\.com/calendar/(?:event|render)\?.*dates="
)
_HIDING_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden", "mfp-hide"})
_SHOWS_WHEN_WIDE = re.compile(r"(?:\w+:|d-\w+-)(?:block|flex|grid)")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HOST = re.compile(r"\s*(?:https?:)?//(?:www\.)?([^/?#]*)", re.IGNORECASE)
DATE_NAMES = ("article:published_time", "datepublished", "dcterms.created", "dc.date.issued", "pubdate", "date")
_UPDATED = re.compile(r"(?!.*publish).*(?:updated|modified).*", re.DOTALL)
_ITEM_TYPES = etree.XPath("descendant-or-self::*/@itemtype")


class Described(NamedTuple):
    kind: PageKind | None
    """By structured data, the CMS's classes or a login form."""
    likely_kind: PageKind | None
    """By weaker signs, which give way to a telling URL."""
    published: str | None
    frame: int
    is_search: bool
    picture: str | None
    """The address of the file that a page of the kind `media` shows."""


def describe(root: Element, response: Response, main: MainText, words: int, teasers: int) -> Described:
    """`words` and `teasers` are counted in the main text."""
    url, metas, things = response.url, metas_of(root), list(structured_data(root))
    kind = _by_classes(root) or _by_types(root, things, response.body)
    if kind is None and words < _FEW_WORDS and _is_a_login_page(root, main):
        kind = PageKind.UTILITY
    # Cards cannot make a declared article anything else, and looking for them takes time.
    is_of_the_site = partial(_is_of_the_site, {url, metas.get("og:url", url)})
    cards = Cards() if kind is PageKind.ARTICLE else read_cards(main, is_of_the_site)
    # To get stars in search results, a category may call itself a product.
    if kind is PageKind.PRODUCT and cards.are_a_grid and not cards.has_own_price and _is_a_range(things):
        kind = PageKind.LIST
    is_search = _declares_a_search(root, things) if kind is PageKind.UTILITY else False
    if kind in (None, PageKind.LIST, PageKind.UTILITY):
        is_search = is_search or answers_its_search_form(root, url)
    likely_kind = None if _is_a_thread(root, things) else _likely_kind(metas, main, cards, words, teasers)
    picture = only_picture(main.container) if likely_kind is PageKind.MEDIA else None
    return Described(kind, likely_kind, _published(root, metas, things), _frame(main), is_search, picture)


def _is_a_thread(root: Element, things: list[dict[str, Any]]) -> bool:
    """Its posts repeat as cards do, and may name prices."""
    inner = [thing.get("mainEntity") for thing in things]
    types = [str(name) for one in (*things, *inner) if isinstance(one, dict) for name in as_list(one.get("@type"))]
    return types.count("DiscussionForumPosting") == 1 or "QAPage" in types or "QAPage" in root.get("itemtype", "")


def _declares_a_search(root: Element, things: list[dict[str, Any]]) -> bool:
    is_its_type = any("SearchResultsPage" in as_list(thing.get("@type")) for thing in things)
    return is_its_type or _SEARCH_CLASS.search(_page_classes(root)) is not None


def _is_of_the_site(own_urls: Collection[str], href: str) -> bool:
    """`og:url` tells the public host of a staging copy."""
    host = _HOST.match(href)
    return host is None or any(host[1].lower() in url for url in own_urls)


def _is_a_range(things: list[dict[str, Any]]) -> bool:
    products = [thing for thing in things if "Product" in as_list(thing.get("@type"))]
    return bool(products) and not any(_ARTICLE_NUMBER.fullmatch(key) for product in products for key in product)


def teaser_links(root: Element, kept: Collection[str]) -> Iterator[str]:
    """Where the main text's subheadings lead, when a link is all that they hold."""
    known: set[str] = set()
    for heading in root.iter("h2", "h3", "h4"):
        link = next(heading.iter("a"), None)
        if link is None:
            link = next(heading.iterancestors("a"), None)
        if link is None or not link.get("href", "").partition("#")[0]:
            continue
        text, known = " ".join("".join(heading.itertext()).split()), known or set(kept)
        if text in known and text in " ".join("".join(link.itertext()).split()):
            yield link.get("href", "")


def metas_of(root: Element) -> dict[str, str]:
    """The content of the first meta element with each name."""
    return {_name_of(meta): meta.get("content", "") for meta in reversed(list(root.iter("meta")))}


def _name_of(meta: Element) -> str:
    return (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower()


def structured_data(root: Element) -> Iterator[dict[str, Any]]:
    """The things that the page's JSON-LD describes, without those nested in them."""
    for script in root.iter("script"):
        if "ld+json" not in script.get("type", "") or len(script.text or "") > _LONGEST_DATA:
            continue
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        for thing in as_list(data):
            if isinstance(thing, dict):
                yield from (one for one in (thing, *as_list(thing.get("@graph"))) if isinstance(one, dict))


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _page_classes(root: Element) -> str:
    body = root.find("body")
    return f"{root.get('class', '')} {'' if body is None else body.get('class', '')}"[:_LONGEST_CLASSES]


def _by_classes(root: Element) -> PageKind | None:
    classes = _page_classes(root)
    if classes.isspace():
        return None
    kind = next((kind for kind, pattern in _KIND_OF_CLASSES.items() if pattern.search(classes)), None)
    return kind or (PageKind.LIST if "hfeed" in classes and _FEED.match(classes) else None)


def _by_types(root: Element, things: list[dict[str, Any]], body: bytes) -> PageKind | None:
    # A search of the bytes is far quicker than one of the tree, but does not work in UTF-16.
    may_have_microdata = b"schema.org" in body or b"data-vocabulary.org" in body or b"\0" in body[:9]
    in_json = (str(name) for thing in things for name in as_list(thing.get("@type")))
    # Microdata also marks up the cards of related items, so it counts only where there is no JSON-LD.
    kinds = _kinds_of_types(in_json) or _kinds_of_types(_ITEM_TYPES(root) if may_have_microdata else ())
    kind = min(kinds, key=_KINDS_WITH_TYPES.index, default=None)
    return kind if kind and kinds.count(kind) < _MANY_ITEMS else None


def _kinds_of_types(names: Iterable[str]) -> list[PageKind]:
    return list(filter(None, (_KIND_OF_TYPE.get(name.rpartition("/")[2]) for name in names)))


def asks_for_a_password(root: Element) -> bool:
    """A login box in a menu or a pop-up stands on every page, and a hidden one asks for nothing."""
    for field in root.iter("input"):
        if field.get("type", "").lower() == "password":
            around = [one for one in field.iterancestors() if one.tag not in ("body", "html")]
            is_beside = any(
                _BESIDE_THE_PAGE.search(f"{one.tag!s} {one.get('class')} {one.get('id')}") for one in around
            )
            if not is_beside and not any(map(_is_hidden, (field, *around))):
                return True
    return False


def _is_hidden(element: Element) -> bool:
    classes = element.get("class", "").split()
    # With "hidden md:block" or "d-none d-md-block", only small screens hide it.
    by_class = not _HIDING_CLASSES.isdisjoint(classes) and not any(map(_SHOWS_WHEN_WIDE.fullmatch, classes))
    return (
        by_class
        or element.tag == "template"
        or element.get("hidden") is not None
        or element.get("aria-hidden") == "true"
        or _HIDING_STYLE.search(element.get("style", "")) is not None
    )


def _is_a_login_page(root: Element, main: MainText) -> bool:
    """A form outside the main element stands beside whatever the page is about."""
    is_whole_page = main.container.getparent() is None or not any(main.kept())
    return asks_for_a_password(root if is_whole_page else main.container)


def _likely_kind(metas: dict[str, str], main: MainText, cards: Cards, words: int, teasers: int) -> PageKind | None:
    declared = metas.get("og:type", "").lower()
    is_an_article = declared == "article" or "article:published_time" in metas
    if declared in _OPEN_GRAPH_PRODUCTS:
        return PageKind.PRODUCT
    if cards.has_own_price and sells_one_item(main.container):
        return PageKind.PRODUCT
    if cards.are_the_page or declared == "product.group":
        return PageKind.LIST
    # An article may show what it recommends, and may end with teasers of other articles.
    is_short = words < _LONGEST_DESCRIPTION
    may_be_a_shops = "article:published_time" not in metas and (is_short or not is_an_article)
    if may_be_a_shops and cards.are_a_grid and not cards.has_own_price:
        return PageKind.LIST
    if teasers >= _MANY_ITEMS and words <= teasers * _WORDS_A_TEASER and not cards.follow_a_text:
        return PageKind.LIST
    if may_be_a_shops and (has_a_basket_form(main.container) or (is_short and adds_one_item(main.container))):
        return PageKind.LIST if teasers and not cards.has_own_price else PageKind.PRODUCT
    if main.link_share >= _MOSTLY_LINKS and words >= _MANY_ITEMS**2:
        return PageKind.LIST
    if declared == "event" or (is_short and _offers_one_date(main.container)):
        return PageKind.EVENT
    if cards.has_own_price and is_short and not is_an_article and non_text_of(main.container) is NonText.MEDIA:
        return PageKind.PRODUCT
    if words <= _LONGEST_CAPTION and not teasers and only_picture(main.container):
        return PageKind.MEDIA
    return PageKind.ARTICLE if is_an_article else None


def _offers_one_date(container: Element) -> bool:
    """An event's page has a link for each kind of calendar, and a programme has them for each of its events."""
    targets = (link.get("href", "") for link in container.iter("a"))
    hrefs = {href for href in targets if "cal" in href or ".ics" in href}
    return 0 < sum(1 for href in hrefs if _ADDS_TO_A_CALENDAR.search(href)) < _MANY_ITEMS


def _frame(main: MainText) -> int:
    """The elements around the heading come from the page's template, whatever else the page shows."""
    heading = next((zone.element for zone in main.outline.zones if zone.role is Role.HEADING), None)
    if heading is None:
        return 0
    around = [one for one in (heading, *heading.iterancestors()) if one.tag not in ("body", "html")]
    names = list(map(look_of, around))
    return zlib.crc32(repr(names).encode()) if any(name for _, name in names) else 0


def _published(root: Element, metas: dict[str, str], things: list[dict[str, Any]]) -> str | None:
    written = [metas[name] for name in DATE_NAMES if name in metas]
    in_json = {str(thing["datePublished"]) for thing in things if "datePublished" in thing}
    times = [time for time in root.iter("time") if not _UPDATED.fullmatch(_names_of(time))]
    marked = {time.get("datetime", "") for time in times if "publish" in _names_of(time) or "pubdate" in time.attrib}
    in_article = {time.get("datetime", "") for time in times if next(time.iterancestors("article"), None) is not None}
    # A page with several is a list of other pages.
    written += [dates.pop() for dates in (in_json, marked, in_article) if len(dates) == 1]
    for text in written:
        try:
            moment = datetime.fromisoformat(text.strip())
        except ValueError:
            continue
        # Generators write year 1 for a page without a date.
        if moment.year > 1900:
            return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()
    return None


def _names_of(time: Element) -> str:
    return f"{time.get('class', '')} {time.get('itemprop', '')}".lower()
