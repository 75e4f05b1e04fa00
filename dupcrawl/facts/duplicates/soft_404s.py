"""Finds pages that show what the site shows for a URL that cannot exist."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.extract.html.not_found import says_not_found
from dupcrawl.facts.duplicates.suspects import with_suspects_settled
from dupcrawl.facts.page_table import Mask, PageTable
from dupcrawl.facts.site import Site
from dupcrawl.messages import reading as say
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.signals import Signals
from dupcrawl.model.text import TextSource
from dupcrawl.model.words import normalised_words
from dupcrawl.model.work import tracked
from dupcrawl.similarity.scoring import Text, similarity

_ALIKE = 0.9
_ECHOED_WORDS = 25
"""An error page may repeat the URL that was asked for."""
_ERROR_PATH = re.compile(r"(?<!\d)404(?!\d)|not[-_]?found|/error\b", re.IGNORECASE)


def with_soft_404s(site: Site, probes: list[Page], among: Mask) -> Site:
    """The site with that outcome on each such page. `among` marks the pages whose text can be read."""
    # These come first, as a site behind a gate shows it for the URL that cannot exist too.
    site = with_suspects_settled(site, among)
    pages, homes = site.pages, _homes(site.pages)
    evidence: dict[PageId, str] = {}
    with site.tools.texts:
        for probe in probes:
            for page in _like(_error_page(probe, pages, among), site, among):
                if page.url not in homes and not urls.is_home(page.url.partition("?")[0]):
                    evidence[page.id] = say.like_the_error_page(probe.url, probe.status)

    def as_soft_404(page: Page) -> Page:
        was = page.signals
        signals = Signals(Outcome.SOFT_404, evidence[page.id], title=was.title, noindex=was.noindex, served=was.served)
        return replace(page, signals=signals._replace(disallowed=was.disallowed))

    if not evidence:
        return site
    return site.with_changes(as_soft_404, pages.mask_of(evidence))


def _homes(pages: PageTable) -> set[str]:
    """Where the home page's redirects lead. A site may answer every unknown URL with that page, which is real."""
    homes: set[str] = set()
    for page in pages.where(pages.columns["redirects"]):
        step = page if urls.is_home(page.url.partition("?")[0]) else None
        while step and step.signals.redirect and step.signals.redirect not in homes:
            homes.add(step.signals.redirect)
            step = pages.find(step.signals.redirect)
    return homes


def _error_page(probe: Page, pages: PageTable, among: Mask) -> Page:
    """A site may redirect unknown URLs to its error page. One that leads them to a real page shows nothing."""
    target = pages.find(probe.signals.redirect)
    if target and among[pages.place(target.id)] and _ERROR_PATH.search(urls.split(target.url).path):
        return target
    return probe


def _like(probe: Page, site: Site, among: Mask) -> Iterator[Page]:
    answers_200 = probe.outcome in (Outcome.PAGE, Outcome.SOFT_404)
    if not answers_200 and not (probe.status in (404, 410) and probe.words):
        return
    texts, columns, host = site.tools.texts, site.pages.columns, urls.host_key(probe.url)
    # Suggestions that change with every request make the texts differ, but the title gives the page away.
    has_telling_title = says_not_found(probe.signals.title)
    leeway = _ECHOED_WORDS + probe.words * (1 - _ALIKE)
    candidates = among & columns["is_real"]
    if not has_telling_title:
        candidates &= abs(columns["words"] - probe.words) <= leeway
    error_words = texts.words(probe.id)
    for page in tracked(
        site.tools.progress, "Looking for soft 404s", site.pages.where(candidates), int(candidates.sum())
    ):
        has_same_title = has_telling_title and page.signals.title == probe.signals.title
        if not (has_same_title or abs(page.words - probe.words) <= leeway) or urls.host_key(page.url) != host:
            continue
        # A site that answers every unknown URL with one of its real pages names that page as the canonical.
        if probe.canonicalised_to == page.url and not _ERROR_PATH.search(urls.split(page.url).path):
            continue
        # A client-rendered site serves one shell for the pages that exist and for those that do not.
        has_same_html = page.html_hash == probe.html_hash and not (page.rendered or probe.rendered)
        if has_same_html or has_same_title or (probe.words and _same_but_for_the_url(page, probe, texts, error_words)):
            yield page


def _same_but_for_the_url(page: Page, probe: Page, texts: TextSource, error_words: str) -> bool:
    # A real 404 may show another page's text as a courtesy, so there the title must agree too.
    if page.content_hash == probe.content_hash and probe.status == 200:
        return True
    echoed = {word for one in (page, probe) for word in _url_words(one.url)}

    def own(words: str) -> str:
        return " ".join(word for word in words.split() if word not in echoed)

    # Without the title, a short page would pass for the error page wherever a big menu is not marked as one.
    if own(normalised_words(page.signals.title or "")) != own(normalised_words(probe.signals.title or "")):
        return False
    return similarity(Text(own(texts.words(page.id))), Text(own(error_words)), _ALIKE) > 0


def _url_words(url: str) -> list[str]:
    words = normalised_words(unquote(url))
    return [*words.split(), *words.replace("-", " ").split()]
