"""The comparison of a site's pages by meaning, from their vectors to the facts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from dupcrawl.model.facts import Facts
from dupcrawl.model.meaning import MeaningFacts, MeaningGroup, MeaningPair, PassagePair, meaning_group_id
from dupcrawl.model.text import TextSource
from dupcrawl.model.work import batches
from dupcrawl.similarity.clusters import canonical_votes, keeper_rank
from dupcrawl.similarity.components import Components, Indices
from dupcrawl.similarity.matching import Tools
from dupcrawl.similarity.meaning.agreement import Judgement, Thresholds, judge, matching_passages, vocabulary_overlap
from dupcrawl.similarity.meaning.embedding import EmbeddedPages
from dupcrawl.similarity.meaning.exclusions import Exclusions
from dupcrawl.similarity.meaning.languages import languages_of
from dupcrawl.similarity.meaning.passages import split_passages
from dupcrawl.similarity.meaning.search import PairSearch
from dupcrawl.similarity.meaning.topic_names import TopicWords, name_topics
from dupcrawl.similarity.meaning.topics import find_topics
from dupcrawl.similarity.meaning.vectors import Outline, VectorCache, Vectors, cached_vectors
from dupcrawl.similarity.scoring import Scores, TextCache, jaccard, similarity

_PAIRS_PER_TASK = 200


def compare_pages(
    urls: Sequence[str], embedded: EmbeddedPages, facts: Facts, thresholds: Thresholds, tools: Tools
) -> MeaningFacts:
    """`urls` are sorted, and are the pages of `embedded`."""
    source = tools.source

    def read_languages(url: str) -> frozenset[str]:
        tools.progress.advance(0)
        return languages_of(source.text(url), facts.pages[url].signals.language)

    def judge_places(one: int, other: int) -> Judgement:
        return judge(embedded[one], embedded[other], thresholds, lambda: _overlap(source, urls[one], urls[other]))

    means = embedded.means(tools.progress)
    search = PairSearch(len(urls), Exclusions(urls, facts, read_languages).allowed, judge_places)
    with source:
        search.run(means, thresholds, tools.progress)
    pairs = _scored(urls, search.pairs, tools)
    return MeaningFacts(
        pairs=pairs,
        group_of=_groups(urls, search.groups, facts),
        closest=_closest(pairs),
        topics=_topics(urls, means, _families(urls, search.groups, facts), thresholds, tools),
        is_whole=True,
    )


def compare_two(
    source: TextSource, cache: VectorCache, thresholds: Thresholds, url: str, other_url: str
) -> tuple[float, list[PassagePair]] | None:
    """The similarity and the matching passages, or None unless both pages are in the cache."""
    with source:
        our_texts, their_texts = split_passages(source.text(url)), split_passages(source.text(other_url))
        ours, theirs = cached_vectors(cache, Outline.of(our_texts)), cached_vectors(cache, Outline.of(their_texts))
        if ours is None or theirs is None:
            return None
        judgement = judge(ours, theirs, thresholds, lambda: _overlap(source, url, other_url))
    return judgement.similarity, matching_passages(our_texts, their_texts, ours, theirs, thresholds.passage)


def _overlap(source: TextSource, url: str, other_url: str) -> float:
    return vocabulary_overlap(source.words(url), source.words(other_url))


def _scored(urls: Sequence[str], found: Mapping[tuple[int, int], float], tools: Tools) -> list[MeaningPair]:
    tools.progress.stage("Scoring pairs by meaning", len(found))
    tasks = list(batches(sorted(found), _PAIRS_PER_TASK))
    calls = ((tools.source, [(urls[one], urls[other]) for one, other in task]) for task in tasks)
    pairs = []
    for task, scores in zip(tasks, tools.executor.map(_word_scores, calls), strict=True):
        for (one, other), by_words in zip(task, scores, strict=True):
            pairs.append(MeaningPair(urls[one], urls[other], found[one, other], *by_words))
        tools.progress.advance(len(task))
    return pairs


def _word_scores(source: TextSource, pairs: Sequence[tuple[str, str]]) -> list[Scores]:
    with source:
        texts = TextCache(source)
        return [(similarity(texts[one], texts[other]), jaccard(texts[one], texts[other])) for one, other in pairs]


def _groups(urls: Sequence[str], components: Components, facts: Facts) -> dict[str, MeaningGroup]:
    votes = canonical_votes(page for page in facts.pages.values() if page.canonicalised_to)

    def rank(url: str) -> tuple[object, ...]:
        # Keeping a page that its own cluster gives up would be contrary advice.
        is_given_up = url in facts.cluster_of and facts.cluster_of[url].keeper.url != url
        return is_given_up, keeper_rank(facts.pages[url], votes)

    group_of = {}
    for places in components.of_two_or_more():
        members = tuple(sorted((urls[place] for place in places), key=rank))
        group_of.update(dict.fromkeys(members, MeaningGroup(meaning_group_id(members[0]), members)))
    return group_of


def _closest(pairs: Sequence[MeaningPair]) -> dict[str, tuple[str, float]]:
    closest: dict[str, tuple[str, float]] = {}
    for pair in pairs:
        for url, other_url in ((pair.url, pair.other_url), (pair.other_url, pair.url)):
            if url not in closest or pair.meaning_similarity > closest[url][1]:
                closest[url] = (other_url, pair.meaning_similarity)
    return closest


def _families(urls: Sequence[str], groups: Components, facts: Facts) -> Indices:
    """Pages that are duplicates, by text or by meaning, count once and get one topic."""
    first_of: dict[str, int] = {}
    firsts = [
        first_of.setdefault(facts.cluster_of[url].id, place) if url in facts.cluster_of else place
        for place, url in enumerate(urls)
    ]
    families = Components(len(urls))
    for labels in (groups.labels, np.array(firsts)):
        families.join(np.arange(len(urls)), labels)
    return families.labels


def _topics(
    urls: Sequence[str], means: Vectors, families: Indices, thresholds: Thresholds, tools: Tools
) -> dict[str, str]:
    tools.progress.stage("Finding topics")
    topic_of = find_topics(means, families, thresholds.page)
    distinct_pages: dict[int, list[str]] = defaultdict(list)
    for place in np.unique(families):
        distinct_pages[topic_of[place]].append(urls[place])
    words = []
    for pages in distinct_pages.values():
        words.append(TopicWords(tools.source, pages))
        tools.progress.advance()
    names = dict(zip(distinct_pages, name_topics(words), strict=True))
    return {url: names[topic] for url, topic in zip(urls, topic_of, strict=True)}
