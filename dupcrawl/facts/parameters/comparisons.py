"""Sets a page beside the same URL without one parameter, to see what that parameter changes."""

from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from functools import lru_cache, partial
from itertools import islice

from dupcrawl.facts.parameters.glances import Glance, glance_at
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.store.store import Store
from dupcrawl.urls.facets import Facet, faceted, may_be_a_view, names_an_order
from dupcrawl.urls.queries import shapes_a_view
from dupcrawl.urls.views import names_a_filter

_MOST_COMPARED = 20
_WORDS_OF_A_LABEL = 5
"""A view may say "Sorted by price, ascending"."""
_SHARE_OF_LABELS = 0.1
_WORDS_OF_NO_RESULTS = 30
_WORDS_OF_AN_ITEM = 60
_GLANCES_KEPT = 64

Read = Mapping[frozenset[Facet], PageId]
"""The pages of one list that were read, in the order in which they are to be compared."""


class Alteration(IntEnum):
    """From the least to the greatest."""

    NOTHING = auto()
    ORDER = auto()
    OTHER_ITEMS = auto()
    """As many items, but others. A filter, an order and a later page of a long list all look like that."""
    FEWER_ITEMS = auto()
    NEXT_PAGE = auto()
    CONTENT = auto()


class Comparisons:
    """Remembers its results, which follow from the stored pages alone."""

    def __init__(self, store: Store) -> None:
        self.glance = lru_cache(_GLANCES_KEPT)(partial(glance_at, store))
        self._changes: dict[tuple[PageId, PageId, str], Alteration | None] = {}

    def changes_by(self, name: str, read: Read, *, alone: bool = False) -> list[Alteration]:
        """What the first pages with this parameter show. The list is empty if most of them are errors.

        With `alone`, only pages that differ in no other parameter are compared.
        """
        pairs = (pair for pair in _pairs(name, read) if pair[-1] or not alone)
        changes = [self._change(name, *pair) for pair in islice(pairs, _MOST_COMPARED)]
        shown = [change for change in changes if change]
        return shown if 2 * len(shown) >= len(changes) else []

    def _change(self, name: str, page: PageId, other: PageId, is_only_difference: bool) -> Alteration | None:
        if (page, other, name) not in self._changes:
            self._changes[page, other, name] = _compare(name, self.glance(page), self.glance(other))
        change = self._changes[page, other, name]
        # Where several parameters differ, any of them may have brought the other content.
        return change if is_only_difference or (change and change < Alteration.NEXT_PAGE) else None


def _pairs(name: str, read: Read) -> Iterator[tuple[PageId, PageId, bool]]:
    """Each page beside the one without the parameter, else one with another value, else the whole list."""
    first_with: dict[frozenset[Facet], PageId] = {}
    for facets, page in read.items():
        own = sorted(facet for facet in facets if facet[0] == name)
        if not own:
            continue
        rest = facets - {own[-1]}
        sibling = first_with.setdefault(rest, page)
        whole = frozenset(facet for facet in rest if not may_be_a_view(facet))
        if rest in read:
            yield page, read[rest], True
        elif sibling != page:
            yield page, sibling, True
        elif whole in read:
            yield page, read[whole], False


def _compare(name: str, view: Glance, other: Glance) -> Alteration | None:
    ours, theirs = view.page.signals, other.page.signals
    if ours.redirect:
        source, target = faceted(view.page.url), faceted(ours.redirect)
        is_dropped = source.base == target.base and name not in target.names and target.facets <= source.facets
        return Alteration.NOTHING if is_dropped else Alteration.CONTENT
    if view.page.is_an_empty_list or other.page.is_an_empty_list:
        return Alteration.FEWER_ITEMS
    if not (view.page.is_real and other.page.is_real):
        return None
    if view.page.url in theirs.neighbours and not names_an_order(name):
        return Alteration.NEXT_PAGE
    if (ours.picture_key, ours.language) != (theirs.picture_key, theirs.language):
        return Alteration.CONTENT
    has_same_name = (ours.title, ours.heading_key) == (theirs.title, theirs.heading_key)
    # A filtered list may be headed "Red shoes".
    is_a_filter = names_a_filter(name.lstrip("/")) or names_an_order(name) or name.startswith("/")
    shares_a_heading = bool(ours.heading_key) and ours.heading_key == theirs.heading_key
    if not (has_same_name or (_is_a_list(other) and (is_a_filter or shares_a_heading))):
        return Alteration.CONTENT
    return _of_same_items(name, view, other) if view.items == other.items else _of_other_items(view, other)


def _of_same_items(name: str, view: Glance, other: Glance) -> Alteration:
    # A few other words on a product may be its size and its price.
    is_a_product = PageKind.PRODUCT in (other.page.signals.kind, other.page.signals.likely_kind)
    may_have_labels = _is_a_list(other) or (shapes_a_view(name) and not is_a_product)
    labels = _labels(other) if may_have_labels else 0
    if len(view.words - other.words) > labels:
        return Alteration.CONTENT
    if len(other.words - view.words) > labels:
        return Alteration.FEWER_ITEMS
    common = set(view.blocks).intersection(other.blocks)
    ours, theirs = ([key for key in one.blocks if key in common] for one in (view, other))
    return Alteration.NOTHING if ours == theirs else Alteration.ORDER


def _of_other_items(view: Glance, other: Glance) -> Alteration:
    new_items = len(view.items - other.items)
    if len(view.words - other.words) > _WORDS_OF_NO_RESULTS + _labels(other) + _WORDS_OF_AN_ITEM * new_items:
        return Alteration.CONTENT
    return Alteration.OTHER_ITEMS if len(view.items) == len(other.items) else Alteration.FEWER_ITEMS


def _labels(glance: Glance) -> int:
    return _WORDS_OF_A_LABEL + int(_SHARE_OF_LABELS * len(glance.words))


def _is_a_list(glance: Glance) -> bool:
    signals = glance.page.signals
    return (signals.kind or signals.likely_kind) in LISTS or signals.is_index or bool(signals.teased)
