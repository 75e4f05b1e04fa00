"""Which other text holds the most of a text, and which hold nearly all of it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from dupcrawl.model.work import Progress, tracked
from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.passages.corpus import OVERHANG, Flags
from dupcrawl.similarity.passages.stretches import NO_TEXT, Stretches
from dupcrawl.similarity.tokens import as_set

LEAST_CONTAINMENT = 0.5
NEARLY_ALL = 0.8
HOLDERS_TRIED = 32
"""Of one passage. To try all would cost the square of its count."""

_MEASURED = 16


class Containment(NamedTuple):
    holder: Indices
    """For each text, or NO_TEXT."""
    words_held: Indices
    nearly_all_in: Mapping[int, Indices]
    is_repeated: Flags
    """For each stretch. A list's teaser does not count for the text that it is taken from."""


def find_containment(stretches: Stretches, progress: Progress) -> Containment:
    corpus = stretches.corpus
    holder, words_held = np.full(len(corpus.pages), NO_TEXT), np.zeros(len(corpus.pages), np.intp)
    nearly_all_in = {}
    ordinary_partners = stretches.partners(~corpus.is_list)
    is_repeated = (ordinary_partners != NO_TEXT) | corpus.is_list[stretches.text]
    partners = np.where(ordinary_partners == NO_TEXT, stretches.partners(corpus.is_list), ordinary_partners)
    at_most = stretches.words_covered(np.ones(len(stretches.text), bool))
    mostly_repeated = np.flatnonzero(at_most / corpus.words >= LEAST_CONTAINMENT).tolist()
    for text in tracked(progress, "Finding contained pages", mostly_repeated, len(mostly_repeated)):
        own = stretches.of(text)
        others = _candidates(stretches, own, partners[own])
        holds = stretches.are_members(others[:, None], stretches.company[own])
        held = _words_covered(stretches, own, holds)
        has_nearly_all = held / corpus.words[text] >= NEARLY_ALL
        if has_nearly_all.any():
            nearly_all_in[text] = others[has_nearly_all].astype(np.int32)
            is_repeated[own] |= holds[has_nearly_all].any(axis=0)
        if not corpus.is_list[text]:
            held[corpus.is_list[others] & ~has_nearly_all] = 0
        best = held.argmax()
        if held[best] / corpus.words[text] >= LEAST_CONTAINMENT:
            holder[text], words_held[text] = others[best], held[best]
    return Containment(holder, words_held, nearly_all_in, is_repeated)


def _candidates(stretches: Stretches, own: Indices, partners: Indices) -> Indices:
    """The texts outside its group that are likely to hold the most of one text, the longest first."""
    companies = as_set(stretches.company[own])
    texts, whose = stretches.first_members(companies, HOLDERS_TRIED)
    others, group = as_set(texts), stretches.corpus.group
    is_outside = group[others] != group[stretches.text[own[0]]]
    if np.count_nonzero(is_outside) > 2 * _MEASURED:
        place, which = companies.searchsorted(stretches.company[own]), others.searchsorted(texts)
        weights = np.bincount(place, stretches.windows[own])[whose] + OVERHANG
        # A text that shares a rare passage may hold a common one too, without being among its first holders.
        is_rare = stretches.sizes[companies][whose] <= HOLDERS_TRIED
        scores = [np.bincount(which, chosen) * is_outside for chosen in (weights, weights * is_rare)]
        is_outside &= np.isin(
            np.arange(len(others)), [np.argsort(-score, kind="stable")[:_MEASURED] for score in scores]
        )
    # Its own group may fill the first places of a company.
    return as_set(np.concatenate((others[is_outside], partners[[stretches.windows[own].argmax()]])))


def _words_covered(stretches: Stretches, own: Indices, holds: Flags) -> Indices:
    """For each row of `holds`, which marks some of one text's stretches."""
    ends = stretches.ends(own)
    earlier_end = np.zeros(holds.shape, np.intp)
    np.maximum.accumulate((holds * ends)[:, :-1], axis=1, out=earlier_end[:, 1:])
    covered: Indices = (holds * (ends - np.maximum(stretches.start[own], earlier_end))).sum(axis=1)
    return covered
