"""Reads a page's identity: its data, forms, media and texts, less what is plainly navigation or a byline.

What the whole site shares is taken out later, when other pages are in view.
"""

import re
from collections.abc import Container, Iterable, Iterator
from enum import Flag, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.extract.html.main_text import MainText
from dupcrawl.extract.html.page_kind import DATE_NAMES, asks_for_a_password, metas_of, structured_data
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.roles import ROLE_OF_TAG, Role, role_of_attributes
from dupcrawl.extract.html.rows import rows_and_insets, rows_beside
from dupcrawl.extract.html.subjects import ID_FIELDS, trait_of_microdata, traits_of_data, traits_of_form
from dupcrawl.model.dates import WRITTEN_DATE
from dupcrawl.model.identity import Aspect, Identity, Trait
from dupcrawl.model.parts import PartKind
from dupcrawl.model.signals import Signals
from dupcrawl.model.words import count_words, normalised_words
from dupcrawl.urls.kinds import ARCHIVE, CATEGORY


class _Where(Flag):
    """What an element stands in."""

    PAGE = 0
    CHROME = auto()
    """Navigation, controls, pop-ups and boxes of related pages."""
    EDGE = auto()
    """The site's header or footer."""
    ASIDE = auto()
    COMMENTS = auto()
    BYLINE = auto()
    TEASER = auto()
    ADDRESS = auto()
    POOL = auto()
    """An inset that the site fills from a pool."""


_WHERE_OF_ROLE = {
    **dict.fromkeys((Role.NAVIGATION, Role.CONSENT, Role.DIALOG, Role.CONTROL, Role.HIDDEN), _Where.CHROME),
    **dict.fromkeys((Role.NOSCRIPT, Role.FILTERS, Role.BOX), _Where.CHROME),
    Role.HEADER: _Where.EDGE,
    Role.FOOTER: _Where.EDGE,
    Role.ASIDE: _Where.ASIDE,
    Role.COMMENTS: _Where.COMMENTS,
}
_BYLINE = re.compile(
    r"byline|author|avatar|posted|publish|updated|modified|dateline|lastmod|last-edit|read(?:ing)?[-_]?time"
    r"|(?:entry|post|article)[-_]+(?:meta|date|tags?|taxonom|footer)|cat-links|tags?-links",
    re.IGNORECASE,
)
_SAYS_WHEN_WRITTEN = re.compile(
    r"^(?:last |first )?(?:posted|published|updated|modified|edited|written)\b"
    r"|\b\d+ (?:year|month|week|day|hour)s? ago\b"
)
_TIME_OF_DAY = re.compile(r"\b\d\d?(?:[:.]\d\d|h\d\d| ?[ap]m\b)", re.IGNORECASE)
_CLOCK = re.compile(r"\d:\d\d:\d\d")
"""With seconds, a time tells when the page was made."""
_COUNTER = re.compile(r"\d[\d ]* (?:views?|hits|reads|likes?|shares?|comments?|min(?:ute)?s? read)\b")
_TELEPHONE = re.compile(r"(?<![\d.:/-])(?:\+\d|\(?0\d)[\d ()/-]{6,16}\d(?![\d:])|\(?\d{3}\)?[ -]\d{3}-\d{4}")
_NUMERIC_DATE = re.compile(r"\b\d\d?[/.-]\d\d?[/.-]\d{2,4}\b")
_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?|$)", re.IGNORECASE)
_DOWNLOAD = re.compile(r"\.(?!html?$|php$|aspx?$|jsp$)[a-z][a-z0-9]{1,4}$|/download", re.IGNORECASE)
_NOT_THE_FILE = re.compile(
    r"_|t|ts|cb|ver|time(?:stamp)?|cache\w*|rand\w*|token|itok|sig(?:nature)?|expires?|policy|x-amz-.*|key-pair-id"
    r"|nonce|origin|widget_referrer|w|h|q|width|height|quality",
    re.IGNORECASE,
)
_BACKGROUND = re.compile(r"""background(?:-image)?\s*:[^;]*?url\(\s*['"]?(?!data:)([^'")]+)""", re.IGNORECASE)
_NAMES_A_SUBJECT = re.compile(
    r"data-(?:(?:product|variant|vimeo|youtube|wistia|event|job|listing|property)[-_]?id|sku|lat\w*|lng|lon(?:gitude)?)"
)
_NOT_ITS_OWN = (
    _Where.CHROME | _Where.TEASER | _Where.COMMENTS | _Where.BYLINE | _Where.ASIDE | _Where.EDGE | _Where.POOL
)
_LEADS_AWAY = _Where.CHROME | _Where.TEASER
_OF_EVENTS = re.compile(r"/(?:events?|termine|veranstaltung\w*|agenda|calendar|courses?|kurse?)/", re.IGNORECASE)
_SOURCES = ("data-src", "data-lazy-src", "src", "data", "data-video-id", "videoid")
_PLAYERS = ("video", "audio", "source", "iframe", "embed", "object", "lite-youtube")
_SHOWN_ON_A_CARD = frozenset(("h2", "h3", "h4", "h5", "img"))
_LARGEST_ICON = 48
_LONGEST_BYLINE = 30
"""In words."""
_LONGEST_CARD = 400
_PARTS_OF_A_CARD = 40
_MOSTLY_LINKS = 0.4
_MOST_ELEMENTS = 2000
_HERE = "{this page}"


class ComparedText(NamedTuple):
    """What the site made of a page's main text."""

    blocks: Container[str]
    """Normalised, and without the template."""
    boxes: Container[int]
    """The shapes of the parts that are the site's."""


def read_identity(url: str, base: str, main: MainText, signals: Signals, compared: ComparedText) -> Identity:
    """Relative URLs start at `base`."""
    return _IdentityReader(url, base, main, signals, compared).identity()


def without_echoes(traits: Iterable[Trait], url: str) -> frozenset[Trait]:
    """Data and forms often repeat the URL that was asked for, which says nothing about the page."""
    marked = (one._replace(value=_without_url(one.value, url)) if one.name else one for one in traits)
    return frozenset(trait for trait in marked if trait.value not in ("", _HERE))


def _without_url(text: str, url: str) -> str:
    """The text with a mark in place of the URL, or of its path where that begins the text or a parameter's value."""
    _, host, path, query = urls.split(unquote(url))
    plain = unquote(text) if "%" in text else text
    if not (host in plain or (path.rstrip("/") or "/") in plain):
        return text
    start = rf"(?:https?:)?//(?:www\.)?{re.escape(host.removeprefix('www.'))}"
    if path == "/":
        return re.sub(rf"(?:{start}/?|^/)(?:\?{re.escape(query)})?(?![\w/-])", _HERE, plain)
    return re.sub(
        rf"(?:{start}|^|(?<==)){re.escape(path.rstrip('/'))}/?(?:\?{re.escape(query)}(?!\w))?(?![\w-])", _HERE, plain
    )


class _IdentityReader:
    def __init__(self, url: str, base: str, main: MainText, signals: Signals, compared: ComparedText) -> None:
        self._url, self._base, self._main, self._compared = url, base, main, compared.blocks
        self._root = main.container.getroottree().getroot()
        self._metas, self._things = metas_of(self._root), list(structured_data(self._root))
        self._labels = [words for label in (signals.title, signals.heading) if (words := normalised_words(label or ""))]
        self._linked = self._kept = 0
        self._as_written: dict[str, str] = {}
        # A wrapper around the main text may be called "nav-open", and is no menu for all that.
        blocks, holders = main.blocks, main.outline.holders
        kept = (place for place, reason in enumerate(main.reasons) if reason is None)
        longest = max(kept, key=lambda place: len(blocks[place]), default=None)
        inner = (main.container, *(() if longest is None else holders[longest].iterancestors()))
        self._where = dict.fromkeys((*inner, *main.container.iterancestors()), _Where.PAGE)
        self._boxes = {element: _Where.TEASER for row in rows_beside(main) for element in row.elements}
        for box in (part for part in rows_and_insets(main) if part.shape in compared.boxes):
            is_a_teaser = box.kind is PartKind.TEASERS or box.links
            for element in box.elements:
                self._boxes[element] = _Where.CHROME if is_a_teaser else _Where.POOL
                self._where.pop(element, None)

    def identity(self) -> Identity:
        data = [*traits_of_data(self._things, self._metas), *self._microdata()]
        traits = (*data, *self._forms(), *self._texts(), *self._media(), *self._links(), *self._markup())
        is_paywalled = any(str(thing.get("isAccessibleForFree")).lower() == "false" for thing in self._things)
        return Identity(
            without_echoes(traits, self._url),
            frozenset(f"{name} {value}" for _, name, value in data if name in ID_FIELDS and value),
            is_paywalled or asks_for_a_password(self._root),
            self._linked >= _MOSTLY_LINKS * max(1, self._kept),
            self._as_written,
        )

    def _microdata(self) -> Iterator[Trait]:
        for element in self._root.xpath(f"(.//*[@itemprop])[position() <= {_MOST_ELEMENTS}]"):
            trait = trait_of_microdata(element)
            if trait and not self._place_of(element) & (_Where.TEASER | _Where.CHROME | _Where.COMMENTS):
                yield trait

    def _forms(self) -> Iterator[Trait]:
        for form in self._elements("form"):
            is_for_comments = "comment" in f"{form.get('action')} {form.get('id')}".lower()
            if not is_for_comments and not self._place_of(form) & ~_Where.ASIDE:
                yield from traits_of_form(form)

    def _texts(self) -> Iterator[Trait]:
        outline, dates = self._main.outline, self._declared_dates()
        for block, reason, holder, linked in zip(
            outline.blocks, self._main.reasons, outline.holders, outline.link_lengths, strict=True
        ):
            words, where = normalised_words(block), self._place_of(holder)
            is_main, is_link = reason is None and words in self._compared, linked * 2 > len(block)
            if is_main:
                self._kept += len(block)
                self._linked += len(block) if _Where.TEASER in where else linked
            is_short = count_words(words) <= _LONGEST_BYLINE
            times = [time.get("datetime", "")[:10] for time in islice(holder.iter("time"), 3)] if is_short else []
            is_byline = is_short and (
                _Where.BYLINE in where
                or not dates.isdisjoint(times)
                or _SAYS_WHEN_WRITTEN.search(words)
                or self._leads_to_archives(holder, linked)
                or _CLOCK.search(block)
            )
            # A theme may put an event's day where it puts a post's byline.
            if reason is None and is_short and not dates and _OF_EVENTS.search(self._url):
                days = () if _SAYS_WHEN_WRITTEN.search(words) else WRITTEN_DATE.findall(block)
                yield from (Trait(Aspect.EVENT, "day", day) for day in days if not where & _Where.TEASER)
            if reason == Role.UNWANTED or is_byline or not (own := self._without_labels(block)):
                continue
            self._as_written[own] = block
            if is_main and (_Where.TEASER in where or is_link):
                yield Trait(Aspect.ITEMS, "", own)
            elif is_main:
                yield Trait(Aspect.MAIN_TEXT, "", own)
                if is_short:
                    yield from (Trait(Aspect.DATE, "", day) for day in times)
                    if not dates and _names_a_day_and_a_time(block):
                        yield Trait(Aspect.EVENT, "date", block)
            elif where & _LEADS_AWAY:
                continue
            elif not is_link and _Where.POOL not in where:
                yield Trait(Aspect.SIDE_TEXT, "", own)
            if _Where.ADDRESS in where:
                yield Trait(Aspect.PLACE, "address", block)
            elif is_short and (number := _TELEPHONE.search(_NUMERIC_DATE.sub("", block))):
                yield Trait(Aspect.PLACE, "telephone", number[0])

    def _media(self) -> Iterator[Trait]:
        for element in self._elements("img", *_PLAYERS):
            source = next(filter(None, map(element.get, _SOURCES)), "")
            is_picture, where = element.tag == "img", self._place_of(element)
            # A map or a player in a side column is the page's own, where a picture there is an advertisement.
            is_beside = (
                where & ~_Where.ADDRESS if is_picture else where & ~(_Where.ASIDE | _Where.ADDRESS | _Where.POOL)
            )
            if is_beside or _is_small(element) or source.startswith(("data:", "about:", "javascript:")):
                continue
            link = next(element.iterancestors("a"), None)
            if link is not None and self._leads_elsewhere(link) and not _IMAGE_FILE.search(link.get("href", "")):
                continue
            yield Trait(Aspect.PICTURE if is_picture else Aspect.PLAYER, "", self._file(source))

    def _links(self) -> Iterator[Trait]:
        """Links within the site are left out, as they differ with the path by which a page is reached."""
        for link in islice(self._main.container.iter("a"), _MOST_ELEMENTS):
            target = urls.normalise(link.get("href", ""), self._base)
            if target is None or self._place_of(link) or _IMAGE_FILE.search(target):
                continue
            is_outside = urls.host_key(target) != urls.host_key(self._url)
            file = self._file(link.get("href", "")) if is_outside or _DOWNLOAD.search(urls.split(target).path) else ""
            # A link that shares the page also carries its title.
            if _HERE not in file:
                yield Trait(Aspect.LINK, "", file)

    def _markup(self) -> Iterator[Trait]:
        """What the main content hands to scripts, styles and other apps, and does not show as text."""
        for element in islice(self._main.container.iter("*"), _MOST_ELEMENTS):
            traits = list(self._traits_of(element))
            # A script, a button or a select is itself no content, so its parent tells where it stands.
            if traits and not self._place_of(next(element.iterancestors(), element)) & _NOT_ITS_OWN:
                yield from traits

    def _traits_of(self, element: Element) -> Iterator[Trait]:
        for name, value in element.items():
            if name == "href" and value.startswith(("tel:", "mailto:")):
                yield Trait(Aspect.LINK, "", value.partition("?")[0].removesuffix("mailto:"))
            elif name == "style" and (picture := _BACKGROUND.search(value)):
                yield Trait(Aspect.PICTURE, "", self._file(picture[1]))
            elif name == "src" and element.tag == "script":
                yield Trait(Aspect.LINK, "", self._file(value))
            elif _NAMES_A_SUBJECT.fullmatch(name):
                yield Trait(Aspect.LINK, name, value)
        if element.tag == "select" and not element.xpath("option[starts-with(@value, '/') or contains(@value, '?')]"):
            yield Trait(Aspect.FORM, "options", " ".join(" ".join(element.itertext()).split()))

    def _elements(self, *tags: str) -> Iterator[Element]:
        return islice(self._root.iter(*tags), _MOST_ELEMENTS)

    def _declared_dates(self) -> set[str]:
        written = [self._metas.get(name) for name in (*DATE_NAMES, "article:modified_time")]
        written += [thing.get(field) for thing in self._things for field in ("datePublished", "dateModified")]
        return {str(date)[:10] for date in written if date}

    def _leads_to_archives(self, holder: Element, linked: int) -> bool:
        """A short line with links to tags, categories or an author says where a record is filed."""
        targets = [link.get("href", "") for link in islice(holder.iter("a"), 5)] if linked else []
        return bool(targets) and all(ARCHIVE.search(target) or CATEGORY.search(target) for target in targets)

    def _leads_elsewhere(self, link: Element) -> bool:
        target = urls.normalise(link.get("href", ""), self._base)
        return target is not None and urls.address_of(target) != urls.address_of(self._url)

    def _without_labels(self, block: str) -> str:
        """The block's words, less the page's own title, heading and URL, which are compared apart."""
        bare = _without_url(block, self._url) if "/" in block or "%" in block else block
        words = f" {normalised_words(bare.replace(_HERE, ''))} "
        for label in self._labels:
            words = words.replace(f" {label} ", " ")
        return _COUNTER.sub("", words).strip()

    def _file(self, reference: str) -> str:
        """The file's address without the parts that change from request to request."""
        url = urls.normalise(reference, self._base) if reference else None
        if url is None:
            return reference
        url = urls.without_parameters(url, lambda name: bool(_NOT_THE_FILE.fullmatch(name)) or urls.is_tracking(name))
        address, mark, query = url.partition("?")
        is_own = urls.host_key(url) == urls.host_key(self._url)
        if _IMAGE_FILE.search(address):
            query = re.sub(r"(?:^|&)v?=?\d+(?=&|$)", "", query)
        file = urls.without_origin(address) if is_own else address.partition("//")[2]
        return file + mark + _without_url(query, self._url) if query else file

    def _place_of(self, element: Element) -> _Where:
        unknown = []
        while element not in self._where:
            unknown.append(element)
            parent = element.getparent()
            if parent is None:
                return _Where.PAGE
            element = parent
        where = self._where[element]
        for inner in reversed(unknown):
            if inner in self._boxes:
                where |= self._boxes[inner]
            if own := self._own_place(inner):
                where |= own
            self._where[inner] = where
        return where

    def _own_place(self, element: Element) -> _Where:
        tag, names = str(element.tag), f"{element.get('class', '')} {element.get('id', '')}"
        role = role_of_attributes(tag, element.items()) or ROLE_OF_TAG.get(tag)
        where = _WHERE_OF_ROLE.get(role, _Where.PAGE) if role and "gallery" not in names else _Where.PAGE
        if where is _Where.EDGE and next(element.iterancestors("main", "article"), None) is not None:
            where = _Where.PAGE
        if _names_a_byline(f"{names} {element.get('rel', '')}"):
            where |= _Where.BYLINE
        if tag == "address":
            where |= _Where.ADDRESS
        if tag in ("a", "li", "article", "div") and len(element) and self._is_a_card(element):
            where |= _Where.TEASER
        return where

    def _is_a_card(self, element: Element) -> bool:
        """A small element, one of several alike, with a link to another page around a heading or a picture."""
        parts = list(islice(element.iter(), _PARTS_OF_A_CARD + 1))
        if len(parts) > _PARTS_OF_A_CARD or _SHOWN_ON_A_CARD.isdisjoint([part.tag for part in parts]):
            return False
        pages = [link for link in parts if link.tag == "a" and not _IMAGE_FILE.search(link.get("href", ""))]
        neighbours = (one for one in (element.getprevious(), element.getnext()) if one is not None)
        is_repeated = element.tag != "div" or any(one.get("class", "?") == element.get("class") for one in neighbours)
        is_small = sum(map(len, element.itertext())) <= _LONGEST_CARD + sum(len(part.tail or "") for part in parts)
        return is_repeated and is_small and any(map(self._leads_elsewhere, pages))


@lru_cache(1000)
def _names_a_byline(names: str) -> bool:
    return _BYLINE.search(names) is not None


def _names_a_day_and_a_time(text: str) -> bool:
    rest, days = WRITTEN_DATE.subn("", text)
    return bool(days and _TIME_OF_DAY.search(rest))


def _is_small(element: Element) -> bool:
    width = element.get("width", "")[:6]
    return width.isdecimal() and int(width) <= _LARGEST_ICON


def menu_links(root: Element) -> Iterator[str]:
    """The targets in the site's menus. A box of recent posts is navigation too, but stands in a side column."""
    for link in islice(root.iter("a"), _MOST_ELEMENTS):
        around = [(str(one.tag), one) for one in link.iterancestors() if one.tag not in ("body", "html")]
        roles = {role_of_attributes(tag, one.items()) or ROLE_OF_TAG.get(tag) for tag, one in around}
        is_a_box = any(re.search("widget|recent|latest", one.get("class", "")) for _, one in around)
        if Role.NAVIGATION in roles and roles.isdisjoint((Role.ASIDE, Role.MAIN, Role.ARTICLE)) and not is_a_box:
            yield link.get("href", "")
