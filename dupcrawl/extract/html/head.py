"""What a document declares about itself in its title, link, meta and base elements, and in its heading."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree

from dupcrawl.extract.html.expiry import earliest, expiry
from dupcrawl.extract.html.headers import JUDGED_AGENTS, Link, Refresh, read_refresh, says_noindex
from dupcrawl.extract.html.parsing import Element
from dupcrawl.messages import declarations as say

_BELONGS_IN_HEAD = frozenset({"title", "meta", "link", "script", "style", "base", "noscript", "template"})
_WANTED_LINKS = frozenset({"canonical", "alternate", "amphtml", "prev", "previous", "next"})
_LONGEST_TITLE = 1000
_SHOWN_PARTS = etree.XPath(".//text()[not(ancestor::script or ancestor::style or ancestor::svg)] | .//br")


@dataclass
class Head:
    title: str | None = None
    description: str | None = None
    language: str | None = None
    base: str | None = None
    links: list[Link] = field(default_factory=list)
    stray_canonicals: list[str] = field(default_factory=list)
    """The evidence for each canonical that stands outside the head."""
    stray_href: str | None = None
    is_amp: bool = False
    noindex: str | None = None
    expires: str | None = None
    refreshes: list[Refresh] = field(default_factory=list)
    heading: str = ""


def read_head(root: Element) -> Head:
    head = Head(
        language=(root.get("lang") or "").strip().lower() or None, is_amp=not {"amp", "⚡"}.isdisjoint(root.attrib)
    )
    inside, ended_by = _head_elements(root)
    for element in root.iter("title", "base", "meta", "link"):
        if element.tag == "link":
            rel = element.get("rel", "").lower().split()
            if _WANTED_LINKS.isdisjoint(rel) or _is_within(element, "template", "svg"):
                continue
            if element in inside or not inside.isdisjoint(element.iterancestors("noscript")):
                head.links.append(Link(element.get("href", ""), rel, dict(element.attrib), "a link tag"))
            elif "canonical" in rel:
                head.stray_href = head.stray_href or element.get("href", "").strip()
                head.stray_canonicals.append(say.stray(element.get("href", ""), ended_by))
        elif element.tag == "meta":
            _read_meta(element, head)
        elif element.tag == "base":
            head.base = head.base or element.get("href")
        elif head.title is None and not _is_within(element, "template", "svg"):
            head.title = _as_shown(element.text or "")
    head.title = head.title or None
    heading = next((one for one in root.iter("h1") if not _is_within(one, "template", "noscript")), None)
    if heading is not None:
        head.heading = _as_shown("".join(part if isinstance(part, str) else " " for part in _SHOWN_PARTS(heading)))
    return head


def _as_shown(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_TITLE]


def _read_meta(element: Element, head: Head) -> None:
    name, content = element.get("name", "").strip().lower(), element.get("content", "")
    if name in JUDGED_AGENTS and not _is_within(element, "template"):
        head.expires = earliest(head.expires, expiry(content))
        if says_noindex(content):
            head.noindex = f"a {name} meta tag"
    elif name == "description" and not _is_within(element, "template"):
        head.description = head.description or _as_shown(content) or None
    elif element.get("http-equiv", "").strip().lower() == "refresh":
        refresh = read_refresh(content)
        if refresh and not _is_within(element, "template", "noscript"):
            head.refreshes.append(refresh)


def _is_within(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def _head_elements(root: Element) -> tuple[set[Element], str]:
    """The elements that a browser puts in the head, and where anything else stands.

    libxml2 leaves unknown elements in the head, so its tree alone does not tell.
    """
    inside: set[Element] = set()
    for element in _top_level(root):
        if element.tag not in _BELONGS_IN_HEAD:
            if element.tag != "body":
                return inside, say.after_element(str(element.tag))
            return inside, say.in_body_after(_opener(element))
        inside.add(element)
    return inside, say.IN_THE_BODY


def _opener(body: Element) -> str:
    if (body.text or "").strip() or len(body) == 0:
        return "text"
    return f"<{body[0].tag!s}>"


def _top_level(parent: Element) -> Iterator[Element]:
    for element in parent:
        if element.tag in ("html", "head"):
            yield from _top_level(element)
        else:
            yield element
