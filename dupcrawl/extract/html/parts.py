"""Notes the parts of a page's main text that may be the site's boxes. Nothing is dropped until the site decides."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dupcrawl import urls
from dupcrawl.extract.html.links import BoxOfLinks
from dupcrawl.extract.html.main_text import MainText
from dupcrawl.extract.html.misnamed import GUESSED, NOTICE
from dupcrawl.extract.html.outline import Zone
from dupcrawl.extract.html.prices import has_a_price
from dupcrawl.extract.html.rows import FoundPart, shape_of
from dupcrawl.extract.html.trimming import LEAD_AWAY, has_page_numbers
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.parts import IN_A_PART, MOST_BLOCKS, MOST_WORDS, Part, PartKind, may_rotate, outside
from dupcrawl.model.text import Blocks, unpack_keys
from dupcrawl.model.words import count_words, normalised_words
from dupcrawl.urls.kinds import ARCHIVE, CATEGORY

_LISTS = (PageKind.LIST, PageKind.ARCHIVE)
_MOST_CARDS = 24
_MOST_OF_A_KIND = 8
_FEW_CARDS = 6
_WORDS_OF_A_TEXT = 80
_BLOCKS_TO_A_PAGER = 4


def find_parts(main: MainText, found: Sequence[FoundPart], url: str, blocks: Blocks) -> list[Part]:
    """`blocks` are the kept ones that have words. On a list, the largest row is what the page is there for."""
    rows = [one for one in found if one.kind is PartKind.TEASERS]
    if rows:
        largest = max(rows, key=lambda row: len(row.links))
        after = range(largest.span.stop, min(largest.span.stop + _BLOCKS_TO_A_PAGER, len(main.blocks)))
        path = urls.split(url).path
        if CATEGORY.search(path) or ARCHIVE.search(path) or has_page_numbers(main.outline, after):
            found = [one for one in found if one is not largest]
    found = [one for one in found if len(one.links) <= _MOST_CARDS] + list(_named(main))
    if not found:
        return []
    lines, kept = blocks.words.split("\n"), [place for place, reason in enumerate(main.reasons) if reason is None]
    if len(kept) != len(lines) or not blocks.words:
        kept = [place for place in kept if normalised_words(main.blocks[place])]
    parts: defaultdict[PartKind, list[Part]] = defaultdict(list)
    for one in reversed(found):
        start, end = bisect_left(kept, one.span.start), bisect_left(kept, one.span.stop)
        if 0 < end - start <= MOST_BLOCKS and len(parts[one.kind]) < _MOST_OF_A_KIND:
            is_priced = one.kind is PartKind.TEASERS and any(has_a_price(main.blocks[place]) for place in one.span)
            if is_priced:
                in_rows = {place for row in rows for place in row.span}
                is_priced = not any(has_a_price(main.blocks[place]) for place in kept if place not in in_rows)
            facts = (len(one.links), one.has_heading, is_priced, bool(one.links) and _leaves(one.links[0], url))
            words = min(MOST_WORDS, sum(map(count_words, lines[start:end])))
            parts[one.kind].append(Part(one.kind, one.shape, start, end - start, words, *facts))
    return sorted(part for alike in parts.values() for part in alike)


def links_of_parts(main: MainText, found: Iterable[FoundPart]) -> Iterator[BoxOfLinks]:
    for one in found:
        if 0 < len(one.links) <= _MOST_CARDS:
            is_set_apart = all(main.reasons[place] in LEAD_AWAY for place in one.span[one.has_heading :])
            yield BoxOfLinks(one.shape, [link for card in one.elements for link in card.iter("a")], is_set_apart)


def without_the_list(parts: Sequence[Part], declared: PageKind | None) -> list[Part]:
    rows = [part for part in parts if part.kind is PartKind.TEASERS and declared in _LISTS]
    largest = max(rows, key=lambda row: row.cards, default=None)
    return [part for part in parts if part is not largest]


def without_side_rows(blocks: Blocks, parts: Sequence[Part]) -> list[str]:
    """The blocks, less a few teasers under a heading of their own beside a real text. Those make no page a list."""
    rows = [part for part in parts if part.kind is PartKind.TEASERS]
    beside = [row.places for row in rows if row.has_heading and row.cards <= _FEW_CARDS and not row.has_the_only_prices]
    is_a_text = beside and blocks.word_count - sum(row.words for row in rows) >= _WORDS_OF_A_TEXT
    lines = blocks.text.split("\n")
    return outside(lines, beside) if is_a_text else lines


def with_parts_marked(blocks: Blocks, parts: Sequence[Part]) -> Blocks:
    """A card may have the page's own price or heading, and the page must not lose that with the card."""
    keys = unpack_keys(blocks.keys)
    if not parts or len(set(keys)) == len(keys):
        return blocks
    repeated: set[int] = set()
    for spans in ([part.places for part in parts if part.kind is PartKind.TEASERS], may_rotate(parts)):
        elsewhere = set(outside(keys, spans)) if spans else ()
        repeated.update(place for span in spans for place in span if keys[place] in elsewhere)
    for place in repeated:
        keys[place] ^= IN_A_PART
    return blocks._replace(keys=keys.tobytes())


def verdicts_on_names(main: MainText) -> dict[int, bool]:
    """For the shape of each element that is named as a menu or a box, whether this page dropped it."""
    return {_shape_of_zone(zone): main.reasons[zone.start] is not None for zone in _guessed(main)}


def _guessed(main: MainText) -> Iterator[Zone]:
    return (zone for zone in main.outline.zones if zone.role in GUESSED and zone.start < zone.end and zone.is_guess)


def _named(main: MainText) -> Iterator[FoundPart]:
    for zone in _guessed(main):
        span = range(zone.start, zone.end)
        if zone.is_rescued:
            yield FoundPart(PartKind.RESCUED, _shape_of_zone(zone), span, [zone.element])
        elif main.reasons[zone.start] is None and not zone.is_spared:
            is_short = main.outline.length(zone) <= NOTICE
            if is_short and next(zone.element.iter("h1", "img"), None) is None:
                yield FoundPart(PartKind.DOUBTED, _shape_of_zone(zone), span, [zone.element])


def _shape_of_zone(zone: Zone) -> int:
    element = zone.element
    return shape_of(re.sub(r"\d+", "", f"{element.tag!s} {element.get('class', '')} {element.get('id', '')}"))


def _leaves(link: str, url: str) -> bool:
    target = urls.normalise(link, url)
    return target is None or urls.host_key(target) != urls.host_key(url)
