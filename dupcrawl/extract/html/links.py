"""The pages that a document links to."""

import re
from functools import lru_cache
from itertools import filterfalse

from dupcrawl import urls
from dupcrawl.extract.html.parsing import Element
from dupcrawl.model.pdfs import is_pdf_link
from dupcrawl.model.text import PageLinks
from dupcrawl.urls.scope import Preview

_FILE_LINK = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|css|js|json|xml|rss|docx?|xlsx?|pptx?|csv|txt|zip|gz|bz2|xz|7z|tar"
    r"|exe|dmg|iso|apk|mp[34]|mov|avi|webm|ogg|wav|woff2?|ics|epub)$",
    re.IGNORECASE,
)
_LONGEST_CACHED = 300


def read_links(root: Element, base: str, charset: str, preview: Preview | None, with_pdfs: bool) -> PageLinks:
    followed, others = set(), set()
    for element in root.iter("a", "area"):
        href = urls.with_query_in(charset, element.get("href", "").partition("#")[0])
        if "nofollow" in element.get("rel", "").lower():
            others.add(href)
        else:
            followed.add(href)
    targets = _targets(followed, base, preview)
    nofollow = _targets(others, base, preview)
    if with_pdfs:
        shown = {one.get("src") or one.get("data", "") for one in root.iter("iframe", "embed", "object")}
        targets.update(filter(is_pdf_link, _targets(shown, base, preview)))
    else:
        targets, nofollow = (set(filterfalse(is_pdf_link, found)) for found in (targets, nofollow))
    return PageLinks(tuple(sorted(targets)), tuple(sorted(nofollow - targets)))


def _targets(hrefs: set[str], base: str, preview: Preview | None) -> set[str]:
    # Pages share most of their links, and most links do not depend on the page's own name.
    folder = base.partition("?")[0].rpartition("/")[0] + "/"
    origin = urls.origin_of(base) + "/"
    targets = set()
    for href in hrefs - {""}:
        if len(href) > _LONGEST_CACHED or not (href[0].isalnum() or href[0] in "./") or href.endswith(":"):
            url = _target(href, base)
        else:
            url = _cached_target(href, origin if href[0] == "/" else folder)
        if url:
            targets.add(preview.public(url) if preview else url)
    return targets


def _target(href: str, base: str) -> str | None:
    url = urls.normalise(href, base)
    if url is None or _FILE_LINK.search(urls.split(url).path):
        return None
    return urls.without_tracking(url)


_cached_target = lru_cache(20_000)(_target)
