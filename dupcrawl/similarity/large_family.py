"""Compares each text of a very large family with its likeliest matches, since all its pairs would be too many."""

from typing import NamedTuple

import numpy as np

from dupcrawl.model.work import Tools
from dupcrawl.similarity.bounds import Mask
from dupcrawl.similarity.deviations import Deviations, Nearest
from dupcrawl.similarity.group_search import Group, Scoreboard, long_lists
from dupcrawl.similarity.lsh import Rules, agreement
from dupcrawl.similarity.scoring import TextCache
from dupcrawl.similarity.tokens import occurrences, shingle_set

LARGE_FAMILY = 10_000
"""Texts. Up to here, no pair that can match goes unseen."""

_TRIES_TO_SETTLE = 16
_TRIES_AT_A_VENTURE = 3


class Narrowed(NamedTuple):
    group: Group
    """With the matches that were found, and the texts whose pairs are still to be gone through."""
    is_exhaustive: bool


def narrowed(group: Group, rules: Rules, tools: Tools) -> Narrowed:
    with tools.texts:
        search = _LikelySearch(group, rules, tools)
        is_open = search.by_words() | search.by_shingles()
    # The pages of a long list are not compared with each other, and neither are those that are joined already.
    lists = long_lists(group.ties)
    _, sizes = np.unique(np.where(lists < 0, search.board.clusters.labels, -1 - lists)[is_open], return_counts=True)
    is_exhaustive = int(sizes.sum()) ** 2 - int(sizes @ sizes) <= LARGE_FAMILY * max(LARGE_FAMILY, len(is_open) // 2)
    return Narrowed(group._replace(known=search.board.matches, is_open=is_open & is_exhaustive), is_exhaustive)


class _LikelySearch:
    def __init__(self, group: Group, rules: Rules, tools: Tools) -> None:
        self._group, self._rules, self._tools = group, rules, tools
        self.board = Scoreboard(group, TextCache(tools.texts), rules)

    def by_words(self) -> Mask:
        """The texts that may have further matches by this rule."""
        self._stage("words")
        index = Deviations(self._group.pages, occurrences, 1 - self._rules.threshold, self._tools)
        return ~np.array([self._settle(text, index.nearest(text)) for text in range(len(self._group.pages))])

    def by_shingles(self) -> Mask:
        self._stage("phrases")
        least, banding = self._rules.jaccard_threshold, self._rules.by_shingles
        index = Deviations(self._group.pages, shingle_set, (1 - least) / (1 + least), self._tools)
        signatures, settled = banding.part(self._group.signatures), []
        for text in range(len(self._group.pages)):
            others, are_all = index.nearest(text)
            agreeing = others[agreement(signatures[others], signatures[text]) >= banding.least_agreement]
            settled.append(self._settle(text, Nearest(agreeing, are_all)))
        return ~np.array(settled)

    def _stage(self, unit: str) -> None:
        self._tools.progress.stage(f"Comparing a large family by its {unit}", 2 * len(self._group.pages))

    def _settle(self, text: int, nearest: Nearest) -> bool:
        """Whether it is now joined with every text that it matches."""
        self._tools.progress.advance()
        labels = self.board.clusters.labels
        others = nearest.texts[labels[nearest.texts] != labels[text]]
        can_settle = nearest.are_all and len(others) <= _TRIES_TO_SETTLE
        tries = _TRIES_TO_SETTLE if can_settle else _TRIES_AT_A_VENTURE
        for other in others.tolist():
            if labels[other] != labels[text] and not self.board.score(min(text, other), max(text, other)):
                tries -= 1
                if not tries:
                    return can_settle
        return nearest.are_all
