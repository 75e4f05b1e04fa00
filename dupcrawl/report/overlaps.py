"""A page's text beside the parts of its container that repeat it. The whole container is often too long for a diff."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from dupcrawl.facts.site import Site
from dupcrawl.facts.text.passages import Passages
from dupcrawl.model.ids import PageId
from dupcrawl.report.quoted_parts import HeldPage
from dupcrawl.report.shown import Shown
from dupcrawl.similarity.passages.quoting import Span
from dupcrawl.similarity.passages.stretches import NO_TEXT, Stretches

_MOST_PAGES = 1000
_TEXT_BYTES = 1_500_000
_LONGEST_TEXT = 100_000
_NEAR = 30
"""Parts that are fewer words apart are joined, so that the diff shows what the container has between them."""


def held_pages(site: Site, shown: Shown) -> dict[PageId, list[HeldPage]]:
    """By their containers, and one page for each text."""
    passages, held = site.get(Passages), defaultdict(list)
    for text in _chosen(site, shown):
        holder, page = int(passages.containment.holder[text]), passages.page_of(text)
        spans = _shared_spans(passages.stretches, holder, text)
        held[passages.page_of(holder)].append(HeldPage(shown.row(page), page, spans))
    return held


def _chosen(site: Site, shown: Shown) -> Iterator[int]:
    """The texts of which a container holds the largest share come first."""
    passages, room = site.get(Passages), _TEXT_BYTES
    holder, words_held = passages.containment.holder, passages.containment.words_held
    texts = np.flatnonzero(holder != NO_TEXT)
    shares = words_held[texts] / passages.stretches.corpus.words[texts]
    for text in texts[np.argsort(-shares, kind="stable")][:_MOST_PAGES].tolist():
        page = site.pages[passages.page_of(text)]
        if page.text_bytes <= min(room, _LONGEST_TEXT) and page.id in shown:
            room -= page.text_bytes
            yield text


def _shared_spans(stretches: Stretches, holder: int, text: int) -> list[Span]:
    """These are in words. A container may have the text many times, so they end at twice the text's length."""
    own = stretches.of(holder)
    own = own[stretches.are_members(np.array([text]), stretches.company[own])]
    spans: list[Span] = []
    for start, end in zip(stretches.start[own].tolist(), stretches.ends(own).tolist(), strict=True):
        if spans and start <= spans[-1][1] + _NEAR:
            start = spans.pop()[0]
        spans.append((start, end))
    kept, room = [], 2 * int(stretches.corpus.words[text])
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if room > 0:
            kept.append((start, min(end, start + room)))
            room -= end - start
    return sorted(kept)
