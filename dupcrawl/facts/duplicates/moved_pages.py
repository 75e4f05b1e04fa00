"""The pages of the last run that are gone, while their text stands at another URL."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.redirects import Redirects
from dupcrawl.model.history import MOVED
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.words import count_words
from dupcrawl.similarity.scoring import Text, similarity
from dupcrawl.similarity.signature import WORD_MINIMA, sign
from dupcrawl.similarity.tokens import shared_count

_ALIKE = 0.8
_CANDIDATES = 3
_RELATED = 0.3
"""The share of a page's five-word runs that its redirect's target must hold."""
_BAND = 4


@dataclass(frozen=True)
class MovedPages(Fact):
    successors: Mapping[str, str]

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls(successors_of(site, site.pages.where(~site.pages.columns["is_real"])))


def successors_of(site: Site, pages: Iterable[Page]) -> dict[str, str]:
    """By URL, for those of the pages that have moved. They need not be among the site's."""
    previous, history = site.record.previous, site.store.history
    if previous is None:
        return {}
    earlier = history.related_urls(previous, MOVED)
    with site.tools.texts:
        lost = {
            page.url: words for page, words in _with_past_text(site, pages, earlier) if _has_lost(site, page, words)
        }
        found = dict(_copies(site, lost)) if lost else {}
        edited = {url: words for url, words in lost.items() if url not in found}
        found |= _near_copies(site, edited, set(earlier.values())) if edited else {}
    return {url: _best_copy(site, site.pages[page]).url for url, page in found.items()}


def _best_copy(site: Site, page: Page) -> Page:
    cluster = site.get(Clusters).of(page.id)
    members = map(site.pages.__getitem__, cluster.pages if cluster else ())
    return next((member for member in members if member.content_hash == page.content_hash), page)


def _with_past_text(site: Site, pages: Iterable[Page], earlier: Mapping[str, str]) -> Iterator[tuple[Page, str]]:
    previous, store = site.record.previous or 0, site.store
    for page in pages:
        past = (page.is_gone or page.signals.redirect) and store.past_texts.of(previous, page.id)
        if past and (page.url in earlier or store.history.content_hash(previous, page.url)):
            words = past.words().replace("\n", " ")
            if count_words(words) >= max(1, site.options.min_words):
                yield page, words


def _has_lost(site: Site, page: Page, words: str) -> bool:
    """Whether a visitor of its URL no longer gets that text. Where the redirects lead must be known for that."""
    end = site.pages.find(page.signals.redirect)
    chain = end and site.get(Redirects).chains.get(end.id)
    end = site.pages.find(chain.hops[-1]) if chain else end
    if end is None or not end.is_real:
        return page.is_gone or (end is not None and end.is_gone)
    ours, theirs = Text(words), Text(site.tools.texts.words(end.id))
    return shared_count(ours.shingles, theirs.shingles) < _RELATED * len(ours.shingles) and not similarity(
        ours, theirs, 0.5
    )


def _candidates(site: Site) -> Iterator[Page]:
    columns = site.pages.columns
    return site.pages.where(
        columns["is_real"] & columns["indexable"] & ~columns["from_history"] & (columns["words"] > 0)
    )


def _copies(site: Site, lost: Mapping[str, str]) -> Iterator[tuple[str, PageId]]:
    with_hash = defaultdict(list)
    for url, words in lost.items():
        with_hash[hashlib.sha256(words.encode()).hexdigest()].append(url)
    for page in _candidates(site):
        yield from ((url, page.id) for url in with_hash.pop(page.content_hash or "", ()))


def _near_copies(site: Site, lost: Mapping[str, str], earlier: set[str]) -> dict[str, PageId]:
    """Only pages that are new or changed, since an old sibling from one template is no successor."""
    unchanged = set(site.store.past_texts.unchanged(site.record.previous or 0))
    holder: dict[tuple[int, int], PageId] = {}
    wanted = {url: _bands(sign(words)) for url, words in lost.items()}
    in_demand = {band for bands in wanted.values() for band in bands}
    for page in _candidates(site):
        if page.id not in unchanged or page.url in earlier:
            for band in in_demand.intersection(_bands(site.tools.texts.signature(page.id))):
                holder.setdefault(band, page.id)
    found = {}
    for url, bands in wanted.items():
        likeliest, ours = Counter(filter(None, map(holder.get, bands))).most_common(_CANDIDATES), Text(lost[url])
        scores = {page: similarity(ours, Text(site.tools.texts.words(page)), _ALIKE) for page, _ in likeliest}
        if any(scores.values()):
            found[url] = max(scores, key=scores.__getitem__)
    return found


def _bands(signature: bytes) -> list[tuple[int, int]]:
    return list(enumerate(np.frombuffer(signature, f"u{_BAND}", WORD_MINIMA // _BAND).tolist()))
