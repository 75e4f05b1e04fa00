"""Judges one part of a layout by the pages that have it: is it a box of the site's, or each page's own text?

A box may show something else on every request. So the pages are chosen by the text outside their parts, and no
verdict rests on one block.
"""

import re
import statistics
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from dupcrawl.model.ids import PageId
from dupcrawl.model.parts import Part, PartKind, outside
from dupcrawl.model.text import TextSource, block_key
from dupcrawl.model.words import count_words

_PLENTY = 50
"""Words of its own."""
_LEAST_TEXTS = 3
_LEAST_TEXTS_OF_A_POOL = 5
_NEARLY_ALL = 0.8
_FEW_CARDS = 8
_DEEPEST_BRANCH = 3
_SENTENCE = 10
"""Words. A shorter block is a title, a name or a fact such as a place or a material."""
_VIEW_OF_A_LIST = re.compile(r"(?:/(?:\w+[/-])?\d+)?/?(?:\?.*)?$")
_INDEX = re.compile(r"/(?:index\.\w+)?$")


class Holder(NamedTuple):
    """A page that has the part."""

    rest: int
    """A hash of the text outside its rows and insets. Copies have the same. For paragraphs it is of the title."""
    page: PageId
    url: str
    translation_key: int
    heading_key: int
    parts: Sequence[Part]


class Case(NamedTuple):
    kind: PartKind
    shape: int
    holders: Sequence[Holder]
    """A sample, sorted."""
    headings: Collection[int]
    """The `heading_key` of every page that has the part."""


class Verdict(NamedTuple):
    is_a_box: bool = False
    most_cards: int = 0
    """A page with a longer row of this shape is a list."""
    shared: frozenset[int] = frozenset()
    """The blocks to drop from a part that is otherwise kept."""


class _Seen(NamedTuple):
    holder: Holder
    parts: Sequence[Part]
    inside: frozenset[str]
    rest: frozenset[str]


def judge_cases(source: TextSource, cases: Sequence[Case]) -> list[Verdict]:
    blocks: dict[PageId, list[str]] = {}
    with source:
        for page in {holder.page for case in cases for holder in case.holders}:
            blocks[page] = source.blocks(page).words.split("\n")
    return [_judge(case, [_seen(holder, case, blocks[holder.page]) for holder in case.holders]) for case in cases]


def _seen(holder: Holder, case: Case, blocks: Sequence[str]) -> _Seen:
    ours = [part for part in holder.parts if (part.kind, part.shape) == (case.kind, case.shape)]
    # What another part may show is no bare paragraph.
    rows = [part for part in holder.parts if part.kind == PartKind.TEASERS or case.kind == PartKind.PARAGRAPH]
    inside = frozenset(blocks[place] for part in ours for place in part.places)
    return _Seen(holder, ours, inside, frozenset(outside(blocks, (part.places for part in (*ours, *rows)))))


def _judge(case: Case, pages: Sequence[_Seen]) -> Verdict:
    if case.kind == PartKind.RESCUED:
        distinct = {(page.inside, page.rest) for page in pages}
        holders = Counter(block for inside, _ in distinct for block in inside)
        least = max(_LEAST_TEXTS, len(distinct) / 2)
        return Verdict(shared=frozenset(block_key(block) for block, count in holders.items() if count >= least))
    if case.kind == PartKind.PARAGRAPH:
        return Verdict(shared=frozenset(map(block_key, _pool_of_paragraphs(pages))))
    # A layout writes its box as often on one page as on another, and an author does not.
    times = Counter(len(page.parts) for page in pages)
    if max(times.values()) < _NEARLY_ALL * len(pages):
        return Verdict()
    texts = _copies(pages)
    unrelated = list(_unrelated(texts))
    if case.kind == PartKind.INSET:
        return Verdict(_is_a_box_of_insets(case, unrelated), most_cards=1)
    usual = statistics.median_high(part.cards for page in pages for part in page.parts)
    return Verdict(_is_a_box_of_teasers(case, texts, unrelated), most_cards=2 * usual)


def _copies(pages: Sequence[_Seen]) -> list[list[_Seen]]:
    return [list(copies) for _, copies in groupby(pages, lambda page: page.holder.rest)]


def _pool_of_paragraphs(pages: Sequence[_Seen]) -> set[str]:
    """The paragraphs of which nearly every page shows just one, whatever the page is about."""
    texts = list(_unrelated(_copies(pages)))
    if len(texts) < _LEAST_TEXTS_OF_A_POOL:
        return set()
    pages = [page for text in texts for page in text.copies]
    holders = Counter(block for text in texts for block in frozenset().union(*(page.rest for page in text.copies)))
    times = Counter(block for page in pages for block in page.rest)
    shared = {block for block, count in holders.items() if count > 1 and times[block] < _NEARLY_ALL * len(pages)}
    shared = set(filter(_is_a_sentence, shared))
    # One that the sample shows only once is known by standing in the place of another on a copy.
    swaps = (ours.rest ^ theirs.rest for text in texts for ours, theirs in combinations(text.copies, 2))
    pool = shared.union(*(swap for swap in swaps if len(swap) == 2 and all(map(_is_a_sentence, swap))))
    showing = [page._replace(inside=page.rest & pool) for page in pages if len(page.rest & pool) == 1]
    is_beside_more = all(_words(page.inside) * 2 <= _words(page.rest) for page in showing)
    is_a_pool = len(shared) >= _LEAST_TEXTS and len(showing) >= _NEARLY_ALL * len(pages) and is_beside_more
    return pool if is_a_pool and not _goes_by_folder(showing) else set()


def _is_a_sentence(block: str) -> bool:
    return count_words(block) >= _SENTENCE


class _Text(NamedTuple):
    copies: Sequence[_Seen]
    own_words: int

    @property
    def outweighs_the_part(self) -> bool:
        return self.own_words >= statistics.mean(_words(page.inside) for page in self.copies)


def _unrelated(texts: Sequence[Sequence[_Seen]]) -> Iterator[_Text]:
    """Those with plenty of text that no earlier one has. Variants and translations share a part for good reason."""
    holders = Counter(block for copies in texts for block in copies[0].rest)
    template = {block for block, count in holders.items() if count >= max(_LEAST_TEXTS, len(texts) / 2)}
    met: set[str] = set()
    subjects: set[int | str] = set()
    for copies in texts:
        holder, blocks = copies[0].holder, copies[0].rest - template
        own_words, subject = _words(blocks - met), (holder.translation_key, _name_in(holder.url))
        if own_words >= max(_PLENTY, _words(blocks) / 2) and subjects.isdisjoint(subject):
            subjects.update(subject)
            yield _Text(copies, own_words)
        met |= blocks


def _name_in(url: str) -> str:
    """Translations and versions of a page often have its name, in another folder. An id tells less than that."""
    name = _INDEX.sub("", url).rpartition("/")[2]
    return url if name.isdecimal() else name


def _is_a_box_of_teasers(case: Case, texts: Sequence[Sequence[_Seen]], unrelated: Sequence[_Text]) -> bool:
    """A list is as long as its subject has items, leads to pages of another kind, and has little else to say."""
    pages = [page for copies in texts for page in copies]
    rows = [part for page in pages for part in page.parts]
    is_fixed = max(Counter(row.cards for row in rows).values()) >= _NEARLY_ALL * len(rows)
    is_short = sum(row.cards <= _FEW_CARDS for row in rows) >= _NEARLY_ALL * len(rows)
    if _has_its_own_words(texts):
        return False
    if len(texts) >= _LEAST_TEXTS and (is_fixed or is_short) and _leads_to_its_like(case, pages):
        return True
    is_beside_more = sum(text.outweighs_the_part for text in unrelated) * 2 > len(unrelated)
    has_heading, sells = rows[0].has_heading, sum(row.has_the_only_prices for row in rows) * 2 > len(rows)
    if len(unrelated) < min(len(texts), _LEAST_TEXTS):
        return False
    if has_heading and is_fixed and is_beside_more and not sells and not any(row.leaves_the_site for row in rows):
        # The contents of a bundle look the same, so it takes copies that show different cards, or a pool.
        differing = list(filter(_differs_between_copies, texts))
        if len(unrelated) < _LEAST_TEXTS:
            return is_short and bool(differing)
        if len(differing) >= _LEAST_TEXTS or any(map(_have_one_name, differing)):
            return True
    if len(unrelated) < _LEAST_TEXTS or _share_from_a_pool(unrelated) < 1 / 3:
        return False
    if sells:
        return has_heading and is_fixed and is_beside_more
    if is_beside_more:
        return is_fixed or is_short
    is_most = sum(2 * text.own_words < _words(text.copies[0].inside) for text in unrelated) * 2 > len(unrelated)
    return has_heading and is_fixed and is_short and not is_most


def _has_its_own_words(texts: Sequence[Sequence[_Seen]]) -> bool:
    """A teaser brings its excerpt along. Reviews and replies have the same names over other words on each page."""
    holders = Counter(block for copies in texts for block in copies[0].inside)
    varying = {block: count for block, count in holders.items() if count < _NEARLY_ALL * len(texts)}
    names = [count for block, count in varying.items() if not _is_a_sentence(block)]
    sentences = [count for block, count in varying.items() if _is_a_sentence(block)]
    cards = sum(part.cards for copies in texts for part in copies[0].parts)
    # Dates and categories recur on teasers too, but there each card also has a title of its own.
    names_recur = sum(count for count in names if count > 1) * 2 > cards > 2 * names.count(1)
    is_long = sum(count_words(block) for block in varying if _is_a_sentence(block)) >= 2 * _SENTENCE * cards
    return names_recur and is_long and sentences.count(1) >= _NEARLY_ALL * sum(sentences)


def _have_one_name(copies: Sequence[_Seen]) -> bool:
    return len({_name_in(page.holder.url) for page in copies}) < len(copies)


def _differs_between_copies(copies: Sequence[_Seen]) -> bool:
    """The pages and filters of one list have one introduction too, but they differ in a query or a last number."""
    paths = {_VIEW_OF_A_LIST.sub("", page.holder.url) for page in copies}
    return len(paths) > 1 and len({page.inside for page in copies}) > 1


def _is_a_box_of_insets(case: Case, unrelated: Sequence[_Text]) -> bool:
    texts = [text for text in unrelated if text.outweighs_the_part]
    if len(texts) < _LEAST_TEXTS_OF_A_POOL:
        return False
    pages = [page for text in texts for page in text.copies]
    is_a_teaser = all(part.cards for page in pages for part in page.parts)
    if is_a_teaser and _leads_to_its_like(case, pages):
        return True
    # A job's town and a product's material come from a pool too, and are all that tells some pages apart.
    shown = Counter(block for page in pages for block in page.inside)
    varying = [block for block in shown.elements() if shown[block] < _NEARLY_ALL * len(pages)]
    is_prose = _words(list(filter(_is_a_sentence, varying))) * 2 > _words(varying)
    return (is_prose or is_a_teaser) and _share_from_a_pool(texts) >= 1 / 2 and not _goes_by_folder(pages)


def _leads_to_its_like(case: Case, pages: Sequence[_Seen]) -> bool:
    """Whether most cards bear the heading of another page that has this part too."""
    headings, named = set(case.headings), 0
    for page in pages:
        others = {zlib.crc32(block.encode()) for block in page.inside} - {page.holder.heading_key}
        named += len(others & headings)
    return named * 2 > sum(part.cards for page in pages for part in page.parts)


def _share_from_a_pool(texts: Sequence[_Text]) -> float:
    """Of the words that vary from page to page, those that unrelated pages show too. The fixed ones are template."""
    shown = [frozenset().union(*(page.inside for page in text.copies)) for text in texts]
    holders = Counter(block for blocks in shown for block in blocks)
    pages = Counter(block for text in texts for page in text.copies for block in page.inside)
    fixed = _NEARLY_ALL * sum(len(text.copies) for text in texts)
    varying = {block: count * count_words(block) for block, count in pages.items() if count < fixed}
    if max(map(holders.__getitem__, varying), default=0) < _LEAST_TEXTS:
        return 0
    return sum(words for block, words in varying.items() if holders[block] > 1) / sum(varying.values())


def _goes_by_folder(pages: Sequence[_Seen]) -> bool:
    """The opening hours on each page under /york/ are that branch's, and tell its pages from those under /leeds/."""
    for depth in range(1, _DEEPEST_BRANCH + 1):
        shown: defaultdict[tuple[str, ...], set[frozenset[str]]] = defaultdict(set)
        for page in pages:
            shown[tuple(page.holder.url.rstrip("/").split("/")[2:-1][: depth + 1])].add(page.inside)
        if len(shown) * 2 <= len(pages) and all(len(alike) == 1 for alike in shown.values()):
            return True
    return False


def _words(blocks: Collection[str]) -> int:
    return sum(map(count_words, blocks))
