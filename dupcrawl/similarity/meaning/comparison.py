"""The comparison of pages by meaning, from their vectors to pairs and topics."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dupcrawl.model.ids import PageId
from dupcrawl.model.text import TextSource
from dupcrawl.model.work import Tools, batches
from dupcrawl.similarity.components import Components, Indices
from dupcrawl.similarity.meaning.agreement import (
    Judgement,
    PassagePair,
    Thresholds,
    judge,
    matching_passages,
    vocabulary_overlap,
)
from dupcrawl.similarity.meaning.embedding import Embedder
from dupcrawl.similarity.meaning.light_rewording import LONGEST_ALIGNED, are_synonyms, scattered_swaps
from dupcrawl.similarity.meaning.neighbours import AlikePages
from dupcrawl.similarity.meaning.passages import split_passages
from dupcrawl.similarity.meaning.search import PairSearch
from dupcrawl.similarity.meaning.second_look import (
    LONGEST,
    SHOWN_MATCH,
    Phrasing,
    is_in_known_language,
    may_be_rewording,
    sentences_agree,
    shared_word_pairs,
)
from dupcrawl.similarity.meaning.shortlist import Shortlist, Shortlisted
from dupcrawl.similarity.meaning.topic_names import TopicWords, name_topics
from dupcrawl.similarity.meaning.topics import find_topics
from dupcrawl.similarity.meaning.vectors import PassageKeys, VectorCache, Vectors, cached_vectors
from dupcrawl.similarity.scoring import both_scores

_PAIRS_PER_TASK = 200
_SWAPS_EMBEDDED_FOR = 2
"""Of a page's neighbours. On a site that fills in one form, all of them line up with it."""


class MeaningPair(NamedTuple):
    page: PageId
    other: PageId
    meaning_similarity: float
    similarity: float
    jaccard: float


class Compared(NamedTuple):
    pairs: list[MeaningPair]
    groups: list[list[PageId]]
    topics: dict[PageId, str]


class Candidates(NamedTuple):
    """The pages to compare. The other fields know them by their places in `pages`."""

    pages: Sequence[PageId]
    allowed: Callable[[int, Indices], Indices]
    """Of some others, those that a page may be paired with."""
    first_duplicate: Indices
    """For each page, the first of its cluster."""


def compare_pages(candidates: Candidates, embedder: Embedder, thresholds: Thresholds, tools: Tools) -> Compared:
    pages, allowed, first_duplicate = candidates
    embedded = embedder.passages(pages)

    def judge_places(one: int, other: int) -> Judgement:
        return judge(
            embedded[one], embedded[other], thresholds, lambda: _overlap(tools.texts, pages[one], pages[other])
        )

    means = embedded.means(tools.progress)
    search = PairSearch(len(pages), allowed, judge_places)
    lengths = embedded.lengths()
    shortlist = Shortlist(lengths <= LONGEST, first_duplicate, allowed)
    neighbours = AlikePages(lengths, first_duplicate, allowed, lambda place: tools.texts.words(pages[place]))
    with tools.texts:
        search.run(means, thresholds, tools.progress, (shortlist, neighbours) if thresholds.looks_twice else ())
    undecided = [pair for pair in shortlist.pairs if (pair.one, pair.other) not in search.pairs]
    for pair in _rewordings(undecided, pages, embedder, tools):
        search.add(pair.one, pair.other, pair.cosine)
    if thresholds.looks_twice:
        _add_light_rewordings(search, neighbours, pages, embedder, tools)
    # Pages that are duplicates, by text or by meaning, count once and get one topic.
    families = Components(len(pages))
    for labels in (search.groups.labels, first_duplicate):
        families.join(np.arange(len(pages)), labels)
    return Compared(
        _scored(pages, search.pairs, tools),
        [[pages[place] for place in group] for group in search.groups.of_two_or_more()],
        _topics(pages, means, families.labels, thresholds, tools),
    )


def compare_two(
    source: TextSource, cache: VectorCache, thresholds: Thresholds, page: PageId, other: PageId
) -> tuple[float, list[PassagePair]] | None:
    """The similarity and the matching passages, or None unless both pages are in the cache."""
    with source:
        our_texts, their_texts = split_passages(source.text(page)), split_passages(source.text(other))
        ours = cached_vectors(cache, PassageKeys.of(our_texts))
        theirs = cached_vectors(cache, PassageKeys.of(their_texts))
        if ours is None or theirs is None:
            return None
        judgement = judge(ours, theirs, thresholds, lambda: _overlap(source, page, other))
        least = thresholds.passage
        if thresholds.looks_twice and not judgement.is_pair:
            sentences = _matching_sentences(Phrasing.of(source, page), Phrasing.of(source, other), cache)
            if sentences:
                return judgement.similarity, sentences
            if max(ours.lengths.sum(), theirs.lengths.sum()) <= LONGEST_ALIGNED:
                swaps = scattered_swaps(source.words(page), source.words(other), judgement.similarity)
                phrases = swaps and cached_vectors(cache, PassageKeys.of(swaps.phrases))
                if phrases and are_synonyms(phrases.passages):
                    least = SHOWN_MATCH
    return judgement.similarity, matching_passages(our_texts, their_texts, ours, theirs, least)


def _rewordings(
    shortlisted: Sequence[Shortlisted], pages: Sequence[PageId], embedder: Embedder, tools: Tools
) -> Iterator[Shortlisted]:
    tools.progress.stage("Reading short pages", len(shortlisted))
    shared_wording: dict[Shortlisted, float] = {}
    with tools.texts:
        for pair in shortlisted:
            ours, theirs = Phrasing.of(tools.texts, pages[pair.one]), Phrasing.of(tools.texts, pages[pair.other])
            if may_be_rewording(ours, theirs) and ours.is_in_known_language() and theirs.is_in_known_language():
                shared_wording[pair] = shared_word_pairs(ours.words, theirs.words)
            tools.progress.advance()
    sentences = embedder.sentences([pages[place] for pair in shared_wording for place in (pair.one, pair.other)])
    for number, (pair, shared) in enumerate(shared_wording.items()):
        if sentences_agree(sentences[2 * number], sentences[2 * number + 1], shared, is_nearest=pair.is_nearest):
            yield pair


def _add_light_rewordings(
    search: PairSearch, neighbours: AlikePages, pages: Sequence[PageId], embedder: Embedder, tools: Tools
) -> None:
    tools.progress.stage("Reading changed words", len(pages))
    texts, found = tools.texts, {}
    for place, page in enumerate(pages):
        likely = []
        with texts:
            undecided = [near for near in neighbours.of(place) if _ordered(place, near[0]) not in search.pairs]
            words = texts.words(page) if undecided else ""
            for other, cosine in undecided:
                if swaps := scattered_swaps(words, texts.words(pages[other]), cosine):
                    likely.append((swaps, other, cosine))
            if likely and not is_in_known_language(texts.text(page)):
                likely = []
        for swaps, other, cosine in sorted(likely)[:_SWAPS_EMBEDDED_FOR]:
            if are_synonyms(embedder.phrases(swaps.phrases)):
                found[_ordered(place, other)] = cosine
        tools.progress.advance()
    # They are added last, so that no page's choice depends on the pages before it.
    for pair, cosine in found.items():
        search.add(*pair, cosine)


def _ordered(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


def _matching_sentences(ours: Phrasing, theirs: Phrasing, cache: VectorCache) -> list[PassagePair]:
    """Empty unless the two pass a second look."""
    if not may_be_rewording(ours, theirs):
        return []
    our_vectors, their_vectors = (cached_vectors(cache, PassageKeys.of(one.sentences)) for one in (ours, theirs))
    if our_vectors is None or their_vectors is None:
        return []
    if not sentences_agree(our_vectors, their_vectors, shared_word_pairs(ours.words, theirs.words), is_nearest=True):
        return []
    return matching_passages(ours.sentences, theirs.sentences, our_vectors, their_vectors, SHOWN_MATCH)


def _overlap(source: TextSource, page: PageId, other: PageId) -> float:
    return vocabulary_overlap(source.words(page), source.words(other))


def _scored(pages: Sequence[PageId], found: Mapping[tuple[int, int], float], tools: Tools) -> list[MeaningPair]:
    tools.progress.stage("Scoring pairs by meaning", len(found))
    tasks = list(batches(sorted(found), _PAIRS_PER_TASK))
    calls = ((tools.texts, [(pages[one], pages[other]) for one, other in task]) for task in tasks)
    pairs = []
    for task, scores in zip(tasks, tools.executor.map(both_scores, calls), strict=True):
        for (one, other), by_words in zip(task, scores, strict=True):
            pairs.append(MeaningPair(pages[one], pages[other], found[one, other], *by_words))
        tools.progress.advance(len(task))
    return pairs


def _topics(
    pages: Sequence[PageId], means: Vectors, families: Indices, thresholds: Thresholds, tools: Tools
) -> dict[PageId, str]:
    tools.progress.stage("Finding topics")
    topic_of = find_topics(means, families, thresholds.page)
    distinct_pages: dict[int, list[PageId]] = defaultdict(list)
    for place in np.unique(families):
        distinct_pages[topic_of[place]].append(pages[place])
    words = []
    for its_pages in distinct_pages.values():
        words.append(TopicWords(tools.texts, its_pages))
        tools.progress.advance()
    names = dict(zip(distinct_pages, name_topics(words), strict=True))
    return {page: names[topic] for page, topic in zip(pages, topic_of, strict=True)}
