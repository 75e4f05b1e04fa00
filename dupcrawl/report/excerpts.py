"""The texts that the report can compare. The browser makes the diffs, so any two of these can be set side by side."""

from collections.abc import Iterator
from itertools import islice

from dupcrawl.model.facts import Facts
from dupcrawl.model.matches import Cluster, MatchKind
from dupcrawl.model.meaning import MeaningFacts, PassagePair
from dupcrawl.model.page import Page
from dupcrawl.model.result import Result
from dupcrawl.report.columns import UrlNumbers

MOST_TEXT_BYTES = 16_000_000
_TEXT_BYTES = 2_000_000
_TEXT_BYTES_PER_PAGE = 2000
"""Reading and packing text takes time, so a small audit spends less on it."""
_LONGEST_TEXT = 300_000
_TEXTS_PER_CLUSTER = 200
_MOST_TEXTS = 20_000
_MEANING_PAIRS = 200
_PASSAGE_CHARACTERS = 1_000_000


def choose_texts(result: Result, numbers: UrlNumbers, room: int) -> dict[int, str]:
    """By the number of one page that has the text. `room` is in bytes before compression."""
    room = min(room, _TEXT_BYTES + _TEXT_BYTES_PER_PAGE * len(result.pages))
    chosen: dict[str | None, Page] = {}
    for pages in _by_interest(result.facts):
        new = {page.content_hash: page for page in pages if page.content_hash not in chosen}
        size = sum(page.text_bytes for page in new.values())
        if size <= room and all(0 < page.text_bytes <= _LONGEST_TEXT for page in pages):
            chosen |= new
            room -= size
            if len(chosen) >= _MOST_TEXTS:
                break

    def beside_its_like(page: Page) -> str:
        cluster = result.facts.cluster_of.get(page.url)
        return cluster.keeper.url if cluster else page.url

    # Texts that are nearly the same compress to almost nothing when they follow each other.
    with result.texts:
        return {numbers[page.url]: result.texts.text(page.url) for page in sorted(chosen.values(), key=beside_its_like)}


def matching_passages(meaning: MeaningFacts, numbers: UrlNumbers) -> dict[str, list[PassagePair]]:
    """By the numbers of both pages. Pairs with a group's keeper come first."""

    def has_no_keeper(urls: tuple[str, str]) -> bool:
        group = meaning.group_of.get(urls[0])
        return group is None or group.urls[0] not in urls

    passages, room = {}, _PASSAGE_CHARACTERS
    for url, other in sorted((pair[:2] for pair in meaning.pairs), key=has_no_keeper)[:_MEANING_PAIRS]:
        found = list(meaning.passages(url, other))
        size = sum(len(passage.ours) + len(passage.theirs) for passage in found)
        if size <= room:
            passages[f"{numbers[url]} {numbers[other]}"] = found
            room -= size
    return passages


def _by_interest(facts: Facts) -> Iterator[tuple[Page, ...]]:
    """Texts that are of use only together. Every cluster gets one diff before any gets a second."""
    clusters = sorted(facts.clusters, key=lambda cluster: cluster.is_handled)
    waiting = [(one.keeper, _other_texts(one)) for one in clusters if one.weakest is MatchKind.NEAR_DUPLICATE]
    while waiting:
        unfinished = []
        for keeper, others in waiting:
            if other := next(others, None):
                yield keeper, other
                unfinished.append((keeper, others))
        waiting = unfinished
    for url, match in facts.strongest.items():
        if url not in facts.cluster_of:
            yield facts.pages[url], facts.pages[match.other_url]
    yield from ((cluster.keeper,) for cluster in clusters)


def _other_texts(cluster: Cluster) -> Iterator[Page]:
    distinct: dict[str | None, Page] = {}
    for page in cluster.members:
        distinct.setdefault(page.content_hash, page)
    return islice(distinct.values(), 1, _TEXTS_PER_CLUSTER)
