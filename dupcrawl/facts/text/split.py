"""The words of all indexable pages, split into own text, repeated text and template."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from dupcrawl.extract.block_words import words_of_blocks
from dupcrawl.extract.page import Recipe, main_text_of
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.text.passages import Passages
from dupcrawl.model.page import Page
from dupcrawl.model.words import count_words

_PAGES_SAMPLED = 50
_BYTES_SAMPLED = 8 * 2**20


@dataclass(frozen=True)
class TextSplit(Fact):
    own: int
    repeated: int
    template: int
    """All that is not main text. Most pages are never read outside their main element, so this is from a sample."""
    is_estimate: bool

    @classmethod
    def compute(cls, site: Site) -> Self:
        passages = site.get(Passages)
        places = np.flatnonzero(site.pages.is_html & site.pages.columns["indexable"])
        spread = np.linspace(0, len(places) - 1, min(len(places), _PAGES_SAMPLED)).round().astype(np.intp)
        counts = list(_template_words(site, map(site.pages.at, places[spread].tolist())))
        template = round(sum(counts) * len(places) / max(1, len(counts)))
        repeated = passages.repeated_words_of_site
        return cls(passages.words_of_site - repeated, repeated, template, is_estimate=len(counts) < len(places))


def _template_words(site: Site, pages: Iterator[Page]) -> Iterator[int]:
    recipe, room = Recipe(site.options.content_css, site.options.drop_css), _BYTES_SAMPLED
    for page in pages:
        response = site.store.pages.response(page.id)
        if response and room > 0:
            room -= page.size
            shown = sum(map(count_words, words_of_blocks(main_text_of(response, recipe).blocks)))
            yield max(0, shown - page.words)
