"""The texts that the report can compare. The browser makes the diffs, so any two of these can be set side by side."""

from collections.abc import Iterator

from dupcrawl.facts.duplicates.clusters import Cluster, Clusters
from dupcrawl.facts.duplicates.matches import Matches
from dupcrawl.facts.duplicates.meaning import Meaning, stored_comparison
from dupcrawl.facts.site import Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.matches import MatchKind
from dupcrawl.model.page import Page
from dupcrawl.report.shown import Shown
from dupcrawl.similarity.meaning.agreement import PassagePair
from dupcrawl.similarity.meaning.comparison import MeaningPair

MOST_TEXT_BYTES = 16_000_000
_TEXT_BYTES = 2_000_000
_TEXT_BYTES_PER_PAGE = 2000
"""Reading and packing text takes time, so a small audit spends less on it."""
_LONGEST_TEXT = 300_000
_TEXTS_PER_CLUSTER = 200
_MOST_TEXTS = 20_000
_MEANING_PAIRS = 200
_PASSAGE_CHARACTERS = 1_000_000


def choose_texts(site: Site, shown: Shown, room: int) -> dict[int, PageId]:
    """One page for each text, by its row. `room` is in bytes before compression, and has a floor."""
    room = min(max(room, _TEXT_BYTES), _TEXT_BYTES + _TEXT_BYTES_PER_PAGE * len(site.pages))
    chosen: dict[str | None, PageId] = {}
    for pages in _by_interest(site, shown):
        new = {page.content_hash: page for page in pages if page.content_hash not in chosen}
        size = sum(page.text_bytes for page in new.values())
        if size <= room and all(0 < page.text_bytes <= _LONGEST_TEXT for page in pages):
            chosen |= {text: page.id for text, page in new.items()}
            room -= size
            if len(chosen) >= _MOST_TEXTS:
                break

    def beside_its_like(page: PageId) -> int:
        cluster = site.get(Clusters).of(page)
        return site.pages.place(cluster.keeper if cluster else page)

    # Texts that are nearly the same compress to almost nothing when they follow each other.
    return {shown.row(page): page for page in sorted(chosen.values(), key=beside_its_like)}


def matching_passages(site: Site, shown: Shown) -> dict[str, list[PassagePair]]:
    """By the rows of both pages. Pairs with a group's keeper come first."""
    meaning = site.get(Meaning)

    def has_no_keeper(pair: MeaningPair) -> bool:
        return meaning.group_of[pair.page].pages[0] not in (pair.page, pair.other)

    passages, room = {}, _PASSAGE_CHARACTERS
    pairs = (pair for pair in meaning.pairs if pair.page in shown and pair.other in shown)
    for pair in sorted(pairs, key=has_no_keeper)[:_MEANING_PAIRS]:
        _, found = stored_comparison(site, pair.page, pair.other) or (0, ())
        size = sum(len(passage.ours) + len(passage.theirs) for passage in found)
        if size <= room:
            passages[f"{shown.row(pair.page)} {shown.row(pair.other)}"] = list(found)
            room -= size
    return passages


def _by_interest(site: Site, shown: Shown) -> Iterator[tuple[Page, ...]]:
    """Texts that are of use only together. Every cluster gets one diff before any gets a second."""
    pages, matches = site.pages, site.get(Matches)
    clusters = sorted(
        (one for one in site.get(Clusters) if one.keeper in shown), key=lambda cluster: cluster.is_handled
    )
    waiting = [
        (one.keeper, _other_texts(site, one, shown)) for one in clusters if one.weakest is MatchKind.NEAR_DUPLICATE
    ]
    while waiting:
        unfinished = []
        for keeper, others in waiting:
            other = next(others, None)
            if other:
                yield pages[keeper], other
                unfinished.append((keeper, others))
        waiting = unfinished
    for match in matches.every_strongest():
        if site.get(Clusters).of(match.page) is None and match.page in shown and match.other in shown:
            yield pages[match.page], pages[match.other]
    yield from ((pages[cluster.keeper],) for cluster in clusters)


def _other_texts(site: Site, cluster: Cluster, shown: Shown) -> Iterator[Page]:
    seen = {site.pages[cluster.keeper].content_hash}
    for page in map(site.pages.__getitem__, filter(shown.__contains__, cluster.pages[1:])):
        if len(seen) == _TEXTS_PER_CLUSTER:
            return
        if page.content_hash not in seen:
            seen.add(page.content_hash)
            yield page
