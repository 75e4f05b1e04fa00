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
from dupcrawl.similarity.passages.buckets import Buckets, Records
from dupcrawl.similarity.passages.corpus import OVERHANG, PASSAGE_WORDS, Corpus, Flags, starts_of_runs
from dupcrawl.similarity.tokens import SHINGLE_WORDS, Hashes, shingles_in_order, word_hashes

STRETCH = np.dtype([("text", "i4"), ("start", "i4"), ("windows", "i4"), ("company", "u8")])
WORDS_A_TASK = 250_000
WINDOWS_A_BUCKET = 500_000

_ODD = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)


def find_stretches(corpus: Corpus, among: Flags, tools: Tools, folder: Path) -> Records:
    """Sorted by text and start. Only the texts `among` the flagged are read. `folder` gets the temporary files."""
    corpus = corpus._replace(words=corpus.words * among)
    # A place counts the words of all texts in a row.
    first_place = np.concatenate(([0], np.cumsum(corpus.words)))
    total, task_of = int(first_place[-1]), first_place[:-1] // WORDS_A_TASK
    record = np.dtype([("key", "u8"), ("place", np.min_scalar_type(total))])
    buckets, tasks = 1 + total // WINDOWS_A_BUCKET, 1 + total // WORDS_A_TASK
    tags = np.random.default_rng(0).integers(2**64, size=len(corpus.pages), dtype=np.uint64)
    with Buckets(tasks, record, folder) as by_place:
        with Buckets(buckets, record, folder) as by_hash:
            for hashes, places in _windows(corpus, first_place, task_of, tools):
                by_hash.add(_records(hashes, places, record), (hashes >> _HALF) * np.uint64(buckets) >> _HALF)
            tools.progress.stage("Finding passages", buckets)
            for windows in by_hash:
                companies, places, texts = _repeated(windows, first_place, corpus.group, tags)
                by_place.add(_records(companies, places, record), task_of[texts])
                tools.progress.advance()
        return np.concatenate([_stretches(windows, first_place) for windows in by_place])


def window_hashes(source: TextSource, pages: Sequence[PageId]) -> Hashes:
    """For the texts in a row, so some windows span two of them."""
    with source:
        shingles = shingles_in_order(np.concatenate([word_hashes(source.words(page)) for page in pages]))
    count = len(shingles) - (PASSAGE_WORDS - SHINGLE_WORDS)
    rolled = np.zeros(count, np.uint64)
    for offset in range(0, PASSAGE_WORDS, SHINGLE_WORDS):
        rolled += shingles[offset : offset + count]
        rolled *= _ODD
        rolled ^= rolled >> _HALF
    return rolled


def _windows(corpus: Corpus, first_place: Indices, task_of: Indices, tools: Tools) -> Iterator[tuple[Hashes, Indices]]:
    to_read = np.flatnonzero(corpus.words)
    tasks = np.split(to_read, np.flatnonzero(starts_of_runs(task_of[to_read])))[1:]
    tools.progress.stage("Reading for passages", len(to_read))
    results = tools.executor.map(window_hashes, ((tools.texts, corpus.pages[texts].tolist()) for texts in tasks))
    for texts, hashes in zip(tasks, results, strict=True):
        places = np.arange(first_place[texts[0]], first_place[texts[-1] + 1] - OVERHANG)
        is_within_a_text = places + OVERHANG < np.repeat(first_place[texts + 1], corpus.words[texts])[: len(places)]
        yield hashes[is_within_a_text], places[is_within_a_text]
        tools.progress.advance(len(texts))


def _records(keys: Hashes, places: Indices, record: np.dtype[np.void]) -> Records:
    records = np.empty(len(keys), record)
    records["key"], records["place"] = keys, places
    return records


def _repeated(windows: Records, first_place: Indices, group: Indices, tags: Hashes) -> tuple[Hashes, Indices, Indices]:
    """The company, place and text of each window that stands in two groups."""
    keys = np.ascontiguousarray(windows["key"])
    order = np.argsort(keys)
    is_first = starts_of_runs(keys[order])
    has_a_twin = ~is_first | ~np.roll(is_first, -1)
    order, is_first = order[has_a_twin], is_first[has_a_twin]
    firsts, number = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    # In the order of their places, a text's several uses of one window stand together.
    places = np.sort(number * first_place[-1] + windows["place"][order].astype(np.intp)) - number * first_place[-1]
    texts = np.searchsorted(first_place, places, "right") - 1
    companies = np.add.reduceat(tags[texts] * (is_first | starts_of_runs(texts)), firsts)
    groups = group[texts]
    is_repeated = (np.minimum.reduceat(groups, firsts) != np.maximum.reduceat(groups, firsts))[number]
    return companies[number[is_repeated]], places[is_repeated], texts[is_repeated]


def _stretches(windows: Records, first_place: Indices) -> Records:
    windows = windows.take(np.argsort(windows["place"]))
    places = windows["place"].astype(np.intp)
    firsts = np.flatnonzero(starts_of_runs(windows["key"]) | starts_of_runs(places - np.arange(len(places))))
    stretches = np.empty(len(firsts), STRETCH)
    stretches["text"] = np.searchsorted(first_place, places[firsts], "right") - 1
    stretches["start"] = places[firsts] - first_place[stretches["text"]]
    stretches["windows"] = np.diff(firsts, append=len(places))
    stretches["company"] = windows["key"][firsts]
    return stretches
