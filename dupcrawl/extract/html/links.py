"""The pages that a document links to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.extract.html.parsing import Element
from dupcrawl.model.pdfs import is_pdf_link
from dupcrawl.model.text import BoxLinks, PageLinks
from dupcrawl.urls.scope import Preview

_FILE_LINK = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|css|js|json|xml|rss|docx?|xlsx?|pptx?|csv|txt|zip|gz|bz2|xz|7z|tar"
    r"|exe|dmg|iso|apk|mp[34]|mov|avi|webm|ogg|wav|woff2?|ics|epub)$",
    re.IGNORECASE,
)
_LONGEST_CACHED = 300


class BoxOfLinks(NamedTuple):
    shape: int
    links: Sequence[Element]
    is_set_apart: bool


def read_links(
    root: Element, base: str, charset: str, preview: Preview | None, with_pdfs: bool, boxes: Sequence[BoxOfLinks]
) -> PageLinks:
    def targets_of(hrefs: Iterable[str]) -> set[str]:
        return _targets({urls.with_query_in(charset, href.partition("#")[0]) for href in hrefs}, base, preview)

    in_boxes = {link for box in boxes for link in box.links}
    hrefs: defaultdict[tuple[bool, bool], set[str]] = defaultdict(set)  # By nofollow, and by being in a box.
    for link in root.iter("a", "area"):
        if href := link.get("href"):
            hrefs["nofollow" in link.get("rel", "").lower(), link in in_boxes].add(href)
    targets, nofollow, lines = targets_of(hrefs[False, False]), targets_of(hrefs[True, False]), []
    for box in boxes:
        if only_there := targets_of(link.get("href", "") for link in box.links) - targets - nofollow:
            lines.append(BoxLinks(box.shape, box.is_set_apart, tuple(sorted(only_there))).to_line())
    targets |= targets_of(hrefs[False, True])
    nofollow |= targets_of(hrefs[True, True])
    if with_pdfs:
        shown = {one.get("src") or one.get("data", "") for one in root.iter("iframe", "embed", "object")}
        targets.update(filter(is_pdf_link, _targets(shown, base, preview)))
    else:
        targets, nofollow = (set(filterfalse(is_pdf_link, found)) for found in (targets, nofollow))
    return PageLinks(tuple(sorted(targets)), tuple(sorted(nofollow - targets)), tuple(lines))


def _targets(hrefs: set[str], base: str, preview: Preview | None) -> set[str]:
    if not hrefs:
        return set()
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
