"""The language that a page is meant for, and the language that its text is written in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from dupcrawl import urls
from dupcrawl.facts.page_table import PageTable
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.similarity.translation import body_language, main_languages
from dupcrawl.similarity.written_language import language_code
from dupcrawl.urls.locales import language_of_folder


@dataclass(frozen=True)
class Languages(Fact):
    site: Site
    _of_text: dict[str | None, str | None] = field(default_factory=dict)

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls(site)

    def meant_for(self, page: Page) -> frozenset[str]:
        """By hreflang, else its folder, else its lang attribute, which a theme may set alike on every page."""
        by_hreflang = self.site.get(Declarations).languages_of(page.url)
        folders = urls.split(page.url).path.split("/")[1:-1]
        by_folder = list(filter(None, map(language_of_folder, folders)))[:1]
        return frozenset(map(language_code, by_hreflang or by_folder or filter(None, [page.signals.language])))

    def written_in(self, page: Page) -> str | None:
        if page.content_hash and page.content_hash not in self._of_text:
            with self.site.tools.texts:
                self._of_text[page.content_hash] = body_language(self.site.tools.texts.words(page.id))
        return self._of_text.get(page.content_hash)

    def is_in_its_language(self, page: Page) -> bool:
        return self.written_in(page) in self.meant_for(page)


_PAGES_PER_TASK = 100


@dataclass(frozen=True)
class TextLanguages(Fact):
    pages: PageTable
    _at: Sequence[str | None]

    @classmethod
    def compute(cls, site: Site) -> Self:
        columns = site.pages.columns
        places = np.flatnonzero(columns["is_real"] & (columns["words"] > 0))
        firsts, text_at = np.unique(columns["text"][places], return_index=True, return_inverse=True)[1:]
        ids = columns["id"][places[firsts]]
        calls = (
            (site.tools.texts, ids[at : at + _PAGES_PER_TASK].tolist()) for at in range(0, len(ids), _PAGES_PER_TASK)
        )
        of_text = [language for batch in site.tools.executor.map(main_languages, calls) for language in batch]
        languages = np.full(len(columns), None, object)
        languages[places] = np.array(of_text, object)[text_at]
        return cls(site.pages, languages.tolist())

    def __getitem__(self, page: PageId) -> str | None:
        return self._at[self.pages.place(page)]
