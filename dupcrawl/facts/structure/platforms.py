"""What the site is built on, judged by a sample of its pages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from dupcrawl import urls
from dupcrawl.config.platforms import NO_PLATFORM, known_platforms
from dupcrawl.extract.html.platform_signs import PageMarks
from dupcrawl.facts.site import Fact, Site
from dupcrawl.messages import platforms as say
from dupcrawl.model.page import Page

_PAGES_SAMPLED = 15
_Shown = Mapping[str, list[str]]
"""The evidence on one page, for each platform that has any there."""


@dataclass(frozen=True)
class Platforms(Fact):
    evidence: Mapping[str, str]
    """By the platforms' words: one platform and then its plugins, or nothing."""
    _of_url: dict[str, _Shown] = field(default_factory=dict)
    outlasts_changes = True

    @classmethod
    def compute(cls, site: Site) -> Self:
        if site.options.platform:
            named = {word for word in site.options.platform if word != NO_PLATFORM}
            named |= {base for word in named if (base := known_platforms()[word].plugin_of)}
            return cls(dict.fromkeys(_platform_first(named), say.NAMED_BY_THE_USER))
        homes = _home_pages(site)
        sample = {page.url: page for page in (*homes, *site.pages.sample(site.pages.is_html, _PAGES_SAMPLED))}
        shown = {url: _shown_on(site, page) for url, page in sorted(sample.items())}
        words = _built_on(list(shown.values()), [shown[home.url] for home in homes])
        return cls({word: _evidence(word, list(shown.values())) for word in words}, shown)

    def at(self, site: Site, url: str) -> list[str]:
        """The site's platforms, or none where this page is built on something else, such as a shop's blog."""
        words, page = list(self.evidence), site.pages.find(url)
        if not words or site.options.platform or page is None or not page.is_real or page.is_pdf:
            return words
        if url not in self._of_url:
            self._of_url[url] = _shown_on(site, page)
        found = _bases(self._of_url[url])
        is_unmarked = not found and known_platforms()[words[0]].signs.only_on_home_page
        return words if found == words[:1] or is_unmarked else []


def _built_on(pages: list[_Shown], homes: list[_Shown]) -> list[str]:
    platforms, counts = known_platforms(), Counter(word for shown in pages for word in shown)
    usual = [word for word, count in counts.items() if count > len(pages) / 2]
    bases = _bases(usual)
    if not bases and len(seen := _bases(counts)) == 1:
        bases = [word for word in seen if platforms[word].signs.only_on_home_page and any(word in one for one in homes)]
    if len(bases) != 1:
        return []
    # A headless site may repeat a plugin's markup, so a plugin counts only on its own platform.
    return _platform_first([*bases, *(word for word in usual if platforms[word].plugin_of == bases[0])])


def _bases(words: Iterable[str]) -> list[str]:
    return [word for word in words if not known_platforms()[word].plugin_of]


def _platform_first(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (bool(known_platforms()[word].plugin_of), word))


def _evidence(word: str, pages: list[_Shown]) -> str:
    signs = Counter(sign for shown in pages for sign in shown.get(word, ()))
    return say.seen_on(sum(word in shown for shown in pages), len(pages), (sign for sign, _ in signs.most_common()))


def _home_pages(site: Site) -> list[Page]:
    start, homes = site.record.start_url, []
    for url in (start, f"{urls.origin_of(start)}/") if start else ():
        page = site.pages.find(url)
        if page and page.signals.redirect:
            page = site.pages.find(page.signals.redirect)
        if page and page.is_real and not page.is_pdf:
            homes.append(page)
    return homes


def _shown_on(site: Site, page: Page) -> _Shown:
    response = site.store.pages.response(page.id)
    assert response, "a page that was read has one"
    origins = filter(None, (page.url, site.options.preview_origin and f"{site.options.preview_origin}/"))
    marks = PageMarks(response, {*site.scope.hosts, *map(urls.host_key, origins)})
    return {word: signs for word, platform in known_platforms().items() if (signs := list(marks.shown(platform.signs)))}
