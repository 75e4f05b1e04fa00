"""Finds the matches within one group of candidate texts."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Hamming

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.model.ties import Ties, joining_pair
from dupcrawl.similarity import bounds
from dupcrawl.similarity.components import Components, Indices
from dupcrawl.similarity.lsh import Banding, Rules, Signatures
from dupcrawl.similarity.scoring import TextCache, match_scores

FULLY_SCORED = 200
"""Up to this size every pair of a cluster is scored and listed. The number of pairs grows with its square."""
TEXT_MATCH = np.dtype([("one", "i4"), ("other", "i4"), ("similarity", "f8"), ("jaccard", "f8"), ("joins", "?")])
TextMatches = NDArray[np.void]

_TILE = 512
_CACHED_TILES = 24
_PAIRS_WORTH_A_BOUND = 3
"""For each text of a tile. With fewer candidates, scoring them costs less than preparing the bound."""


class Group(NamedTuple):
    """Texts from the shortest to the longest."""

    pages: Sequence[PageId]
    lengths: NDArray[np.int64]
    signatures: Signatures
    ties: Sequence[tuple[Ties, ...]]
    known: TextMatches
    is_open: bounds.Mask | None = None
    """The texts whose pairs may connect more than `known` does, if that is not all of them."""


def search_groups(source: TextSource, groups: Sequence[Group], rules: Rules) -> list[TextMatches]:
    with source:
        return [_Search(group, TextCache(source), rules).run() for group in groups]


class Scoreboard:
    """The matches found so far in a group, and the clusters that they form."""

    def __init__(self, group: Group, texts: TextCache, rules: Rules) -> None:
        self._group, self._texts, self._rules = group, texts, rules
        self._found = {(match[0], match[1]): match for match in group.known.tolist()}
        self.clusters = Components(len(group.pages))
        joining = group.known[group.known["joins"]]
        self.clusters.join(joining["one"], joining["other"])

    @property
    def matches(self) -> TextMatches:
        return np.array(list(self._found.values()), TEXT_MATCH)

    def score(self, one: int, other: int, may_pass_jaccard: bool = True) -> bool:
        """Whether the pair joined two clusters."""
        if (one, other) in self._found:
            return False
        pages, ties = self._group.pages, self._group.ties
        scores = match_scores(self._texts[pages[one]], self._texts[pages[other]], self._rules, may_pass_jaccard)
        if scores is None:
            return False
        joins = joining_pair(ties[one], ties[other]) is not None
        self._found[one, other] = (one, other, *scores, joins)
        return joins and self.clusters.join_pair(one, other)


class _Search:
    def __init__(self, group: Group, texts: TextCache, rules: Rules) -> None:
        self._group, self._texts, self._rules = group, texts, rules
        self._board = Scoreboard(group, texts, rules)
        self._long_list = long_lists(group.ties)
        self._projections = lru_cache(_CACHED_TILES)(self._project)
        self._parities = lru_cache(_CACHED_TILES)(self._take_parities)

    def run(self) -> TextMatches:
        everything = np.arange(len(self._group.pages))
        if len(everything) <= FULLY_SCORED:
            self._compare(everything, everything, skip_joined=False)
        else:
            self._connect(everything)
            for cluster in self._board.clusters.of_two_or_more():
                if 2 < len(cluster) <= FULLY_SCORED:
                    self._compare(cluster, cluster, skip_joined=False)
        return self._board.matches

    def _connect(self, everything: Indices) -> None:
        texts = everything if self._group.is_open is None else everything[self._group.is_open]
        tiles = np.split(texts, range(_TILE, len(texts), _TILE))
        for number, rows in enumerate(tiles):
            for columns in tiles[number:]:
                self._compare(rows, columns, skip_joined=True)
        # The pages of a long list never join each other, so a sample of their pairs is enough.
        in_lists = everything[self._long_list >= 0]
        for one, other in pairwise(sorted(in_lists.tolist(), key=self._long_list.__getitem__)):
            if self._long_list[one] == self._long_list[other]:
                self._board.score(one, other)

    def _compare(self, rows: Indices, columns: Indices, skip_joined: bool) -> None:
        labels = self._board.clusters.labels
        wanted = rows[:, None] < columns
        if skip_joined:
            wanted &= labels[rows, None] != labels[columns]
            wanted &= (self._long_list[rows, None] != self._long_list[columns]) | (self._long_list[columns] < 0)
        if not wanted.any():
            return
        by_words, by_shingles = self._candidates(rows, columns, wanted)
        either = by_words | by_shingles
        for row in np.flatnonzero(either.any(axis=1)).tolist():
            one = int(rows[row])
            places = np.flatnonzero(either[row])
            if skip_joined:
                places = places[labels[columns[places]] != labels[one]]
            for other, try_jaccard in zip(columns[places].tolist(), by_shingles[row, places].tolist(), strict=True):
                if not skip_joined or labels[one] != labels[other]:
                    self._board.score(one, other, try_jaccard)

    def _candidates(self, rows: Indices, columns: Indices, wanted: bounds.Mask) -> tuple[bounds.Mask, bounds.Mask]:
        """The wanted pairs that may pass the similarity rule, and those that may pass the jaccard rule."""
        rules, lengths = self._rules, self._group.lengths
        needed = (lengths[rows, None] + lengths[columns]) * (rules.threshold / 2) - 1e-6
        by_words = wanted & (np.minimum(lengths[rows, None], lengths[columns]) >= needed)
        if by_words.any() and not self._nearly_all_agree(rows, columns):
            by_words &= self._agree(rules.by_words, rows, columns)
        by_shingles = wanted & self._agree(rules.by_shingles, rows, columns)
        many = _PAIRS_WORTH_A_BOUND * (len(rows) + len(columns))
        keys, typical = (rows.tobytes(), columns.tobytes()), int(np.median(lengths[rows]))
        if np.count_nonzero(by_words) > many:
            classes = bounds.classes_for(typical)
            by_words &= bounds.most_words_in_common(*(self._projections(key, classes) for key in keys)) >= needed
        if np.count_nonzero(by_shingles & ~by_words) > many:
            ours, theirs = (self._parities(key, bounds.bits_for(typical)) for key in keys)
            by_shingles &= bounds.may_reach_jaccard(ours, theirs, rules.jaccard_threshold)
        return by_words, by_shingles

    def _nearly_all_agree(self, rows: Indices, columns: Indices) -> bool:
        """Then comparing their signatures would rule out too few pairs to be worth its time."""
        return len(rows) == _TILE and bool(self._agree(self._rules.by_words, rows[::32], columns[::8]).mean() > 0.9)

    def _agree(self, banding: Banding, rows: Indices, columns: Indices) -> bounds.Mask:
        part = banding.part(self._group.signatures)
        ours, theirs = ([bytes(values) for values in part[side]] for side in (rows, columns))
        threads = bounds.threads_for(len(ours) * len(theirs))
        agreed = process.cdist(ours, theirs, scorer=Hamming.similarity, dtype=np.int16, workers=threads)
        return agreed >= banding.least_agreement

    def _project(self, members: bytes, classes: int) -> list[tuple[bytes, ...]]:
        pages = self._group.pages
        return bounds.projections((self._texts[pages[i]] for i in np.frombuffer(members, np.intp)), classes)

    def _take_parities(self, members: bytes, bits: int) -> bounds.Parities:
        pages = self._group.pages
        return bounds.Parities.of((self._texts[pages[i]] for i in np.frombuffer(members, np.intp)), bits)


def long_lists(ties: Sequence[tuple[Ties, ...]]) -> Indices:
    """For each text that is one page of a long paginated list, a number for that list; else -1."""
    positions = [{page.position or (page.canonical or page).position for page in pages} for pages in ties]
    texts_at = Counter(position for places in positions for position in places)
    keys = []
    for places in positions:
        position, *more = places
        keys.append(position.list_key if position and not more and texts_at[position] == 1 else "")
    sizes = Counter(keys)
    numbers = {key: number for number, key in enumerate(sizes) if key and sizes[key] > FULLY_SCORED}
    return np.array([numbers.get(key, -1) for key in keys])
