"""The language that a page is meant for, and the language that its text is written in."""

from dataclasses import dataclass, field
from typing import Self

from dupcrawl import urls
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.model.page import Page
from dupcrawl.similarity.body_language import body_language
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
        """It is None when unsure. Only `explain` meets texts whose language is not stored."""
        if page.text_language is not None:
            return page.text_language or None
        if page.content_hash and page.content_hash not in self._of_text:
            with self.site.tools.texts:
                self._of_text[page.content_hash] = body_language(self.site.tools.texts.words(page.id))
        return self._of_text.get(page.content_hash)

    def two_letter_code(self, page: Page) -> str | None:
        """The language that the text is written in, if ISO 639-1 has a code for it."""
        code = self.written_in(page)
        return code if code and len(code) == 2 else None

    def is_in_its_language(self, page: Page) -> bool:
        return self.written_in(page) in self.meant_for(page)
