"""Tells a sorted, filtered or later view of a list."""

from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.urls.views import is_filter_of


def is_view_of(url: str, target: str, declarations: Declarations) -> bool:
    if declarations.share_a_list(url, target) and declarations.positions[url] != declarations.positions[target]:
        return True
    return is_filter_of(url, target)
