"""What a page's structured data and forms say that it is about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dupcrawl.extract.html.baskets import ADDS_TO_BASKET
from dupcrawl.extract.html.page_kind import as_list
from dupcrawl.extract.html.parsing import Element
from dupcrawl.model.identity import Aspect, Trait

ID_FIELDS = ("sku", "mpn", "isbn", "productID", "gtin", "gtin8", "gtin12", "gtin13", "gtin14")
_ASPECT_OF_FIELD = {
    **dict.fromkeys((*ID_FIELDS, "price", "lowPrice", "priceCurrency", "color", "size"), Aspect.PRODUCT),
    **dict.fromkeys(("startDate", "endDate", "doorTime"), Aspect.EVENT),
    **dict.fromkeys(("address", "location", "jobLocation", "geo", "telephone"), Aspect.PLACE),
    **dict.fromkeys(("streetAddress", "postalCode", "addressLocality", "latitude", "longitude"), Aspect.PLACE),
    **dict.fromkeys(("contentUrl", "embedUrl", "episodeNumber"), Aspect.PLAYER),
}
_TRAIT_OF_META = {
    "product:retailer_item_id": (Aspect.PRODUCT, "sku"),
    "product:price:amount": (Aspect.PRODUCT, "price"),
    "og:price:amount": (Aspect.PRODUCT, "price"),
    "og:video": (Aspect.PLAYER, "og:video"),
    "og:audio": (Aspect.PLAYER, "og:audio"),
    "og:image": (Aspect.DATA, "og:image"),
    "og:url": (Aspect.DATA, "og:url"),
}
# These describe the site, other pages or the editing of a record, or repeat what the page shows anyway.
_OTHER_THINGS = frozenset(
    {"BreadcrumbList", "ItemList", "WebSite", "SiteNavigationElement", "Person", "ImageObject", "Comment", "Review"}
)
_NOT_THE_SUBJECT = re.compile(
    r"@\w+|url|name|alternateName|headline|description|articleBody|text|wordCount|timeRequired|image|thumbnailUrl"
    r"|author|creator|editor|publisher|copyright\w+|keywords|articleSection|category|genre|inLanguage|breadcrumb"
    r"|date(?:Published|Modified|Created)|priceValidUntil|validFrom|uploadDate|reviews?|aggregateRating|comment\w*"
    r"|interaction\w+|is(?:RelatedTo|SimilarTo|PartOf)|mainEntityOfPage|primaryImageOfPage|potentialAction|sameAs"
    r"|itemListElement|relatedLink|discussionUrl"
)
_MANY_ITEMS = 3
_DEEPEST = 8
_CHANGES_BY_REQUEST = re.compile(
    r"csrf|xsrf|token|nonce|captcha|honey|sess|state|valid|signature|hash|secret|rand|time|stamp|build|request|trace"
    r"|return|redirect|refer|next|back|uenc|form_?key|utm_|(?:^|[\W_])(?:ts|sid|sig|key|js|ip)(?:$|[\W_])",
    re.IGNORECASE,
)
_LIKE_A_TOKEN = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[\w+/=.:-]{16,}|[12]\d{9}(?:\d{3}|\.\d+)?|\d{4}-\d\d-\d\d[T ]\d.*")
_NAMES_AN_ITEM = re.compile(
    r"(?:.*[\W_])?(?:product|variant|variation|sku|item|add-to-cart)(?:[\W_]?id)?\]?", re.IGNORECASE
)
_NAMES_AN_ID = re.compile(r".*id\]?", re.IGNORECASE)


def traits_of_data(things: Sequence[dict[str, Any]], metas: Mapping[str, str]) -> Iterator[Trait]:
    """Of JSON-LD and Open Graph. Several things of one type are other pages' items, and not this page's subject."""
    types = [str(thing.get("@type")) for thing in things]
    for thing, name in zip(things, types, strict=True):
        if types.count(name) < _MANY_ITEMS:
            yield from _leaves(thing, "", Aspect.DATA, _DEEPEST)
    for name, (aspect, field) in _TRAIT_OF_META.items():
        if metas.get(name):
            yield Trait(aspect, field, metas[name].strip())


def trait_of_microdata(element: Element) -> Trait | None:
    field = element.get("itemprop", "")
    if field not in _ASPECT_OF_FIELD:
        return None
    value = element.get("content") or element.get("datetime") or element.get("href") or "".join(element.itertext())
    return Trait(_ASPECT_OF_FIELD[field], field, " ".join(value.split()))


def traits_of_form(form: Element) -> Iterator[Trait]:
    """Its target and the values that it sends unasked, less the tokens that change with every request."""
    action = form.get("action", "").strip()
    buys = ADDS_TO_BASKET.search(f"{action} {form.get('id')}") is not None
    if action and not action.startswith("#"):
        # Magento puts the page's own URL into the action of its order form.
        target = re.sub(r"/uenc/[^/]*", "", action.partition("#")[0])
        yield Trait(Aspect.PRODUCT, "order form", target) if buys else Trait(Aspect.FORM, "action", target)
    for field in form.iter("input", "option"):
        holder = next(field.iterancestors("select"), field)
        name, value = holder.get("name", ""), field.get("value", "").strip()
        is_sent = field.get("type", "").lower() == "hidden" or not {"checked", "selected"}.isdisjoint(field.attrib)
        if not (is_sent and name and value) or _CHANGES_BY_REQUEST.search(name):
            continue
        is_an_id = _NAMES_AN_ID.fullmatch(name) is not None
        if _NAMES_AN_ITEM.fullmatch(name) or (buys and is_an_id and "categor" not in name.lower()):
            yield Trait(Aspect.PRODUCT, name, value)
        elif is_an_id or not _LIKE_A_TOKEN.fullmatch(value):
            yield Trait(Aspect.FORM, name, value)


def _leaves(value: Any, field: str, aspect: Aspect, depth: int) -> Iterator[Trait]:
    for one in as_list(value) if depth else ():
        if isinstance(one, dict):
            if not _OTHER_THINGS.isdisjoint(map(str, as_list(one.get("@type")))):
                continue
            for key, inner in one.items():
                # The name of an event's venue is part of its place.
                if not _NOT_THE_SUBJECT.fullmatch(key) or (aspect is Aspect.PLACE and key == "name"):
                    yield from _leaves(inner, key, _ASPECT_OF_FIELD.get(key, aspect), depth - 1)
        elif isinstance(one, str | int | float) and (text := " ".join(str(one).split())):
            yield Trait(aspect, field, text.encode(errors="replace").decode())
