"""Brings the cache up to a site's pages, and reads them back from it."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from dupcrawl.model.text import TextSource
from dupcrawl.model.work import Progress, batches
from dupcrawl.similarity.matching import Tools
from dupcrawl.similarity.meaning.encoder import Encoder
from dupcrawl.similarity.meaning.passages import passage_key, split_passages
from dupcrawl.similarity.meaning.vectors import Outline, PageVectors, VectorCache, Vectors, cached_vectors, pack_vectors

_PAGES_PER_TASK = 200
_CACHED_PASSAGES = 20_000


class EmbeddedPages:
    """Pages by their place in a list. Passage vectors stay in the cache, but for those that were used last."""

    def __init__(self, outlines: Sequence[Outline], cache: VectorCache) -> None:
        self._outlines, self._cache = outlines, cache
        self._recent: OrderedDict[int, PageVectors] = OrderedDict()
        self._passages = 0

    def __getitem__(self, place: int) -> PageVectors:
        if place in self._recent:
            self._recent.move_to_end(place)
            return self._recent[place]
        vectors = cached_vectors(self._cache, self._outlines[place])
        assert vectors, "every page was embedded"
        self._recent[place] = vectors
        self._passages += len(vectors.lengths)
        while self._passages > _CACHED_PASSAGES and len(self._recent) > 2:
            self._passages -= len(self._recent.popitem(last=False)[1].lengths)
        return vectors

    def keys(self) -> Iterator[bytes]:
        return (key for outline in self._outlines for key in outline.keys.tolist())

    def means(self, progress: Progress) -> Vectors:
        progress.stage("Reading vectors", len(self._outlines))
        means = np.empty((len(self._outlines), len(self[0].mean)), np.float32)
        for place in range(len(means)):
            means[place] = self[place].mean
            progress.advance()
        return means


def embed_pages(urls: Sequence[str], encoder: Encoder, cache: VectorCache, tools: Tools) -> EmbeddedPages:
    tools.progress.stage("Cutting passages", len(urls))
    outlines: list[Outline] = []
    # For each passage that is not cached, the first page that has it.
    missing: dict[bytes, str] = {}
    tasks = list(batches(urls, _PAGES_PER_TASK))
    for task, found in zip(tasks, tools.executor.map(_outlines, ((tools.source, t) for t in tasks)), strict=True):
        for url, outline in zip(task, found, strict=True):
            missing |= {key: url for key in outline.keys.tolist() if key not in missing and not cache.has(key)}
        outlines += found
        tools.progress.advance(len(task))
    tools.progress.stage("Embedding passages", len(missing))
    for batch in batches(_passages_of(missing, tools.source), encoder.batch_size):
        cache.put(list(map(passage_key, batch)), pack_vectors(encoder.encode(batch)))
        tools.progress.advance(len(batch))
    return EmbeddedPages(outlines, cache)


def _outlines(source: TextSource, urls: Sequence[str]) -> list[Outline]:
    with source:
        return [Outline.of(split_passages(source.text(url))) for url in urls]


def _passages_of(missing: Mapping[bytes, str], source: TextSource) -> Iterator[str]:
    for url in dict.fromkeys(missing.values()):
        with source:
            passages = dict.fromkeys(split_passages(source.text(url)))
        yield from (passage for passage in passages if missing.get(passage_key(passage)) == url)
