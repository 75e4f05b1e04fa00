"""What a sitemap's entry holds besides its URL, as markup that can stand in another sitemap."""

from xml.sax.saxutils import escape, quoteattr

from dupcrawl.extract.html.parsing import Element
from dupcrawl.model.listing import SITEMAP_NAMESPACES

_PREFIXES = {namespace: f"{prefix}:" if prefix else "" for prefix, namespace in SITEMAP_NAMESPACES.items()}
_LINE_BREAKS = {"\n": "&#10;", "\r": "&#13;"}
_DEEPEST = 20


def markup_of(entry: Element) -> str:
    """An element a line. hreflang links are left out, as they are stored resolved."""
    own = _split(entry.tag)[0]
    parts = (part for part in entry if isinstance(part.tag, str) and "hreflang" not in part.attrib)
    return "\n".join(_element(part, own, 0) for part in parts if _split(part.tag) != (own, "loc"))


def simple_element(name: str, text: str) -> str:
    return f"<{name}>{escape(text.strip(), _LINE_BREAKS)}</{name}>"


def _split(tag: object) -> tuple[str, str]:
    namespace, _, name = str(tag).rpartition("}")
    return namespace[1:], name


def _element(element: Element, own: str, depth: int) -> str:
    namespace, name = _split(element.tag)
    attributes = {key: value for key, value in element.attrib.items() if "{" not in str(key)}
    if namespace in _PREFIXES:
        name = _PREFIXES[namespace] + name
    elif namespace != own:
        name, attributes = f"other:{name}", {"xmlns:other": namespace or own, **attributes}
    written = "".join(f" {key!s}={quoteattr(str(value))}" for key, value in attributes.items())
    parts = (part for part in element if isinstance(part.tag, str) and depth < _DEEPEST)
    inner = "".join(_element(part, own, depth + 1) for part in parts)
    return f"<{name}{written}>{escape((element.text or '').strip(), _LINE_BREAKS)}{inner}</{name}>"
