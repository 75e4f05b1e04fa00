"""Runs the comparison by meaning for a job. Nothing here imports the model's libraries until one is asked for."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from dupcrawl.audit.job import Job
from dupcrawl.model.facts import Facts
from dupcrawl.model.meaning import MeaningFacts, PassagePair
from dupcrawl.model.options import Options
from dupcrawl.similarity.matching import Tools
from dupcrawl.similarity.meaning.agreement import Thresholds
from dupcrawl.similarity.meaning.comparison import compare_pages, compare_two
from dupcrawl.similarity.meaning.embedding import embed_pages
from dupcrawl.similarity.meaning.encoder import import_from_extra, load_encoder
from dupcrawl.store.store import Store

logger = logging.getLogger(__name__)

_DEFAULT_MODEL = Options.model_fields["meaning_model"].default
_DEFAULT_THRESHOLD = 0.94
_NEEDED = ("py3langid", "stopwordsiso", "scipy.cluster")
_UNFINISHED = "The comparison by meaning did not finish. What was embedded is kept for the next run."


class _CutShort(Exception):
    pass


class _UntilCut:
    """A Progress that ends the work at its next step once the run is told to stop."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def stage(self, name: str, total: int | None = None) -> None:
        self._job.progress.stage(name, total)
        self.advance(0)

    def advance(self, steps: int = 1) -> None:
        if self._job.cut_by:
            raise _CutShort
        self._job.progress.advance(steps)


def check_meaning(options: Options) -> None:
    """Loads the model, so that a crawl of hours does not end in the news that there is none."""
    if options.meaning:
        for module in _NEEDED:
            import_from_extra(module)
        load_encoder(options.meaning_model)
        for warning in _warnings(options):
            logger.warning(warning)


def find_meaning(job: Job, facts: Facts) -> MeaningFacts:
    options, notes = job.options, _warnings(job.options)
    least_words = max(1, options.min_words)
    urls = [url for url, page in facts.pages.items() if page.is_real and page.indexable and page.words >= least_words]
    if not urls:
        return MeaningFacts(notes=notes, is_whole=True)
    encoder, thresholds = load_encoder(options.meaning_model), _thresholds(options)
    cache = job.store.embeddings.begin(options.meaning_model, encoder.identity)
    tools = Tools(job.store.texts, job.workers, _UntilCut(job))
    try:
        embedded = embed_pages(urls, encoder, cache, tools)
        job.store.embeddings.trim(encoder.identity, embedded.keys())
        found = compare_pages(urls, embedded, facts, thresholds, tools)
    except _CutShort:
        return MeaningFacts(notes=[*notes, _UNFINISHED])

    def passages(url: str, other_url: str) -> Sequence[PassagePair]:
        comparison = compare_two(job.store.texts, cache, thresholds, url, other_url)
        return comparison[1] if comparison else ()

    return replace(found, passages=passages, notes=notes)


def stored_comparison(
    store: Store, options: Options, url: str, other_url: str
) -> tuple[float, Sequence[PassagePair]] | None:
    """The similarity and matching passages of two pages, if the last comparison left vectors for both."""
    cache = store.embeddings.last_used(options.meaning_model) if options.meaning else None
    if cache is None or not (store.embeddings.has_text(url) and store.embeddings.has_text(other_url)):
        return None
    return compare_two(store.texts, cache, _thresholds(options), url, other_url)


def _thresholds(options: Options) -> Thresholds:
    return Thresholds(options.meaning_threshold or _DEFAULT_THRESHOLD, options.meaning_model == _DEFAULT_MODEL)


def _warnings(options: Options) -> list[str]:
    if options.meaning_threshold or options.meaning_model == _DEFAULT_MODEL:
        return []
    return [
        f"Warning: no threshold is known for the model {options.meaning_model}. {_DEFAULT_THRESHOLD} was used, which "
        "suits the default model and may find far too much or too little with this one. Set meaning_threshold."
    ]
