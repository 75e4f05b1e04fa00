"""The pages that hreflang gives a language which their body is not in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.text.languages import Languages
from dupcrawl.model.hreflang_codes import X_DEFAULT
from dupcrawl.model.ids import PageId
from dupcrawl.model.kinds import PageKind
from dupcrawl.model.page import Page
from dupcrawl.model.work import batches
from dupcrawl.similarity.translation import Translation, originals
from dupcrawl.similarity.written_language import language_code

_PAGES_PER_TASK = 200


@dataclass(frozen=True)
class Untranslated(Fact):
    originals: Mapping[PageId, PageId]
    """For each of them, an alternate with that same body."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        tasks = list(batches(_translations(site), _PAGES_PER_TASK))
        results = site.tools.executor.map(originals, ((site.tools.texts, task) for task in tasks))
        found: dict[PageId, PageId] = {}
        for task, result in zip(tasks, results, strict=True):
            found |= {one.page: original for one, original in zip(task, result, strict=True) if original}
        found, kinds = dict(_in_clusters(site)) | found, site.get(Kinds)
        # A form or a filtered list repeats its page's text, and it is that page which needs the translation.
        views = {page for page in found if kinds[page] is PageKind.UTILITY or _is_unlisted_view(site, page)}
        return cls({page: other for page, other in found.items() if page not in views})


def _is_unlisted_view(site: Site, page: PageId) -> bool:
    return not site.pages[page].in_sitemap and site.get(Kinds).unfiltered(site.pages[page]) is not None


def _in_clusters(site: Site) -> Iterator[tuple[PageId, PageId]]:
    """Duplicates that are meant for different languages, even where no detector knows the language of the text."""
    pages, clusters, declarations = site.pages, site.get(Clusters), site.get(Declarations)
    pairs: dict[PageId, PageId] = {}
    for page in pages.where(pages.columns["has_alternates"] & ~pages.columns["canonicalised"]):
        cluster = clusters.of(page.id)
        for url in sorted(declarations.alternates_of(page.url)) if cluster else ():
            other = pages.id_of(url)
            if other and clusters.of(other) is cluster and declarations.differ_in_language(page.url, url):
                pairs.setdefault(page.id, other)
                pairs.setdefault(other, page.id)
    return (pair for pair in pairs.items() if not _is_the_original(site, pages[pair[0]]))


def _is_the_original(site: Site, page: Page) -> bool:
    """Where the text is too short to tell its language, the site's default version is taken for the original."""
    languages = site.get(Languages)
    if languages.written_in(page):
        return languages.is_in_its_language(page)
    return any(one.code == X_DEFAULT and one.url == page.url for one in page.signals.alternates)


def _translations(site: Site) -> Iterator[Translation]:
    pages, declarations = site.pages, site.get(Declarations)
    has_text = pages.columns["is_real"] & (pages.columns["words"] > 0)
    # The pages of one set share their list, which would otherwise cost the square of its size.
    of_set: dict[frozenset[str], list[tuple[PageId, frozenset[str]]]] = {}

    def languages(url: str) -> frozenset[str]:
        return frozenset(map(language_code, declarations.languages_of(url)))

    for page in pages.where(has_text & pages.columns["indexable"] & pages.columns["has_alternates"]):
        named, ours = declarations.alternates_of(page.url), languages(page.url)
        if named not in of_set:
            known = [url for url in sorted(named) if url in pages and has_text[pages.place_of_url(url)]]
            of_set[named] = [(pages.id_at(pages.place_of_url(url)), languages(url)) for url in known]
        others = [alternate for alternate in of_set[named] if alternate[1] and alternate[1].isdisjoint(ours)]
        if ours and others:
            yield Translation(page.id, ours, others)
