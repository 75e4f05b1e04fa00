"""The stored site as `explain` sees it: as it was analysed, or read again in memory with other selectors."""

import hashlib
import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from dupcrawl.audit.contents import with_content
from dupcrawl.audit.job import recipe_for
from dupcrawl.audit.site_template import SiteTemplate
from dupcrawl.audit.soft_404 import soft_404s
from dupcrawl.extract.page import Recipe, read_page
from dupcrawl.model.options import Options
from dupcrawl.model.page import FoundBy, Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.run import Run
from dupcrawl.model.text import Blocks, TextSource, without_blocks
from dupcrawl.model.words import count_words
from dupcrawl.model.work import InProcess, NoProgress
from dupcrawl.similarity.matching import Tools
from dupcrawl.similarity.signature import hashed_content, sign
from dupcrawl.store.pages import Outline
from dupcrawl.store.store import Store

_MOST_READ_AGAIN = 400
_NEIGHBOURS = 20
"""On each side of a page in the order of URLs. They stand for its section."""


@dataclass
class Site:
    store: Store
    options: Options
    recipe: Recipe
    pages: dict[str, Page]
    texts: TextSource
    signature_of: Callable[[str], bytes]
    is_whole: bool = True
    """False when only a sample of the pages has a text."""
    notes: list[str] = field(default_factory=list)


class _TextsInMemory:
    """A TextSource."""

    def __init__(self) -> None:
        self.read: dict[str, Blocks] = {}
        self.left_out: dict[str, bytes] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        pass

    def blocks(self, url: str) -> Blocks:
        return self.read[url]

    def keys(self, url: str) -> bytes:
        return self.read[url].keys

    def words(self, url: str) -> str:
        return without_blocks(self.read[url].words, self.keys(url), self.left_out[url])

    def text(self, url: str) -> str:
        return without_blocks(self.read[url].text, self.keys(url), self.left_out[url])


def read_site(store: Store, run: Run, options: Options, pages: dict[str, Page], asked: Sequence[str]) -> Site:
    site = Site(store, options, recipe_for(options, run), pages, store.texts, store.pages.signature)
    probes = [url for url, page in pages.items() if page.found_by is FoundBy.PROBE]
    readable = set(pages)
    if not run.finished:
        site.notes.append("The crawl in this folder has not finished, so more pages may change what is said here.")
    if not run.finished or store.pages.read_by_another_recipe(site.recipe.key):
        readable = _read_again(site, [*asked, *probes])
    tried = [name for name, value in options.to_store().items() if value != run.arguments.get(name, value)]
    if tried:
        site.notes.append(
            f"Only a trial of {' and '.join(tried)}: nothing was changed. Run analyze with it to keep it."
        )
    answers = [pages.pop(url) for url in probes]
    with_text = {url: page for url, page in pages.items() if url in readable}
    pages.update({page.url: page for page in soft_404s(with_text, answers, site.texts)})
    return site


def sample_of(urls: Sequence[str], size: int) -> list[str]:
    """The same ones each time."""
    return heapq.nsmallest(size, urls, key=lambda url: hashlib.sha256(url.encode()).digest())


def _read_again(site: Site, needed: Sequence[str]) -> set[str]:
    """Reads a small site whole, so that the result is what `analyze` would give, and a sample of a large one."""
    stored = [url for url, page in site.pages.items() if page.outcome is not Outcome.FOREIGN]
    chosen = {*sample_of(stored, _MOST_READ_AGAIN)}
    for place in (place for place, url in enumerate(stored) if url in needed):
        chosen.update(stored[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1])
    texts = _TextsInMemory()
    for url in sorted(chosen):
        if response := site.store.pages.response(url):
            page = site.pages[url]
            # A page that could not be read within the time limit would hang this process.
            signals, texts.read[url], _ = (
                (page.signals, Blocks(), ()) if page.outcome is Outcome.UNREADABLE else read_page(response, site.recipe)
            )
            # The stored alternates include those that the sitemap names.
            site.pages[url] = replace(page, signals=signals._replace(alternates=page.signals.alternates))
    _take_out_template(site, texts)
    site.texts, site.signature_of = texts, lambda url: sign(texts.words(url))
    site.is_whole = len(chosen) == len(stored)
    if not site.is_whole:
        site.notes.append(f"The site's template was learned anew from {len(chosen):,} of its {len(stored):,} pages.")
    return set(texts.read)


def _take_out_template(site: Site, texts: _TextsInMemory) -> None:
    outlines = [Outline(url, blocks.keys, count_words(blocks.words), b"") for url, blocks in texts.read.items()]
    tools = Tools(texts, InProcess(), NoProgress())
    with_text = (outline for outline in outlines if outline.all_words)
    template = SiteTemplate(with_text, site.pages, tools, site.store.pages.response, site.recipe)
    for outline in outlines:
        url = outline.url
        texts.left_out[url] = template.left_out(outline)
        site.pages[url] = with_content(site.pages[url], hashed_content(texts.read[url], texts.left_out[url])[0])
