"""The comparison by meaning. Nothing here imports the model's libraries until one is asked for."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from dupcrawl.config.options import Options
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.duplicates.keepers import rank
from dupcrawl.facts.duplicates.meaning_exclusions import Exclusions
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.messages import matching as say
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.stop import Stop
from dupcrawl.model.tables import cluster_id
from dupcrawl.model.work import Progress
from dupcrawl.similarity.components import Indices
from dupcrawl.similarity.meaning.agreement import PassagePair, Thresholds
from dupcrawl.similarity.meaning.comparison import Candidates, Compared, MeaningPair, compare_pages, compare_two
from dupcrawl.similarity.meaning.embedding import Embedder
from dupcrawl.similarity.meaning.encoder import import_from_extra, load_encoder

logger = logging.getLogger(__name__)

_DEFAULT_MODEL = Options.model_fields["meaning_model"].default
_DEFAULT_THRESHOLD = 0.94
_NEEDED = ("stopwordsiso", "scipy.cluster")


class MeaningGroup(NamedTuple):
    id: str
    pages: tuple[PageId, ...]
    """The page to keep comes first."""


@dataclass(frozen=True, kw_only=True)
class Meaning(Fact):
    pairs: Sequence[MeaningPair] = ()
    group_of: Mapping[PageId, MeaningGroup] = field(default_factory=dict)
    closest: Mapping[PageId, tuple[PageId, float]] = field(default_factory=dict)
    topics: Mapping[PageId, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    is_finished: bool = False

    @classmethod
    def compute(cls, site: Site) -> Self:
        if not cls.applies(site.options):
            return cls()
        notes = _warnings(site.options)
        try:
            pairs, groups, topics = _compare(site)
        except _CutShort:
            return cls(notes=[*notes, say.MEANING_UNFINISHED])
        group_of = {page: group for group in _with_keepers(site, groups) for page in group.pages}
        return cls(
            pairs=pairs, group_of=group_of, closest=_closest(pairs), topics=topics, notes=notes, is_finished=True
        )

    @classmethod
    def applies(cls, options: Options) -> bool:
        return options.meaning

    def covers(self, page: Page | None) -> bool:
        return self.is_finished

    def among_the_indexable(self, site: Site) -> Self:
        """For the site with some pages redirected or canonicalised, without comparing anything again."""
        groups = {group.id: group for group in self.group_of.values()}.values()
        left = ([page for page in group.pages if site.pages[page].indexable] for group in groups)
        kept = _with_keepers(site, [pages for pages in left if len(pages) > 1])
        return replace(self, group_of={page: group for group in kept for page in group.pages})


def check_meaning(options: Options) -> None:
    """Loads the model, so that a crawl of hours does not end in the news that there is none."""
    if options.meaning:
        for module in _NEEDED:
            import_from_extra(module)
        load_encoder(options.meaning_model)
        for warning in _warnings(options):
            logger.warning(warning)


def stored_comparison(site: Site, page: PageId, other: PageId) -> tuple[float, Sequence[PassagePair]] | None:
    """The similarity and matching passages of two pages, if the last comparison left vectors for both."""
    cache = site.store.embeddings.last_used(site.options.meaning_model)
    if cache is None or not site.options.meaning:
        return None
    return compare_two(site.tools.texts, cache, _thresholds(site.options), page, other)


class _CutShort(Exception):
    pass


@dataclass(frozen=True)
class _UntilCut:
    """A Progress that ends the work at its next step once the run is told to stop."""

    progress: Progress
    stop: Stop

    def stage(self, name: str, total: int | None = None) -> None:
        self.progress.stage(name, total)
        self.advance(0)

    def advance(self, steps: int = 1) -> None:
        if self.stop.cut_by:
            raise _CutShort
        self.progress.advance(steps)


def _compare(site: Site) -> Compared:
    options, columns, embeddings = site.options, site.pages.columns, site.store.embeddings
    is_compared = columns["is_real"] & columns["indexable"] & (columns["words"] >= max(1, options.min_words))
    pages = columns["id"][is_compared].tolist()
    if not pages:
        return Compared([], [], {})
    encoder = load_encoder(options.meaning_model)
    tools = site.tools._replace(progress=_UntilCut(site.tools.progress, site.stop))
    embedder = Embedder(encoder, embeddings.begin(options.meaning_model, encoder.identity), tools)
    candidates = Candidates(pages, Exclusions(site, pages, tools).allowed, _first_duplicates(site, pages))
    compared = compare_pages(candidates, embedder, _thresholds(options), tools)
    embeddings.trim(encoder.identity, embedder.keys_in_use())
    return compared


def _first_duplicates(site: Site, pages: Sequence[PageId]) -> Indices:
    firsts = np.arange(len(pages))
    first_of: dict[str, int] = {}
    for place, cluster in enumerate(map(site.get(Clusters).of, pages)):
        if cluster:
            firsts[place] = first_of.setdefault(cluster.id, place)
    return firsts


def _with_keepers(site: Site, groups: Sequence[Sequence[PageId]]) -> Iterator[MeaningGroup]:
    clusters, votes = site.get(Clusters), Counter(site.get(Declarations).canonical_of.values())

    def is_given_up(page: Page) -> bool:
        cluster = clusters.of(page.id)
        return cluster is not None and cluster.keeper != page.id

    for group in groups:
        # Keeping a page that its own cluster gives up would be contrary advice.
        members = sorted(rank(site, [site.pages[page] for page in group], votes).pages, key=is_given_up)
        # Its letter tells it from the id of a cluster with the same keeper.
        yield MeaningGroup(f"m{cluster_id(members[0].url)[1:]}", tuple(page.id for page in members))


def _closest(pairs: Sequence[MeaningPair]) -> dict[PageId, tuple[PageId, float]]:
    closest: dict[PageId, tuple[PageId, float]] = {}
    for pair in pairs:
        for page, other in ((pair.page, pair.other), (pair.other, pair.page)):
            if page not in closest or pair.meaning_similarity > closest[page][1]:
                closest[page] = (other, pair.meaning_similarity)
    return closest


def _thresholds(options: Options) -> Thresholds:
    is_measured = options.meaning_model == _DEFAULT_MODEL
    if options.meaning_threshold:
        return Thresholds(options.meaning_threshold, finds_rewrites=is_measured)
    return Thresholds(_DEFAULT_THRESHOLD, finds_rewrites=is_measured, looks_twice=is_measured)


def _warnings(options: Options) -> list[str]:
    if options.meaning_threshold or options.meaning_model == _DEFAULT_MODEL:
        return []
    return [say.no_known_threshold(options.meaning_model, _DEFAULT_THRESHOLD)]
