"""Tells a sorted, filtered or later view of a list by its URL."""

import re

from dupcrawl import urls
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.urls.queries import picks_a_page

_TAGGED_COLLECTION = re.compile(r"/collections/[^/]+/[^/]+$")
_VIEW_FOLDER = re.compile(r"(?:filter|sort|order|colou?r|size|brand|price|view|f)(?:by|s)?(?:[/_=-]|$)", re.IGNORECASE)


def is_view_of(url: str, target: str, declarations: Declarations) -> bool:
    if declarations.share_a_list(url, target) and declarations.positions[url] != declarations.positions[target]:
        return True
    ours, theirs = urls.variant_key(url), urls.variant_key(target)
    if ours == theirs:
        dropped = set(urls.parameters(url)) - set(urls.parameters(target))
        return bool(dropped) and not any(picks_a_page(name) for name, _ in dropped)
    if "/" not in theirs or not ours.startswith(f"{theirs}/"):
        return False
    is_tagged = _TAGGED_COLLECTION.search(ours) and ours.rpartition("/")[0] == theirs
    return bool(is_tagged or _VIEW_FOLDER.match(ours, len(theirs) + 1))
