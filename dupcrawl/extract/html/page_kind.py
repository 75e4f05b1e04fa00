"""What a page's markup says about its kind, and when it was published."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from lxml import etree

from dupcrawl.extract.html.parsing import Element
from dupcrawl.model.kinds import PageKind

_CLASSES = {
    # From the most telling to the least. Each is what a common CMS or shop puts on <html> or <body>.
    PageKind.UTILITY: (
        r"login|search-(?:no-)?results|woocommerce-(?:cart|checkout|account)|template-(?:cart|search|customers\S*)"
        r"|checkout-\w+-index|customer-account-\w+|catalogsearch-\S+|path-(?:search|user)|ns-special"
        r"|action-(?:edit|submit|history|info|purge|credits|delete|protect|watch)"
    ),
    PageKind.ATTACHMENT: r"attachment|single-attachment|ns-6",
    PageKind.ARCHIVE: r"(?:tag|author)-template|(?=.*\barchive\b).*(?<!\S)(?:tag|date|author)|blog-tags-\S+",
    PageKind.LIST: (
        r"post-type-archive|tax-\w+|hfeed|template-(?:collection|list-collections|blog)|catalog-category-view"
        r"|path-taxonomy|blog-list-page|ns-14|(?=.*\barchive\b).*(?<!\S)category"
    ),
    PageKind.PRODUCT: r"single-product|template-product|catalog-product-view",
    PageKind.ARTICLE: r"single-post|template-article|post-template|page-node-type-article|blog-post-page",
}
_KIND_OF_CLASSES = {kind: re.compile(rf"(?<!\S)(?:{names})(?!\S)") for kind, names in _CLASSES.items()}
_KIND_OF_TYPE = {
    **dict.fromkeys(("SearchResultsPage", "CheckoutPage"), PageKind.UTILITY),
    "CollectionPage": PageKind.LIST,
    **dict.fromkeys(("Product", "ProductGroup"), PageKind.PRODUCT),
    **dict.fromkeys(("Article", "BlogPosting", "NewsArticle", "TechArticle", "Recipe"), PageKind.ARTICLE),
}
_MANY_ITEMS = 3
_WORDS_A_TEASER = 150
_MOSTLY_LINKS = 0.6
_FEW_WORDS = 150
_LONGEST_DATA = 200_000
_LONGEST_CLASSES = 2000
_BESIDE_THE_PAGE = re.compile(r"modal|dialog|pop|drop-?down|drawer|header|footer|nav|menu|side|widget", re.IGNORECASE)
ADDS_TO_BASKET = re.compile(r"(?:cart|basket|bag)/add|add[-_]?to[-_]?(?:cart|basket|bag)", re.IGNORECASE)
DATE_NAMES = ("article:published_time", "datepublished", "dcterms.created", "dc.date.issued", "pubdate", "date")
_UPDATED = re.compile(r"(?!.*publish).*(?:updated|modified).*", re.DOTALL)
_ITEM_TYPES = etree.XPath("descendant-or-self::*/@itemtype")


class Appearance(NamedTuple):
    """Of the main text."""

    words: int
    link_share: float
    teasers: int


class Described(NamedTuple):
    kind: PageKind | None
    """By structured data, the CMS's classes or a login form."""
    likely_kind: PageKind | None
    """By weaker signs, which give way to a telling URL."""
    published: str | None


def describe(root: Element, appearance: Appearance) -> Described:
    metas = metas_of(root)
    things = list(structured_data(root))
    kind = _by_classes(root) or _by_types(root, things)
    if kind is None and appearance.words < _FEW_WORDS and asks_for_a_password(root):
        kind = PageKind.UTILITY
    return Described(kind, _likely_kind(root, metas, appearance), _published(root, metas, things))


def teaser_links(root: Element, kept: Collection[str]) -> Iterator[str]:
    """Where the main text's subheadings lead, when a link is all that they hold."""
    for heading in root.iter("h2", "h3", "h4"):
        link = next(heading.iter("a"), None)
        if link is None:
            link = next(heading.iterancestors("a"), None)
        if link is None or not link.get("href", "").partition("#")[0]:
            continue
        text = " ".join("".join(heading.itertext()).split())
        if text in kept and text in " ".join("".join(link.itertext()).split()):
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


def _by_classes(root: Element) -> PageKind | None:
    body = root.find("body")
    classes = f"{root.get('class', '')} {'' if body is None else body.get('class', '')}"[:_LONGEST_CLASSES]
    return next((kind for kind, pattern in _KIND_OF_CLASSES.items() if pattern.search(classes)), None)


def _by_types(root: Element, things: list[dict[str, Any]]) -> PageKind | None:
    in_json = [str(name) for thing in things for name in as_list(thing.get("@type"))]
    # Microdata also marks up the cards of related items, so it counts only where there is no JSON-LD.
    for names in (in_json, _ITEM_TYPES(root)):
        counts = Counter(_KIND_OF_TYPE.get(name.rpartition("/")[2]) for name in names)
        for kind in dict.fromkeys(_KIND_OF_TYPE.values()):
            if counts[kind] >= _MANY_ITEMS:
                return None
            if counts[kind]:
                return kind
    return None


def asks_for_a_password(root: Element) -> bool:
    """A login box in a menu or a pop-up stands on every page."""
    for field in root.iter("input"):
        if field.get("type", "").lower() == "password":
            around = (one for one in field.iterancestors() if one.tag not in ("body", "html"))
            if not any(_BESIDE_THE_PAGE.search(f"{one.tag!s} {one.get('class')} {one.get('id')}") for one in around):
                return True
    return False


def _likely_kind(root: Element, metas: dict[str, str], appearance: Appearance) -> PageKind | None:
    words, link_share, teasers = appearance
    declared = metas.get("og:type", "").lower()
    if declared in ("product", "og:product", "product.item"):
        return PageKind.PRODUCT
    if teasers >= _MANY_ITEMS and words <= teasers * _WORDS_A_TEASER:
        return PageKind.LIST
    if any(ADDS_TO_BASKET.search(f"{form.get('action')} {form.get('id')}") for form in root.iter("form")):
        return PageKind.LIST if teasers else PageKind.PRODUCT
    if link_share >= _MOSTLY_LINKS and words >= _MANY_ITEMS**2:
        return PageKind.LIST
    if declared == "article" or "article:published_time" in metas:
        return PageKind.ARTICLE
    return None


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
