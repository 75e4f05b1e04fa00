"""Sorts pages into topics by their vectors. The number of topics is the one that separates them best."""

import numpy as np

from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.meaning.encoder import import_from_extra
from dupcrawl.similarity.meaning.vectors import Vectors, unit

_SAMPLE = 2000
"""The tree is built on this many pages at most, since its cost grows with their square."""
_MOST_TOPICS = 100
_SCORE_ALONE = 0.05
"""Just over nothing: a page is better off alone than with pages that are no nearer than any other."""
_ROWS_AT_ONCE = 10_000


def find_topics(means: Vectors, families: Indices, twin_cosine: float) -> Indices:
    """A number for each page. `families` holds the place of the page that stands for each one's duplicates."""
    distinct = np.unique(families)
    sample = means[distinct[np.linspace(0, len(distinct) - 1, min(_SAMPLE, len(distinct))).astype(int)]]
    # A page and its translations would otherwise be the cleanest topic of all.
    sample = sample[~np.tril(sample @ sample.T >= twin_cosine, -1).any(axis=1)]
    if len(sample) < 2:
        return np.zeros_like(families)
    # What all pages share is the model's bias and the site's subject; the rest tells topics apart.
    centre = sample.mean(axis=0)
    sample = unit(sample - centre)
    labels = _best_cut(sample)
    centres = unit(_sums_by_label(sample, labels))
    parts = np.split(means, range(_ROWS_AT_ONCE, len(means), _ROWS_AT_ONCE))
    nearest: Indices = np.concatenate([((part - centre) @ centres.T).argmax(axis=1) for part in parts])
    return nearest[families]


def _best_cut(sample: Vectors) -> Indices:
    hierarchy = import_from_extra("scipy.cluster.hierarchy")
    tree = hierarchy.ward(sample)
    # A large site often splits most cleanly in two, which tells its owner nothing.
    fewest = max(2, int(len(sample) ** 0.5 / 3))
    most = min(_MOST_TOPICS, len(sample), round(2 * len(sample) ** 0.5))
    cuts = (hierarchy.fcluster(tree, count, "maxclust") - 1 for count in range(fewest, most + 1))
    best: Indices = max(cuts, key=lambda labels: _silhouette(sample, labels))
    return best


def _silhouette(sample: Vectors, labels: Indices) -> float:
    """How much nearer pages are to their own topic than to the next. Mean cosines follow from the sums of vectors."""
    sizes, rows = np.bincount(labels), np.arange(len(sample))
    if len(sizes) < 2:
        return -1
    distances = sizes - sample @ _sums_by_label(sample, labels).T
    own = distances[rows, labels] / np.maximum(1, sizes[labels] - 1)
    distances[rows, labels] = np.inf
    other = (distances / sizes).min(axis=1)
    scores = (other - own) / np.maximum(np.maximum(own, other), 1e-9)
    return float(np.where(sizes[labels] > 1, scores, _SCORE_ALONE).mean())


def _sums_by_label(sample: Vectors, labels: Indices) -> Vectors:
    sums: Vectors = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32) @ sample
    return sums
