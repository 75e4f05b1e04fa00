"""Reads XML sitemaps, indexes, RSS and Atom: strictly first, and by a reported repair only when that fails."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.sitemap.markup import markup_of, simple_element
from dupcrawl.extract.sitemap.stray_urls import loose_urls, mended, unescaped
from dupcrawl.messages import sitemaps as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.listing import SINGLE_FIELDS, SITEMAP_NAMESPACES

_NAMESPACE = SITEMAP_NAMESPACES[""]
_RECORDS = ("url", "sitemap", "item", "entry")
_READ_WHEN_BROKEN = ("link", "guid", *SINGLE_FIELDS)
_EXTENSIONS = ("image", "video", "news", "media")
_EXTENSION_TAG = re.compile(rf"<(?:[\w.-]+:)?(?:{'|'.join(_EXTENSIONS)})\b")
_PROLOG = re.compile(r"(?:<\?xml\s[^>]*>)?(?:\s+|<\?(?!xml\s).*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*>)*+", re.DOTALL)
_TAG = re.compile(r"<!--.*?(?:-->|$)|<!\[CDATA\[(.*?)(?:\]\]>|(?=</loc>)|$)|<(/?)([\w:.-]++)([^<>]*+)>", re.DOTALL)
_CUT_TAG = re.compile(r"<(?:/[\w:.-]*)?[\s\0]*")
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_ROOT = re.compile(r"<([\w.-]+:|)(\w+)")
_NEWS = "schemas/sitemap-news/"


class Entry(NamedTuple):
    loc: str
    alternates: tuple[tuple[str, str], ...] = ()
    """Each hreflang with its URL as written."""
    fields: tuple[tuple[str, str], ...] = ()
    """The name and text of its other elements, such as lastmod."""
    markup: str = ""


@dataclass
class Sitemap:
    pages: list[Entry] = field(default_factory=list)
    children: list[Entry] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    size: int = 0
    is_whole: bool = True
    root: str = ""
    """The name of its root element, in lower case. A text file has none."""
    is_for_news: bool = False
    has_all_markup: bool = True
    """This is false for broken XML, whose images, videos and news are not read."""

    @property
    def is_feed(self) -> bool:
        return self.root in ("rss", "feed", "rdf")

    def cut_short(self, fault: str) -> None:
        self.is_whole = False
        self.faults.append(fault)


class NotASitemap(Exception):
    def __init__(self, reason: str, *, is_html: bool = False, empty: Sitemap | None = None) -> None:
        """`empty` is what was read, if its form is that of a sitemap."""
        super().__init__(reason)
        self.reason, self.is_html, self.empty = reason, is_html, empty


class _Field(NamedTuple):
    name: str
    text: str
    attributes: dict[str, str]


class _Record(NamedTuple):
    kind: str
    fields: list[_Field]
    markup: str | None = None
    """None where only its fields could be read."""


def read_xml(text: str, root_start: int, sitemap: Sitemap) -> None:
    prolog = _PROLOG.match(text, 0, root_start)
    if prolog and prolog.end() < root_start:
        junk = shortened(re.sub(r"<\?xml[^>]*>", "", text[: min(root_start, 1000)]), 80)
        sitemap.faults.append(say.text_before_xml(junk) if junk else say.BLANK_BEFORE_XML)
    text = text[root_start:]
    root = _ROOT.match(text)
    assert root, "the text was cut there"
    sitemap.root, sitemap.is_for_news = root[2].lower(), _NEWS in text[: text.find(">")]
    known = len(sitemap.faults)
    try:
        _collect(_strict_records(text, sitemap), sitemap)
    except etree.XMLSyntaxError as error:
        sitemap.faults[known:] = [say.not_well_formed(error.msg)]
        sitemap.pages, sitemap.children = [], []
        text = _without_open_comments(text)
        sitemap.has_all_markup = sitemap.is_feed or not _EXTENSION_TAG.search(text)
        _collect(_repaired_records(text, sitemap), sitemap)
    if sitemap.root in ("urlset", "sitemapindex"):
        _add_loose(list(loose_urls(text, root[1])), sitemap)


def _without_open_comments(text: str) -> str:
    """A comment that is never closed would hide all entries after it."""
    before, end, rest = text.rpartition("-->")
    return before + end + rest.replace("<!--", " ")


def _add_loose(loose: list[str], sitemap: Sitemap) -> None:
    if not loose:
        return
    known = {entry.loc for entry in (*sitemap.pages, *sitemap.children)}
    added = [Entry(url) for url in dict.fromkeys(loose) if url not in known]
    if added:
        entries = sitemap.children if sitemap.root == "sitemapindex" else sitemap.pages
        entries += added
        sitemap.faults.append(say.urls_outside_loc(len(added), added[0].loc))


def _collect(records: Iterator[_Record], sitemap: Sitemap) -> None:
    odd: Counter[str] = Counter()
    for kind, fields, markup in records:
        links = [part for part in fields if part.name == "link"]
        if kind in ("url", "sitemap"):
            locs = [part.text for part in fields if part.name == "loc"]
        else:
            locs = [
                part.text.strip() or part.attributes.get("href", "")
                for part in links
                if part.attributes.get("rel", "alternate") == "alternate"
            ]
            permalinks = [part.text for part in fields if part.name == "guid" and part.text.strip().startswith("http")]
            locs = (locs or permalinks)[:1]
        written = [loc.strip() for loc in locs if loc.strip()]
        locs = [url for loc in written for url in mended(loc)]
        if len(locs) > 1:
            odd[say.SEVERAL_URLS] += 1
        elif not locs:
            odd["no <loc>" if kind in ("url", "sitemap") else "no URL"] += 1
        elif locs != written:
            odd[say.MARKUP_AROUND_URL] += 1
        alternates = tuple(
            (part.attributes["hreflang"], part.attributes["href"])
            for part in links
            if kind == "url" and {"hreflang", "href"} <= part.attributes.keys()
        )
        others: tuple[tuple[str, str], ...] = ()
        if kind in ("url", "sitemap"):
            others = tuple((part.name, part.text.strip()) for part in fields if part.name not in ("loc", "link"))
        entries = sitemap.children if kind == "sitemap" else sitemap.pages
        if markup is None:
            markup = "\n".join(simple_element(name, text) for name, text in others if name in SINGLE_FIELDS)
        entries.extend(Entry(loc, alternates, others, markup) for loc in locs)
    sitemap.faults += [say.odd_records(count, what) for what, count in odd.items()]


def _strict_records(text: str, sitemap: Sitemap) -> Iterator[_Record]:
    # The prolog was cut off, so no DTD can define entities or name other files.
    events = etree.iterparse(
        BytesIO(text.encode(errors="replace")), resolve_entities=False, huge_tree=True, remove_comments=True
    )
    strays = 0
    for _, element in events:
        parent = element.getparent()
        name = _local_name(element)
        if parent is None:
            namespace = etree.QName(element).namespace
            if name in ("urlset", "sitemapindex") and namespace != _NAMESPACE:
                sitemap.faults.append(say.wrong_namespace(namespace or "missing", _NAMESPACE))
        elif _local_name(parent) in _RECORDS:
            continue
        elif name in _RECORDS and _local_name(parent) != "image":
            fields = [_field(child) for child in element if _belongs(child, element)]
            yield _Record(name, fields, markup_of(element) if name == "url" and len(element) > 1 else "")
            element.clear()
            while element.getprevious() is not None:
                del parent[0]
        elif name == "loc" and _is_outside_any_record(element):
            strays += 1
            yield _Record(_kind_of_entries(sitemap), [_field(element)])
    if strays:
        sitemap.faults.append(say.stray_locs(strays))


def _kind_of_entries(sitemap: Sitemap) -> str:
    return "sitemap" if sitemap.root == "sitemapindex" else "url"


def _is_outside_any_record(loc: Element) -> bool:
    return {*_RECORDS, *_EXTENSIONS}.isdisjoint(map(_local_name, loc.iterancestors()))


def _local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def _belongs(child: Element, record: Element) -> bool:
    """An image:loc directly in an entry is no page."""
    is_own = child.prefix == record.prefix or child.prefix not in _EXTENSIONS
    return is_own or _local_name(child) not in ("loc", "link", "guid")


def _field(element: Element) -> _Field:
    return _Field(_local_name(element), element.text or "", dict(element.attrib))


def _repaired_records(text: str, sitemap: Sitemap) -> Iterator[_Record]:
    """libxml2's recovery silently drops `&name` from URLs, so broken XML is scanned tag by tag instead."""
    record: _Record | None = None
    attributes: dict[str, str] = {}
    name, pieces, position = "", [""], 0
    root_prefix: str | None = None
    closed = False
    for tag in _TAG.finditer(text):
        pieces.append(unescaped(text[position : tag.start()]) + (tag[1] or ""))
        position = tag.end()
        if tag[3] is None:
            continue
        prefix, _, local = tag[3].lower().rpartition(":")
        root_prefix = prefix if root_prefix is None else root_prefix
        if name:
            # Any tag ends the open field, so a missing </loc> costs nothing.
            record = record or _Record(_kind_of_entries(sitemap), [])
            record.fields.append(_Field(name, "".join(pieces), attributes))
        name, pieces = "", []
        is_own = prefix in (root_prefix, "")
        if local in ("urlset", "sitemapindex", "rss", "feed", "rdf"):
            closed = bool(tag[2])
        elif is_own and local in _RECORDS:
            if record and (record.fields or tag[2]):
                yield record
            record = None if tag[2] else _Record(local, [])
        elif not tag[2] and ((record and local in _READ_WHEN_BROKEN) or (local == "loc" and is_own)):
            name = local
            attributes = {key.lower(): unescaped("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[4])}
    content, tag_begins, _ = text[position:].partition("<")
    # A file that is cut inside a tag has all of the text before it. CDATA would be more of that text.
    if name and tag_begins and _CUT_TAG.fullmatch(text, position + len(content)):
        record = record or _Record(_kind_of_entries(sitemap), [])
        record.fields.append(_Field(name, "".join(pieces) + unescaped(content), attributes))
    if record and record.fields:
        yield record
    if not closed:
        sitemap.cut_short(say.NOT_CLOSED)
