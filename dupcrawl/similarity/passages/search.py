"""Finds the repeated windows. Each is sorted twice on disk, by its hash and back by its place, and never compared.

So a passage costs its count. The texts that hold a window are summed up as one number, its company. Windows in a row
with the same company are a stretch, and only stretches are kept.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.model.work import Tools
from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.passages.buckets import Buckets, Windows
from dupcrawl.similarity.passages.corpus import OVERHANG, Corpus, Flags
from dupcrawl.similarity.passages.stretches import STRETCH, FoundStretches
from dupcrawl.similarity.tokens import SHINGLE_WORDS, Hashes, doubled, shingles_in_order, starts_of_runs, word_hashes

WORDS_A_TASK = 250_000
WORDS_A_PART = 1_000_000
WINDOWS_A_BUCKET = 500_000

_HALF = np.uint64(32)


def find_stretches(corpus: Corpus, among: Flags, tools: Tools, folder: Path) -> FoundStretches:
    """Sorted by text and start. Only the texts `among` the flagged are read. `folder` gets the temporary files."""
    corpus = corpus._replace(words=corpus.words * among)
    # A place counts the words of all texts in a row.
    first_place = np.concatenate(([0], np.cumsum(corpus.words)))
    total = int(first_place[-1])
    buckets, part_of = 1 + total // WINDOWS_A_BUCKET, first_place[:-1] // WORDS_A_PART
    tags = np.random.default_rng(0).integers(2**64, size=len(corpus.pages), dtype=np.uint64)
    with Buckets(1 + total // WORDS_A_PART, total, folder) as by_place:
        with Buckets(buckets, total, folder) as by_hash:
            for windows in _windows(corpus, first_place, tools):
                by_hash.add(windows, (windows.keys >> _HALF) * np.uint64(buckets) >> _HALF)
            tools.progress.stage("Finding passages", buckets)
            for windows in by_hash:
                repeated, texts = _repeated(windows, first_place, corpus.group, tags)
                by_place.add(repeated, part_of[texts])
                tools.progress.advance()
        return np.concatenate([_stretches(windows, first_place) for windows in by_place])


def window_hashes(source: TextSource, pages: Sequence[PageId]) -> Hashes:
    """For the texts in a row, so some windows span two of them."""
    with source:
        shingles = shingles_in_order(np.concatenate([word_hashes(source.words(page)) for page in pages]))
    # Runs of 5 words make runs of 10, and those make the windows of 20.
    return doubled(doubled(shingles, SHINGLE_WORDS), 2 * SHINGLE_WORDS)


def _windows(corpus: Corpus, first_place: Indices, tools: Tools) -> Iterator[Windows]:
    """In the order of their places."""
    to_read = np.flatnonzero(corpus.words)
    tasks = np.split(to_read, np.flatnonzero(starts_of_runs(first_place[to_read] // WORDS_A_TASK)))[1:]
    tools.progress.stage("Reading for passages", len(to_read))
    results = tools.executor.map(window_hashes, ((tools.texts, corpus.pages[texts].tolist()) for texts in tasks))
    for texts, hashes in zip(tasks, results, strict=True):
        is_within_a_text, begin = np.ones(len(hashes), bool), first_place[texts[0]]
        is_within_a_text[first_place[texts[1:], None] - begin - 1 - np.arange(OVERHANG)] = False
        within = np.flatnonzero(is_within_a_text)
        yield Windows(hashes.take(within), within + begin)
        tools.progress.advance(len(texts))


def _repeated(windows: Windows, first_place: Indices, group: Indices, tags: Hashes) -> tuple[Windows, Indices]:
    """The windows that stand in two groups, each with its company for a key, and their texts."""
    order, keys = _stably_sorted(windows.keys)
    is_first = starts_of_runs(keys)
    with_a_twin = np.flatnonzero(~(is_first & np.roll(is_first, -1)))
    places, is_first = windows.places.take(order.take(with_a_twin)), is_first.take(with_a_twin)
    # The sort was stable, so a text's several uses of one window stand together.
    texts, firsts = np.searchsorted(first_place, places, "right") - 1, np.flatnonzero(is_first)
    companies = np.add.reduceat(tags.take(texts) * (is_first | starts_of_runs(texts)), firsts)
    is_repeated = np.logical_or.reduceat(starts_of_runs(group.take(texts)) & ~is_first, firsts)
    number = np.cumsum(is_first) - 1
    kept = np.flatnonzero(is_repeated.take(number))
    return Windows(companies.take(number.take(kept)), places.take(kept)), texts.take(kept)


def _stably_sorted(keys: Hashes) -> tuple[Indices, Hashes]:
    """NumPy sorts numbers three times as fast as it finds their order, so each key carries its place in its last bits.

    That leaves the keys sorted by their first bits alone, and the second sort has next to nothing to move.
    """
    last_bits = np.uint64(2 ** len(keys).bit_length() - 1)
    carrying = keys & ~last_bits | np.arange(len(keys), dtype=np.uint64)
    carrying.sort()
    order = (carrying & last_bits).view(np.intp)
    nearly_sorted = keys.take(order)
    if (nearly_sorted[1:] >= nearly_sorted[:-1]).all():
        return order, nearly_sorted
    rest = np.argsort(nearly_sorted, kind="stable")
    return order.take(rest), nearly_sorted.take(rest)


def _stretches(windows: Windows, first_place: Indices) -> FoundStretches:
    if not len(windows.places):
        return np.empty(0, STRETCH)
    # A place on either side stays empty, so that each stretch begins and ends with a change.
    before = int(windows.places.min()) - 1
    company_at = np.zeros(int(windows.places.max()) - before + 2, np.uint64)
    company_at[windows.places.astype(np.intp) - before] = windows.keys
    changes = np.flatnonzero(company_at[1:] != company_at[:-1]) + 1
    firsts = np.flatnonzero(company_at[changes])
    places = changes[firsts] + before
    stretches = np.empty(len(firsts), STRETCH)
    stretches["text"] = np.searchsorted(first_place, places, "right") - 1
    stretches["start"] = places - first_place[stretches["text"]]
    stretches["windows"] = changes[firsts + 1] - changes[firsts]
    stretches["company"] = company_at[changes[firsts]]
    return stretches
