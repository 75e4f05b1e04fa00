"""The stored site as `explain` sees it: as it was analysed, or read again in memory with other selectors."""

import hashlib
import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from dupcrawl.audit.run import recipe_for
from dupcrawl.config.options import parse_options
from dupcrawl.extract.page import Recipe, read_page
from dupcrawl.facts.duplicates.soft_404s import with_soft_404s
from dupcrawl.facts.duplicates.stand_ins import with_stand_ins
from dupcrawl.facts.site import Site
from dupcrawl.facts.text.template import SiteTemplate
from dupcrawl.messages import explain as say
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page, Purpose
from dupcrawl.model.response import Outcome
from dupcrawl.model.text import Blocks, Reading, without_blocks
from dupcrawl.similarity.signature import hashed_content, sign
from dupcrawl.store.pages import BlockKeys

_MOST_READ_AGAIN = 400
_NEIGHBOURS = 20
"""This many pages on each side of a page, in the order of URLs, stand for its section."""


@dataclass(frozen=True)
class Trial:
    site: Site
    recipe: Recipe
    is_whole: bool
    """False when only a sample of the pages has a text."""
    notes: list[str]


class _TextsInMemory:
    """A TextSource."""

    def __init__(self) -> None:
        self.read: dict[PageId, Blocks] = {}
        self.left_out: dict[PageId, bytes] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        pass

    def blocks(self, page: PageId) -> Blocks:
        return self.read[page]

    def keys(self, page: PageId) -> bytes:
        return self.read[page].keys

    def words(self, page: PageId) -> str:
        return without_blocks(self.read[page].words, self.keys(page), self.left_out[page])

    def text(self, page: PageId) -> str:
        return without_blocks(self.read[page].text, self.keys(page), self.left_out[page])

    def signature(self, page: PageId) -> bytes:
        return sign(self.words(page))


def try_arguments(site: Site, asked: Sequence[PageId]) -> Trial:
    record, recipe = site.record, recipe_for(site.options, site.record)
    probes, readable = site.store.pages.probes(Purpose.SOFT_404), site.pages.everywhere
    is_whole, notes = True, []
    if not record.finished:
        notes.append(say.CRAWL_UNFINISHED)
    if not record.finished or site.store.pages.read_by_another_recipe(recipe.key):
        fetched = [page for page in site.pages if page.outcome is not Outcome.FOREIGN]
        chosen = _to_read_again(fetched, asked)
        is_whole = len(chosen) == len(fetched)
        if not is_whole:
            notes.append(say.template_from_sample(len(chosen), len(fetched)))
        read, texts = _read_again(site, [*chosen, *probes], recipe)
        probes, readable = [read[probe.id] for probe in probes], site.pages.mask_of(page.id for page in chosen)
        site = replace(site.with_changes(lambda page: read[page.id], readable), tools=site.tools._replace(texts=texts))
    stored = parse_options(record.arguments).to_store()
    tried = [name for name, value in site.options.to_store().items() if value != stored.get(name, value)]
    if tried:
        notes.append(say.only_a_trial(" and ".join(tried)))
    site = with_soft_404s(site, probes, readable)
    return Trial(with_stand_ins(site) if is_whole else site, recipe, is_whole, notes)


def sample_of(pages: Iterable[Page], size: int) -> list[Page]:
    """The same ones each time."""
    return heapq.nsmallest(size, pages, key=lambda page: hashlib.sha256(page.url.encode()).digest())


def _to_read_again(pages: Sequence[Page], asked: Sequence[PageId]) -> list[Page]:
    """A small site whole, so that the result is what `analyze` would give, and a sample of a large one."""
    chosen = sample_of(pages, _MOST_READ_AGAIN)
    for place, page in enumerate(pages):
        if page.id in asked:
            chosen += pages[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
    return list({page.id: page for page in chosen}.values())


def _read_again(site: Site, pages: Sequence[Page], recipe: Recipe) -> tuple[dict[PageId, Page], _TextsInMemory]:
    texts, read = _TextsInMemory(), []
    for page in sorted(pages, key=lambda page: page.url):
        response = site.store.pages.response(page.id)
        # A page that could not be read within the time limit would hang this process.
        if response is None or page.outcome is Outcome.UNREADABLE:
            reading = Reading(page.signals)
        elif page.is_pdf:
            # No selector changes it.
            reading = Reading(page.signals, site.tools.texts.blocks(page.id))
        else:
            reading = read_page(response, recipe)
        blocks = texts.read[page.id] = reading.blocks
        # The stored alternates include those that the sitemap names, and the stored noindex a date that has passed.
        signals = reading.signals._replace(alternates=page.signals.alternates, noindex=page.signals.noindex)
        read.append((replace(page, signals=signals), BlockKeys(page.id, blocks.keys, blocks.word_count, None)))
    with_text = [(page.url, page.signals, keys) for page, keys in read if keys.all_words]
    template = SiteTemplate.learn(
        lambda: with_text, site.tools._replace(texts=texts), site.store.pages.response, recipe
    )
    changed = {}
    for page, keys in read:
        texts.left_out[page.id] = template.left_out(keys)
        content, _ = hashed_content(texts.read[page.id], texts.left_out[page.id])
        changed[page.id] = replace(
            page, content_hash=content.hash, words=content.words, text_bytes=content.text_bytes, text_language=None
        )
    return changed, texts
