"""React sends the slow parts of a page at its end, hidden, and a script moves each to its placeholder."""

import re

from lxml import etree

from dupcrawl.extract.html.characters import settable
from dupcrawl.messages import reading as say

PENDING = b"<!--$?-->"
"""Opens what is shown while a part is awaited. `<!--/$-->` closes it."""

_PARTS = etree.XPath("//div[@hidden and starts-with(@id, 'S:')]")
_NOT_FOUND = r"NEXT_NOT_FOUND|NEXT_HTTP_ERROR_FALLBACK;404"
_MENTIONS_NOT_FOUND = re.compile(_NOT_FOUND.encode())
_FAILED_PART = re.compile(rf'\$RX\("[^"]*B:\w+", ?"({_NOT_FOUND})"')
_FAILED_PAGE = re.compile(rf'\w:E\{{\\"digest\\":\\"({_NOT_FOUND})\\"')


def move_streamed_parts(root: etree._Element, templates: list[etree._Element]) -> None:
    """Does what that script does, so that the text stands inside the main element where it belongs."""
    placeholders = {}
    for template in templates:
        name = template.get("id", "")
        if name.startswith(("B:", "P:")):
            placeholders[name] = template
    if not placeholders:
        return
    for part in _PARTS(root):
        number = part.get("id").removeprefix("S:")
        placeholder = placeholders.get(f"B:{number}", placeholders.get(f"P:{number}"))
        if placeholder is not None and part not in placeholder.iterancestors():
            _remove_fallback(placeholder)
            # A span, because the part may be a few words in the middle of a sentence.
            placeholder.tag, placeholder.text = "span", settable(part.text or "")
            placeholder.extend(list(part))
            part.text = None


def streamed_not_found(body: bytes, root: etree._Element) -> str | None:
    """The evidence that Next.js found no such page after it had sent the status, if so."""
    if _MENTIONS_NOT_FOUND.search(body) is None:
        return None
    # The data for scripts may quote an article about these errors, so it counts only on the error document.
    in_script = _FAILED_PAGE if root.get("id") == "__next_error__" else _FAILED_PART
    for element in root.iter("template", "script"):
        if element.tag == "template":
            found = re.fullmatch(f"({_NOT_FOUND})", element.get("data-dgst", ""))
        else:
            found = in_script.search(element.text or "")
        if found:
            return say.streams_not_found(found[1])
    return None


def _remove_fallback(placeholder: etree._Element) -> None:
    opening, parent = placeholder.getprevious(), placeholder.getparent()
    if parent is None or opening is None or _mark(opening) != "$?":
        return
    fallback: list[etree._Element] = []
    depth = 1
    for sibling in placeholder.itersiblings():
        mark = _mark(sibling)
        if mark in ("$", "$?", "$!"):
            depth += 1
        elif mark == "/$":
            depth -= 1
        if depth == 0:
            placeholder.tail = None
            for element in fallback:
                parent.remove(element)
            return
        fallback.append(sibling)


def _mark(node: etree._Element) -> str | None:
    return node.text if isinstance(node, etree._Comment) else None
