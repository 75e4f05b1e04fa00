"""React sends the slow parts of a page at its end, hidden, and a script moves each to its placeholder."""

from lxml import etree

_PARTS = etree.XPath("//div[@hidden and starts-with(@id, 'S:')]")


def move_streamed_parts(root: etree._Element) -> None:
    """Does what that script does, so that the text stands inside the main element where it belongs."""
    placeholders = {name: one for one in root.iter("template") if (name := one.get("id", ""))[:2] in ("B:", "P:")}
    for part in _PARTS(root) if placeholders else ():
        number = part.get("id").removeprefix("S:")
        placeholder = placeholders.get(f"B:{number}", placeholders.get(f"P:{number}"))
        if placeholder is not None and part not in placeholder.iterancestors():
            # A span, because the part may be a few words in the middle of a sentence.
            placeholder.tag, placeholder.text = "span", part.text
            placeholder.extend(list(part))
            part.text = None
