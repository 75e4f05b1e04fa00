"""The words that set apart the members of a cluster, where they are only a few."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from dupcrawl.facts.duplicates.clusters import Cluster, Clusters
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.matches import MatchKind
from dupcrawl.model.work import batches, tracked
from dupcrawl.similarity.diff import swapped_words

_CLUSTERS_PER_TASK = 50
_TEXTS_DIFFED = 4


@dataclass(frozen=True)
class SwappedWords(Fact):
    of_cluster: Mapping[str, Sequence[str]]

    @classmethod
    def compute(cls, site: Site) -> Self:
        near = [cluster for cluster in site.get(Clusters) if cluster.weakest is MatchKind.NEAR_DUPLICATE]
        tasks = batches((_some_texts(site, cluster) for cluster in near), _CLUSTERS_PER_TASK)
        results = site.tools.executor.map(swapped_words, ((site.tools.texts, task) for task in tasks))
        found = tracked(site.tools.progress, "Finding swapped words", chain.from_iterable(results), len(near))
        return cls({cluster.id: words for cluster, words in zip(near, found, strict=True) if words})


def _some_texts(site: Site, cluster: Cluster) -> list[PageId]:
    first_with_text: dict[str | None, PageId] = {}
    for page in cluster.pages:
        first_with_text.setdefault(site.pages[page].content_hash, page)
        if len(first_with_text) == _TEXTS_DIFFED:
            break
    return list(first_with_text.values())
