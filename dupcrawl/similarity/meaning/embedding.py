"""Brings the cache up to a site's pages, and reads them back from it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from cachetools import LRUCache

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.model.work import Progress, Tools, batches
from dupcrawl.similarity.meaning.encoder import Encoder
from dupcrawl.similarity.meaning.passages import passage_key, split_passages, split_sentences
from dupcrawl.similarity.meaning.vectors import (
    PageVectors,
    PassageKeys,
    VectorCache,
    Vectors,
    cached_vectors,
    pack_vectors,
)

_PAGES_PER_TASK = 200
_CACHED_PASSAGES = 20_000

_Split = Callable[[str], list[str]]


class EmbeddedPages(LRUCache[int, PageVectors]):
    """Pages by their place in a list. Passage vectors stay in the store, but for those that were used last."""

    def __init__(self, passages: Sequence[PassageKeys], stored: VectorCache) -> None:
        super().__init__(_CACHED_PASSAGES, lambda vectors: min(len(vectors.lengths), _CACHED_PASSAGES // 2))
        self._passages, self._stored = passages, stored

    def __missing__(self, place: int) -> PageVectors:
        vectors = cached_vectors(self._stored, self._passages[place])
        assert vectors, "every page was embedded"
        self[place] = vectors
        return vectors

    def lengths(self) -> Vectors:
        return np.array([passages.lengths.sum() for passages in self._passages], np.float32)

    def means(self, progress: Progress) -> Vectors:
        progress.stage("Reading vectors", len(self._passages))
        means = np.empty((len(self._passages), len(self[0].mean)), np.float32)
        for place in range(len(means)):
            means[place] = self[place].mean
            progress.advance()
        return means


class Embedder:
    def __init__(self, encoder: Encoder, cache: VectorCache, tools: Tools) -> None:
        self._encoder, self._cache, self._tools = encoder, cache, tools
        self._in_use: list[PassageKeys] = []

    def passages(self, pages: Sequence[PageId]) -> EmbeddedPages:
        return self._embed(pages, split_passages, "passages")

    def sentences(self, pages: Sequence[PageId]) -> EmbeddedPages:
        return self._embed(pages, split_sentences, "sentences")

    def phrases(self, phrases: Sequence[str]) -> Vectors:
        """A row for each."""
        missing = [phrase for phrase in dict.fromkeys(phrases) if not self._cache.has(passage_key(phrase))]
        for batch in batches(missing, self._encoder.batch_size):
            self._store(batch)
            self._tools.progress.advance(0)
        keys = PassageKeys.of(phrases)
        self._in_use.append(keys)
        vectors = cached_vectors(self._cache, keys)
        assert vectors, "every phrase was embedded"
        return vectors.passages

    def keys_in_use(self) -> Iterator[bytes]:
        return (key for passages in self._in_use for key in passages.keys.tolist())

    def _embed(self, pages: Sequence[PageId], split: _Split, parts: str) -> EmbeddedPages:
        encoder, cache, tools = self._encoder, self._cache, self._tools
        tools.progress.stage(f"Cutting {parts}", len(pages))
        passages: list[PassageKeys] = []
        # For each passage that is not cached, the first page that has it.
        missing: dict[bytes, PageId] = {}
        tasks = list(batches(pages, _PAGES_PER_TASK))
        results = tools.executor.map(_passage_keys, ((tools.texts, task, split) for task in tasks))
        for task, found in zip(tasks, results, strict=True):
            for page, its in zip(task, found, strict=True):
                missing |= {key: page for key in its.keys.tolist() if key not in missing and not cache.has(key)}
            passages += found
            tools.progress.advance(len(task))
        tools.progress.stage(f"Embedding {parts}", len(missing))
        for batch in batches(_passages_of(missing, tools.texts, split), encoder.batch_size):
            self._store(batch)
            tools.progress.advance(len(batch))
        self._in_use += passages
        return EmbeddedPages(passages, cache)

    def _store(self, texts: Sequence[str]) -> None:
        self._cache.put(list(map(passage_key, texts)), pack_vectors(self._encoder.encode(texts)))


def _passage_keys(source: TextSource, pages: Sequence[PageId], split: _Split) -> list[PassageKeys]:
    with source:
        return [PassageKeys.of(split(source.text(page))) for page in pages]


def _passages_of(missing: Mapping[bytes, PageId], source: TextSource, split: _Split) -> Iterator[str]:
    for page in dict.fromkeys(missing.values()):
        with source:
            passages = dict.fromkeys(split(source.text(page)))
        yield from (passage for passage in passages if missing.get(passage_key(passage)) == page)
