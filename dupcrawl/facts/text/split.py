"""The words of all indexable pages, split into own text, repeated text and template."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from dupcrawl.extract.page import Recipe, words_shown
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.text.passages import Passages
from dupcrawl.model.page import Page
from dupcrawl.model.response import Response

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
        sample = list(_with_responses(site, map(site.pages.at, places[spread].tolist())))
        recipe = Recipe(site.options.content_css, site.options.drop_css)
        shown = site.tools.executor.map(words_shown, ((response, recipe) for _, response in sample))
        counts = [max(0, words - page.words) for (page, _), words in zip(sample, shown, strict=True)]
        template = round(sum(counts) * len(places) / max(1, len(counts)))
        repeated = passages.repeated_words_of_site
        return cls(passages.words_of_site - repeated, repeated, template, is_estimate=len(counts) < len(places))


def _with_responses(site: Site, pages: Iterator[Page]) -> Iterator[tuple[Page, Response]]:
    room = _BYTES_SAMPLED
    for page in pages:
        if room > 0 and (response := site.store.pages.response(page.id)):
            room -= page.size
            yield page, response
