"""From pages to matches and clusters. Pages with the same text are compared once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from dupcrawl.model.matches import FULLY_SCORED, Cluster, Match, MatchKind
from dupcrawl.model.options import Options
from dupcrawl.model.page import Page
from dupcrawl.model.relations import Relations, Ties, joining_pair
from dupcrawl.model.text import TextSource
from dupcrawl.model.work import Executor, Progress, batches
from dupcrawl.similarity.clusters import canonical_votes, form_cluster, keeper_rank
from dupcrawl.similarity.components import Components
from dupcrawl.similarity.group_search import TextMatches
from dupcrawl.similarity.lsh import Rules
from dupcrawl.similarity.scoring import similarities
from dupcrawl.similarity.search import Texts, near_matches
from dupcrawl.similarity.signature import SHINGLE_MINIMA, WORD_MINIMA

_PAIRS_PER_TASK = 500


class Tools(NamedTuple):
    source: TextSource
    executor: Executor
    progress: Progress


class Matching:
    def __init__(
        self,
        pages: Iterable[Page],
        relations: Relations,
        options: Options,
        signature_of: Callable[[str], bytes],
        tools: Tools,
    ) -> None:
        self._relations = relations
        self._copies = _by_text([page for page in pages if page.is_real])
        """The pages of each distinct text. A text's number is its place here."""
        self._matches = self._search(options, signature_of, tools)
        joined = Components(len(self._copies))
        joining = self._matches[self._matches["joins"]]
        joined.join(joining["one"], joining["other"])
        self._labels = joined.labels
        texts_of = defaultdict(list)
        for text, label in enumerate(joined.labels.tolist()):
            texts_of[label].append(text)
        found = [
            (self._cluster(texts), texts)
            for texts in texts_of.values()
            if len(texts) > 1 or len(self._copies[texts[0]]) > 1
        ]
        self._clusters = sorted(found, key=lambda item: (-len(item[0].members), item[0].keeper.url))
        self.clusters = [cluster for cluster, _ in self._clusters]
        self.strongest = self._strongest()
        self.keeper_similarity = self._keeper_similarity(tools)

    def pairs(self) -> Iterator[Match]:
        """Cluster by cluster, then the matches that join none. Made on demand, because there can be millions."""
        matches = self._matches
        label = np.where(
            self._labels[matches["one"]] == self._labels[matches["other"]], self._labels[matches["one"]], -1
        )
        order = np.argsort(label, kind="stable")
        label = label[order]

        def matches_in(wanted: int) -> TextMatches:
            return matches[order[np.searchsorted(label, wanted) : np.searchsorted(label, wanted, "right")]]

        for cluster, texts in self._clusters:
            list_pairs = self._all_pairs if len(cluster.members) <= FULLY_SCORED else self._joining_pairs
            yield from sorted(list_pairs(texts, matches_in(texts[0]) if len(texts) > 1 else matches[:0]))
        loose = matches_in(-1)
        for start in range(0, len(loose), _PAIRS_PER_TASK):
            yield from self._all_pairs([], loose[start : start + _PAIRS_PER_TASK])

    def _search(self, options: Options, signature_of: Callable[[str], bytes], tools: Tools) -> TextMatches:
        numbers = [text for text, pages in enumerate(self._copies) if pages[0].words >= max(1, options.min_words)]
        firsts = [self._copies[text][0] for text in numbers]
        signatures = bytearray()
        for page in firsts:
            signatures += signature_of(page.url)
        texts = Texts(
            [page.url for page in firsts],
            np.array([page.words for page in firsts], np.int64),
            np.frombuffer(signatures, np.uint8).reshape(-1, WORD_MINIMA + SHINGLE_MINIMA),
            [self._ties(text) for text in numbers],
        )
        matches = near_matches(texts, Rules.for_thresholds(options.threshold, options.jaccard_threshold), *tools)
        for side in ("one", "other"):
            matches[side] = np.array(numbers, np.int32)[matches[side]]
        strongest_first = np.lexsort((matches["other"], matches["one"], -matches["jaccard"], -matches["similarity"]))
        return matches[strongest_first]

    def _ties(self, text: int) -> tuple[Ties, ...]:
        return tuple(self._relations.ties(page.url) for page in self._copies[text])

    def _cluster(self, texts: list[int]) -> Cluster:
        pages = [page for text in texts for page in self._copies[text]]
        weakest = MatchKind.NEAR_DUPLICATE
        if len(texts) == 1:
            weakest = MatchKind.EXACT_HTML if len(_by_html(pages)) == 1 else MatchKind.SAME_CONTENT
        return form_cluster(pages, weakest, self._relations)

    def _strongest(self) -> dict[str, Match]:
        strongest = {}
        ends = np.column_stack((self._matches["one"], self._matches["other"])).ravel()
        texts, first_places = np.unique(ends, return_index=True)
        for text, match in zip(texts.tolist(), self._matches[first_places // 2].tolist(), strict=True):
            one, other, similarity, jaccard, _ = match
            url, closest = self._copies[text][0].url, self._copies[one + other - text][0].url
            strongest[url] = Match(url, closest, MatchKind.NEAR_DUPLICATE, similarity, jaccard)
        for pages in self._copies:
            for twins in _by_html(pages) if len(pages) > 1 else ():
                peers = twins if len(twins) > 1 else pages
                for page in twins:
                    strongest[page.url] = _copy_match(page, peers[page is peers[0]])
        return strongest

    def _keeper_similarity(self, tools: Tools) -> dict[str, float]:
        keeper_text = np.full(len(self._copies), -1)
        for cluster, texts in self._clusters:
            keeper = cluster.keeper
            keeper_text[texts] = next(text for text in texts if any(page is keeper for page in self._copies[text]))
        scores = np.where(keeper_text == np.arange(len(keeper_text)), 1.0, np.nan)
        for side, far_side in (("one", "other"), ("other", "one")):
            with_keeper = self._matches[keeper_text[self._matches[side]] == self._matches[far_side]]
            scores[with_keeper[side]] = with_keeper["similarity"]
        missing = np.flatnonzero(np.isnan(scores) & (keeper_text >= 0))
        missing = missing[np.argsort(keeper_text[missing], kind="stable")]
        pairs = ((self._copies[keeper_text[text]][0].url, self._copies[text][0].url) for text in missing)
        calls = ((tools.source, batch) for batch in batches(pairs, _PAIRS_PER_TASK))
        scores[missing] = [score for batch in tools.executor.map(similarities, calls) for score in batch]
        return {
            page.url: float(scores[text])
            for _, texts in self._clusters
            for text in texts
            for page in self._copies[text]
        }

    def _all_pairs(self, texts: list[int], matches: TextMatches) -> Iterator[Match]:
        for text in texts:
            for pair in combinations(sorted(self._copies[text], key=lambda page: page.url), 2):
                yield _copy_match(*pair)
        for one, other, similarity, jaccard, _ in matches.tolist():
            sides = (
                pages if len(pages) <= FULLY_SCORED else pages[:1]
                for pages in map(self._copies.__getitem__, (one, other))
            )
            for page, other_page in product(*sides):
                yield _near_match(page.url, other_page.url, similarity, jaccard)

    def _joining_pairs(self, texts: list[int], matches: TextMatches) -> Iterator[Match]:
        for text in texts:
            pages = self._copies[text]
            for first, *twins in _by_html(pages) if len(pages) > 1 else ():
                for pair in [(first, twin) for twin in twins] + [(pages[0], first)] * (first is not pages[0]):
                    yield _copy_match(*sorted(pair, key=lambda page: page.url))
        joining = matches[matches["joins"]]
        is_tree = len(joining) == len(texts) - 1
        place = {text: number for number, text in enumerate(texts)}
        tree = Components(len(texts))
        for one, other, similarity, jaccard, _ in joining.tolist():
            if is_tree or tree.join_pair(place[one], place[other]):
                urls = joining_pair(self._ties(one), self._ties(other))
                assert urls, "the match was marked as joining"
                yield _near_match(*urls, similarity, jaccard)


def _by_text(pages: Sequence[Page]) -> list[list[Page]]:
    """The likeliest keeper comes first, within a text and among the texts."""
    votes: Counter[str] = canonical_votes(pages)
    copies = defaultdict(list)
    text_of_html: dict[str, str] = {}
    for page in sorted(pages, key=lambda page: keeper_rank(page, votes)):
        html = _html_identity(page)
        copies[text_of_html.setdefault(html, page.content_hash or html)].append(page)
    return list(copies.values())


def _html_identity(page: Page) -> str:
    """Identical shells say nothing, and a script can make different pages of any identical HTML."""
    served = page.signals.served
    if not page.html_hash or (served and served.is_shell):
        return page.url
    return f"{page.html_hash} {page.content_hash}" if served else page.html_hash


def _by_html(pages: Sequence[Page]) -> list[list[Page]]:
    twins = defaultdict(list)
    for page in pages:
        twins[_html_identity(page)].append(page)
    return list(twins.values())


def _copy_match(page: Page, other: Page) -> Match:
    kind = MatchKind.EXACT_HTML if _html_identity(page) == _html_identity(other) else MatchKind.SAME_CONTENT
    return Match(page.url, other.url, kind, 1.0, 1.0)


def _near_match(url: str, other_url: str, similarity: float, jaccard: float) -> Match:
    return Match(min(url, other_url), max(url, other_url), MatchKind.NEAR_DUPLICATE, similarity, jaccard)
