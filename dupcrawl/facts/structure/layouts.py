"""Learns the kind of a page that does not show it, such as a sold-out product, from the pages with its layout."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from dupcrawl import urls
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.urls.kinds import route_of
from dupcrawl.urls.locales import without_locale
from dupcrawl.urls.queries import picks_a_page

_LEARNED = (PageKind.PRODUCT, PageKind.LIST, PageKind.EVENT)
_GUESSES = (None, PageKind.ARTICLE, PageKind.MEDIA)
"""Unless the markup declares them. Some themes give every page the Open Graph type of an article."""
_LEAST_EXAMPLES = 3
_USUAL = 2 / 3
_MOST_OF_OTHER_KINDS = 0.1
_WORDS_OF_A_SHORT_LIST = 100


class Layouts:
    """It is told the pages in the order of their places, and holds a number for each."""

    def __init__(self) -> None:
        self._layout_at = array("q")
        self._is_open = bytearray()
        self._may_be_a_list = bytearray()

    def add(self, page: Page, kind: PageKind | None) -> None:
        signals = page.signals
        is_an_example = page.is_real and signals.frame and kind is not PageKind.UTILITY
        self._layout_at.append(_layout_of(page) if is_an_example else 0)
        self._is_open.append(kind in _GUESSES and signals.kind is None)
        self._may_be_a_list.append(page.words < _WORDS_OF_A_SHORT_LIST or bool(signals.teased))

    def learned(self, kinds: Sequence[PageKind | None]) -> Iterator[tuple[int, PageKind]]:
        """The places whose kind follows from their layout."""
        shown = {layout for layout, kind in zip(self._layout_at, kinds, strict=True) if layout and kind in _LEARNED}
        counts: defaultdict[int, Counter[PageKind | None]] = defaultdict(Counter)
        for layout, kind, is_open in zip(self._layout_at, kinds, self._is_open, strict=True):
            if layout in shown:
                counts[layout][None if is_open else kind] += 1
        usual = {layout: kind for layout, its_kinds in counts.items() if (kind := _usual_kind(its_kinds))}
        for place, layout in enumerate(self._layout_at):
            kind = usual.get(layout)
            if kind and self._is_open[place] and (kind is not PageKind.LIST or self._may_be_a_list[place]):
                yield place, kind


def _layout_of(page: Page) -> int:
    """One frame may hold a whole site, so the pages must also share a folder, a route or the outline of their text."""
    url = page.url
    if urls.is_home(url):
        return 0
    folder, is_in_a_folder, _ = urls.split(without_locale(url)).path.strip("/").partition("/")
    ids = tuple(sorted(name for name, _ in urls.parameters(url) if picks_a_page(name))) if "?" in url else ()
    return hash((page.signals.frame, folder if is_in_a_folder else page.signals.layout, route_of(url), ids))


def _usual_kind(counts: Counter[PageKind | None]) -> PageKind | None:
    kind = max(_LEARNED, key=counts.__getitem__)
    others = counts.total() - counts[kind] - counts[None]
    is_usual = counts[kind] >= max(_LEAST_EXAMPLES, _USUAL * counts.total())
    return kind if is_usual and others <= _MOST_OF_OTHER_KINDS * counts.total() else None
