"""One response in; its signals, main text and links out."""

import hashlib
import re
import zlib
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from parsel import Selector

from dupcrawl import urls
from dupcrawl.extract.block_words import words_of_blocks
from dupcrawl.extract.html import interstitials, parsing
from dupcrawl.extract.html.canonical import decide_canonical
from dupcrawl.extract.html.cut import as_googlebot_gets_it, unseen
from dupcrawl.extract.html.expiry import earliest, expiry
from dupcrawl.extract.html.head import Head, read_head
from dupcrawl.extract.html.headers import Link, header_links, judged_rules, read_refresh, says_noindex
from dupcrawl.extract.html.identity import ComparedText, menu_links, read_identity
from dupcrawl.extract.html.links import read_links
from dupcrawl.extract.html.main_text import MainText, find_main_text
from dupcrawl.extract.html.non_text import non_text_of
from dupcrawl.extract.html.page_kind import describe, teaser_links
from dupcrawl.extract.html.parts import (
    find_parts,
    links_of_parts,
    verdicts_on_names,
    with_parts_marked,
    without_side_rows,
    without_the_list,
)
from dupcrawl.extract.html.rendered import joined
from dupcrawl.extract.html.rows import rows_and_insets
from dupcrawl.extract.html.short_page import ShortPage
from dupcrawl.extract.html.side_links import boxes_beside
from dupcrawl.extract.html.stand_ins import as_it_stands, is_only_a_gate
from dupcrawl.extract.html.streaming import streamed_not_found
from dupcrawl.extract.pdf.lines import PdfNotRead
from dupcrawl.extract.pdf.text import read_pdf
from dupcrawl.messages import reading as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.googlebot import HTML_LIMIT
from dupcrawl.model.identity import Identity
from dupcrawl.model.parts import pack_parts
from dupcrawl.model.pdfs import PdfState, is_pdf
from dupcrawl.model.response import Outcome, Rendering, Response
from dupcrawl.model.signals import Alternate, Signals
from dupcrawl.model.text import Blocks, Reading
from dupcrawl.model.words import normalised_words
from dupcrawl.urls.scope import Preview

RULES_VERSION = 8
"""Raise this when a change here, in `Signals` or in the signatures gives a stored page another reading."""

_REDIRECTS = (300, 301, 302, 303, 307, 308)
_SMALL_SCREENS = re.compile(r"max-(?:device-)?width|handheld", re.IGNORECASE)
_WORDS_TO_JUDGE = 200
_TEASED_KEPT = 3
_LONGEST_REFRESH = 30
"""Seconds. A longer wait ends a session or turns a slide, and the page is there to be read."""
_RENDERED_TYPE = "text/html; charset=utf-8"


class Recipe(NamedTuple):
    """Everything but the response that a reading depends on."""

    content_css: str | None = None
    drop_css: str | None = None
    preview: Preview | None = None
    pdf: bool = False

    @property
    def key(self) -> str:
        return hashlib.sha256(repr((RULES_VERSION, *self)).encode()).hexdigest()[:16]


def read_page(response: Response, recipe: Recipe) -> Reading:
    if response.failure is Outcome.TOO_LARGE and recipe.pdf and is_pdf(response):
        return _pdf_not_read(response, recipe, PdfState.TOO_LARGE, response.detail)
    if response.failure:
        return Reading(Signals(response.failure, response.detail))
    if evidence := interstitials.challenge_header(response):
        return Reading(Signals(Outcome.BOT_CHALLENGE, evidence))
    status, content_type = response.status or 0, response.header("content-type")
    if status in _REDIRECTS:
        return Reading(_redirect(response, response.header("location"), f"HTTP {status}", _Resolver(response, recipe)))
    error = None
    if not 200 <= status < 300:
        error = Signals(Outcome.HTTP_ERROR, say.http_error(status))
    if not parsing.is_html(content_type, response.body):
        if recipe.pdf and is_pdf(response) and not response.is_cut:
            return _read_pdf(response, recipe)
        return Reading(error or _not_html(response, content_type, recipe))
    seen = response if len(response.body) <= HTML_LIMIT else replace(response, body=as_googlebot_gets_it(response.body))
    document = parsing.parse(seen.body, content_type)
    charset = parsing.charset_of_queries(seen.body, content_type)
    served = _read_html(seen, document, charset, recipe, error)
    if seen is not response and not error:
        served = _as_cut(served, response, document, charset, recipe)
    rendering = response.rendering
    # The browser was given the whole file, and so shows what Google does not get.
    if rendering is None or served.signals.unseen:
        return served
    head = read_head(document.root)
    declared = _declared(response, head, _Resolver(response, recipe, head.base, charset))
    return joined(served, declared, _read_rendered(response, rendering, charset, recipe), rendering)


def main_text_of(response: Response, recipe: Recipe) -> MainText:
    """Every block of the page, with the reason for each one that is dropped."""
    if response.rendered and read_page(response, recipe).signals.rendered_size:
        document = parsing.parse(response.rendered, _RENDERED_TYPE)
    else:
        document = parsing.parse(as_googlebot_gets_it(response.body), response.header("content-type"))
    return find_main_text(document, recipe.content_css, recipe.drop_css, with_outside=True)


def keys_of_boxes(response: Response, recipe: Recipe) -> bytes:
    """The blocks that the page's markup sets apart from its main text."""
    return _with_words(main_text_of(response, recipe).dropped_as_boxes()).keys


def names_dropped(response: Response, recipe: Recipe) -> dict[int, bool]:
    return verdicts_on_names(main_text_of(response, recipe))


def identity_of(response: Response, recipe: Recipe, signals: Signals, compared: ComparedText, read_as: str) -> Identity:
    """`read_as` is the URL that relative references start at, unless the page names a base."""
    main = main_text_of(response, recipe)
    named = next((base.get("href") for base in main.container.getroottree().iter("base")), None)
    base = urls.normalise(named, response.url) if named else None
    return read_identity(response.url, base or read_as, main, signals, compared)


def links_in_menus(response: Response, recipe: Recipe) -> set[str]:
    body, content_type = response.rendered or response.body, response.header("content-type")
    root = parsing.parse(body, _RENDERED_TYPE if response.rendered else content_type).root
    resolver = _Resolver(response, recipe, read_head(root).base)
    return set(filter(None, map(resolver.in_document, menu_links(root))))


class _Resolver:
    def __init__(self, response: Response, recipe: Recipe, base: str | None = None, charset: str = "utf-8") -> None:
        self._url, self._preview, self._charset = response.url, recipe.preview, charset
        self.base = response.url
        if base:
            self.base = urls.normalise(urls.with_query_in(charset, base), response.url) or response.url

    def in_document(self, href: str) -> str | None:
        return self._public(urls.normalise(urls.with_query_in(self._charset, href), self.base))

    def in_header(self, href: str) -> str | None:
        return self._public(urls.normalise(href, self._url))

    def link(self, link: Link) -> str | None:
        if "header" in link.source:
            return self.in_header(link.href)
        return self.in_document(link.href)

    def _public(self, url: str | None) -> str | None:
        if self._preview and url:
            return self._preview.public(url)
        return url


def _not_html(response: Response, content_type: str, recipe: Recipe) -> Signals:
    detail = say.not_html(shortened(content_type), parsing.may_be_html(content_type))
    signals = _declared(response, Head(), _Resolver(response, recipe))
    pdf = PdfState.NOT_ASKED if is_pdf(response) else None
    return signals._replace(outcome=Outcome.NOT_HTML, detail=detail, pdf=pdf)


def _read_pdf(response: Response, recipe: Recipe) -> Reading:
    try:
        text = read_pdf(response.body)
    except PdfNotRead as why:
        return _pdf_not_read(response, recipe, why.state, why.detail)
    signals = _declared(response, Head(title=text.title), _Resolver(response, recipe))
    return Reading(signals._replace(pdf=PdfState.READ), _with_words(text.paragraphs))


def _pdf_not_read(response: Response, recipe: Recipe, state: PdfState, detail: str) -> Reading:
    """Its headers count all the same."""
    signals = _declared(response, Head(), _Resolver(response, recipe))
    return Reading(signals._replace(outcome=Outcome.NOT_HTML, detail=detail, pdf=state))


def _read_html(response: Response, document: Selector, charset: str, recipe: Recipe, error: Signals | None) -> Reading:
    root = document.root
    head = read_head(root)
    resolver = _Resolver(response, recipe, head.base, charset)
    main = find_main_text(document, recipe.content_css, recipe.drop_css)
    blocks = _with_words(main.kept())
    words = blocks.words.split(maxsplit=_WORDS_TO_JUDGE)
    if evidence := interstitials.bot_challenge(response, root, head.title, words):
        return Reading(Signals(Outcome.BOT_CHALLENGE, evidence, title=head.title))
    if error:
        # The text stays: a page that shows this same error with a 200 is a soft 404.
        return Reading(error._replace(title=head.title), blocks)
    if refreshed := _refreshed(response, head, resolver):
        return Reading(refreshed)
    evidence = streamed_not_found(response.body, root)
    if evidence and not urls.is_home(response.url):
        return Reading(Signals(Outcome.SOFT_404, evidence, title=head.title), blocks)
    short = ShortPage(response, root, head, main, blocks, blocks.word_count)
    evidence = interstitials.empty_shell(root, words) or interstitials.framed_shell(root, head, blocks)
    if evidence and not is_only_a_gate(short):
        declared = _declared(response, head, resolver)
        shell = Signals(Outcome.NEEDS_JAVASCRIPT, evidence, title=head.title)
        return Reading(shell._replace(noindex=declared.noindex, expires=declared.expires))
    evidence = interstitials.not_found_notice(head, words)
    if evidence and not urls.is_home(response.url):
        noindex = _declared(response, head, resolver).noindex
        return Reading(Signals(Outcome.SOFT_404, evidence, title=head.title, noindex=noindex), blocks)
    found = rows_and_insets(main)
    parts = find_parts(main, found, response.url, blocks)
    teasers = list(teaser_links(root, without_side_rows(blocks, parts)))
    teased = dict.fromkeys(map(resolver.in_document, teasers[:_TEASED_KEPT]))
    described = describe(root, response, main, short.words, len(teasers))
    parts = without_the_list(parts, described.kind)
    signals = _declared(response, head, resolver)._replace(
        parts=pack_parts(parts),
        layout=main.layout,
        content_css_missed=main.css_missed,
        kept_a_box=main.kept_a_box,
        is_index=main.is_index,
        kind=described.kind,
        likely_kind=described.likely_kind,
        published=described.published,
        frame=described.frame,
        is_search=described.is_search,
        picture_key=_picture_key(described.picture, resolver),
        teased=tuple(url for url in teased if url and url != response.url),
        non_text=non_text_of(main.container) if len(words) <= _WORDS_TO_JUDGE else None,
    )
    blocks = with_parts_marked(blocks, parts)
    signals = as_it_stands(short, signals)
    boxes = [*links_of_parts(main, found), *boxes_beside(main)]
    return Reading(signals, blocks, read_links(root, resolver.base, charset, recipe.preview, recipe.pdf, boxes))


def _picture_key(source: str | None, resolver: _Resolver) -> int:
    """It leaves the host out, so that a mirror of the page shows the same picture."""
    url = source and resolver.in_document(source)
    return zlib.crc32(urls.without_origin(url).encode()) if url else 0


def _as_cut(seen: Reading, response: Response, document: Selector, charset: str, recipe: Recipe) -> Reading:
    """`seen` and `document` are of the part that Googlebot reads, and `response` is whole."""
    whole = _read_html(response, parsing.parse(response.body, response.header("content-type")), charset, recipe, None)
    if whole.signals.outcome is Outcome.PAGE and seen.signals.outcome is not Outcome.PAGE:
        # It is the cut that leaves it empty, and no script or gate.
        head = read_head(document.root)
        seen = seen._replace(signals=_declared(response, head, _Resolver(response, recipe, head.base, charset)))
    is_a_page = seen.signals.outcome in (Outcome.PAGE, Outcome.NO_CONTENT)
    return seen._replace(signals=seen.signals._replace(unseen=unseen(seen, whole) if is_a_page else ()))


def _read_rendered(response: Response, rendering: Rendering, charset: str, recipe: Recipe) -> Reading | None:
    if rendering.document is None:
        return None
    if rendering.navigated_to:
        return Reading(Signals(Outcome.REDIRECT, "a script", rendering.navigated_to))
    shown = replace(response, body=rendering.document)
    return _read_html(shown, parsing.parse(shown.body, _RENDERED_TYPE), charset, recipe, None)


def _redirect(response: Response, location: str, how: str, resolver: _Resolver) -> Signals:
    target = resolver.in_header(location) if location.strip() else None
    if target:
        return Signals(Outcome.REDIRECT, how, target)
    if not location:
        return Signals(Outcome.HTTP_ERROR, say.no_location(response.status))
    detail = say.bad_location(response.status, shortened(location))
    return Signals(Outcome.HTTP_ERROR, detail)


def _refreshed(response: Response, head: Head, resolver: _Resolver) -> Signals | None:
    """Google takes an instant refresh for a permanent redirect, and a delayed one for a temporary."""
    refreshes = filter(None, (*head.refreshes, read_refresh(response.header("refresh"))))
    refresh = min(refreshes, key=lambda one: one.delay, default=None)
    if refresh is None or refresh.delay > _LONGEST_REFRESH:
        return None
    target = resolver.in_document(refresh.target)
    # A refresh to the page itself, or to one of its fragments, goes nowhere.
    if target is None or target == response.url:
        return None
    # A live page reloads itself with another query.
    if refresh.delay and target.partition("?")[0] == response.url.partition("?")[0]:
        return None
    return Signals(Outcome.REDIRECT, f"a {refresh.delay}-second refresh", target, head.title, delay=refresh.delay)


def _is_about(url: str, link: Link, resolver: _Resolver) -> bool:
    """With an anchor, an entry of the Link header speaks of another URL or of a fragment (RFC 8288)."""
    anchor = link.attributes.get("anchor")
    return anchor is None or (not anchor.partition("#")[2] and resolver.in_header(anchor) == url)


def _declared(response: Response, head: Head, resolver: _Resolver) -> Signals:
    in_header = header_links(response.headers.get("link", ()))
    links = [*head.links, *(link for link in in_header if _is_about(response.url, link, resolver))]
    canonical = decide_canonical(response.url, links, head.stray_canonicals, resolver.link)
    alternates, neighbours, mobile = {}, {}, None
    for link in links:
        hreflang = link.attributes.get("hreflang", "").strip()
        if "alternate" in link.rel:
            if _SMALL_SCREENS.search(link.attributes.get("media", "")):
                mobile = resolver.link(link)
            if not hreflang or not link.href.strip():
                continue
            if target := resolver.link(link):
                alternates[Alternate(hreflang, target)] = True
        elif "canonical" not in link.rel and {"prev", "previous", "next"}.intersection(link.rel):
            neighbours[resolver.link(link)] = True
    noindex, rules = head.noindex, judged_rules(response.headers.get("x-robots-tag", ()))
    if not noindex and says_noindex(rules):
        noindex = "the X-Robots-Tag header"
    return Signals(
        Outcome.PAGE,
        title=head.title,
        language=head.language,
        canonical=canonical.url,
        canonical_state=canonical.state,
        canonical_faults=tuple(canonical.faults.items()),
        noindex=noindex,
        alternates=tuple(alternates),
        neighbours=tuple(filter(None, neighbours)),
        mobile=mobile,
        amp=next((resolver.link(link) for link in links if "amphtml" in link.rel), None),
        is_amp=head.is_amp,
        stray_canonical=resolver.in_document(head.stray_href) if head.stray_href and not canonical.url else None,
        heading_key=zlib.crc32(normalised_words(head.heading).encode()),
        description=head.description,
        heading=head.heading or None,
        expires=earliest(head.expires, expiry(rules)),
    )


def _with_words(texts: Iterable[str]) -> Blocks:
    texts = list(texts)
    words = words_of_blocks(texts)
    return Blocks.of(compress(texts, words), list(filter(None, words)))
