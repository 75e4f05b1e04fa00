"""Finds the near matches among distinct texts, spreading the work over an executor."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dupcrawl.model.matches import FULLY_SCORED
from dupcrawl.model.relations import Ties, joining_pair
from dupcrawl.model.text import TextSource
from dupcrawl.model.work import Executor, Progress, batches
from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.group_search import TEXT_MATCH, Group, TextMatches, search_groups
from dupcrawl.similarity.lsh import Rules, Signatures, agreement, candidate_groups
from dupcrawl.similarity.scoring import match_with

_TEXTS_PER_TASK = 250
_TRIAL = 30


class Texts(NamedTuple):
    """Distinct texts, the likeliest keeper's first."""

    urls: Sequence[str]
    lengths: NDArray[np.int64]
    signatures: Signatures
    ties: Sequence[tuple[Ties, ...]]


def near_matches(texts: Texts, rules: Rules, source: TextSource, executor: Executor, progress: Progress) -> TextMatches:
    progress.stage("Finding candidates")
    groups = candidate_groups(texts.signatures, rules) if len(texts.urls) > 1 else []
    progress.stage("Comparing texts", sum(map(len, groups)))
    found, open_groups = [np.empty(0, TEXT_MATCH)], []
    for members in sorted(groups, key=len, reverse=True):
        known = _match_first(texts, members, rules, source, executor) if len(members) > FULLY_SCORED else found[0]
        if np.count_nonzero(known["joins"]) == len(members) - 1:
            found.append(known)
            progress.advance(len(members))
        else:
            open_groups.append((members[np.argsort(texts.lengths[members], kind="stable")], known))
    tasks = list(_tasks(open_groups))
    calls = ((source, [_group(texts, *group) for group in task], rules) for task in tasks)
    for task, results in zip(tasks, executor.map(search_groups, calls), strict=True):
        for (members, _), matches in zip(task, results, strict=True):
            found.append(_renumbered(matches, members))
            progress.advance(len(members))
    return np.concatenate(found)


def _match_first(texts: Texts, members: Indices, rules: Rules, source: TextSource, executor: Executor) -> TextMatches:
    """Compares a big group with its first text. That alone connects most families, and it runs on every core."""
    first, rest = int(members[0]), members[1:]
    likely = np.zeros(len(rest), bool)
    for banding in (rules.by_words, rules.by_shingles):
        part = banding.part(texts.signatures)
        likely |= agreement(part[rest], part[first]) >= banding.least_agreement
    others = rest[likely].tolist()
    if len(others) > _TEXTS_PER_TASK:
        trial = [texts.urls[other] for other in others[:: len(others) // _TRIAL]]
        (tried,) = executor.map(match_with, [(source, texts.urls[first], trial, rules)])
        # A family just under the threshold is left to the bounds.
        others = others if any(tried) else []
    calls = (
        (source, texts.urls[first], [texts.urls[other] for other in batch], rules)
        for batch in batches(others, _TEXTS_PER_TASK)
    )
    all_scores = chain.from_iterable(executor.map(match_with, calls))
    matches = [
        (first, other, *scores, joining_pair(texts.ties[first], texts.ties[other]) is not None)
        for other, scores in zip(others, all_scores, strict=True)
        if scores
    ]
    return np.array(matches, TEXT_MATCH)


def _tasks(groups: list[tuple[Indices, TextMatches]]) -> Iterator[list[tuple[Indices, TextMatches]]]:
    task, size = [], 0
    for group in groups:
        task.append(group)
        size += len(group[0])
        if size >= _TEXTS_PER_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _group(texts: Texts, members: Indices, known: TextMatches) -> Group:
    if len(known):
        place = np.empty(len(texts.urls), np.intp)
        place[members] = np.arange(len(members))
        known = _renumbered(known, place)
    urls, ties = [texts.urls[i] for i in members], [texts.ties[i] for i in members]
    return Group(urls, texts.lengths[members], texts.signatures[members], ties, known)


def _renumbered(matches: TextMatches, numbers: Indices) -> TextMatches:
    ones, others = numbers[matches["one"]], numbers[matches["other"]]
    matches = matches.copy()
    matches["one"], matches["other"] = np.minimum(ones, others), np.maximum(ones, others)
    return matches
