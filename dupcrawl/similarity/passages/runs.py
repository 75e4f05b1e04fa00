"""Joins stretches into passages: runs of words that some texts all hold."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.passages.corpus import OVERHANG, PASSAGE_WORDS, Flags
from dupcrawl.similarity.passages.stretches import Stretches

_HOLDERS_KEPT = 0.9
"""A passage grows past a point where a few of its holders differ. Else one text would fall into many scraps."""


class Passage(NamedTuple):
    text: int
    start: int
    end: int
    """In words, as is `start`."""
    holders: Indices
    """The texts that hold all of it, its own included."""


def distinct_runs(stretches: Stretches, is_repeated: Flags) -> Iterator[Passage]:
    """Each once, as it stands in its longest holder, and text by text. What only lists hold is a row of teasers."""
    home, _ = stretches.first_of_each(~stretches.corpus.is_list)
    sizes = stretches.sizes[stretches.company]
    seeds = np.flatnonzero(is_repeated & (home[stretches.company] == stretches.text))
    is_taken = np.zeros(len(sizes), bool)
    for seed in seeds[np.lexsort((-sizes[seeds], stretches.text[seeds]))].tolist():
        if is_taken[seed]:
            continue
        extent, run = _grown(stretches, seed, is_repeated, _HOLDERS_KEPT)
        is_taken[extent] = True
        # By chance, some holders of a common passage also share the word before or after it.
        is_wider = sizes[extent] > sizes[seed]
        if not is_wider.any() or stretches.windows[extent][~is_wider].sum() >= PASSAGE_WORDS:
            yield run


def runs_in(stretches: Stretches, is_repeated: Flags, text: int) -> list[Passage]:
    """All repeated words of one text, in order. Where two runs overlap, the longer has the words."""
    own = stretches.of(text)
    own = own[is_repeated[own]]
    runs: list[Passage] = []
    taken: set[int] = set()
    for seed in own[np.argsort(stretches.sizes[stretches.company[own]], kind="stable")].tolist():
        if seed not in taken:
            extent, run = _grown(stretches, seed, is_repeated, 1)
            taken.update(range(extent.start, extent.stop))
            runs.append(run)
    is_taken, clipped = bytearray(int(stretches.corpus.words[text])), []
    for run in sorted(runs, key=lambda run: run.start - run.end):
        # A longer run cannot lie inside this one, so what is left of it is in one piece.
        start, end = is_taken.find(0, run.start, run.end), is_taken.rfind(0, run.start, run.end) + 1
        if end:
            clipped.append(Passage(text, start, end, run.holders))
            is_taken[start:end] = b"\1" * (end - start)
    return sorted(clipped, key=lambda run: run.start)


def _grown(stretches: Stretches, seed: int, is_repeated: Flags, share_kept: float) -> tuple[slice, Passage]:
    holders, windows = stretches.members(stretches.company[seed]), int(stretches.windows[seed])
    least, reach = share_kept * len(holders), {}
    for step in (-1, 1):
        at = seed
        while _adjoin(stretches, min(at, at + step)) and is_repeated[at + step]:
            company, more = stretches.company[at + step], int(stretches.windows[at + step])
            if stretches.sizes[company] < least:
                break
            kept = holders[stretches.are_members(holders, company)]
            if len(kept) < len(holders):
                repeats_less = (windows + more + OVERHANG) * len(kept) < (windows + OVERHANG) * len(holders)
                if len(kept) < least or repeats_less or np.ptp(stretches.corpus.group[kept]) == 0:
                    break
            holders, windows, at = kept, windows + more, at + step
        reach[step] = at
    start = int(stretches.start[reach[-1]])
    return slice(reach[-1], reach[1] + 1), Passage(
        int(stretches.text[seed]), start, start + windows + OVERHANG, holders
    )


def _adjoin(stretches: Stretches, first: int) -> bool:
    """Whether the next stretch goes on where this one's windows end."""
    if not 0 <= first < len(stretches.text) - 1 or stretches.text[first] != stretches.text[first + 1]:
        return False
    return bool(stretches.start[first] + stretches.windows[first] == stretches.start[first + 1])
