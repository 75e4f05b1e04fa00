"""A declarative shadow root is a template that the browser shows in place of its parent's children."""

from collections import defaultdict

from lxml import etree

from dupcrawl.extract.html.characters import settable


def show_shadow_roots(root: etree._Element, templates: list[etree._Element]) -> None:
    shadows = [template for template in templates if _is_shadow_root(template)]
    if not shadows:
        return
    slots: defaultdict[etree._Element | None, dict[str, etree._Element]] = defaultdict(dict)
    for slot in root.iter("slot"):
        slots[next(slot.iterancestors("template"), None)].setdefault(slot.get("name", ""), slot)
    for shadow in shadows:
        shadow.tag = "span"
        if (host := shadow.getparent()) is not None:
            _fill_slots(host, shadow, slots[shadow])


def _is_shadow_root(template: etree._Element) -> bool:
    return template.get("shadowrootmode", template.get("shadowroot", "")).lower() in ("open", "closed")


def _fill_slots(host: etree._Element, shadow: etree._Element, slots: dict[str, etree._Element]) -> None:
    """A child without a slot stays where it is, because a script may yet show it."""
    if not slots:
        return
    assigned = defaultdict(list)
    for child in _children_and_texts(host):
        if child is not shadow:
            assigned[child.get("slot", "")].append(child)
    for name in assigned.keys() & slots.keys():
        # What the slot held is only a fallback.
        slots[name].text = None
        slots[name][:] = assigned[name]


def _children_and_texts(host: etree._Element) -> list[etree._Element]:
    """Wraps each text in a span, since lxml would move it along with the child before it."""
    if host.text and not host.text.isspace():
        host.insert(0, _span(host.text))
        host.text = None
    for child in list(host):
        if child.tail and not child.tail.isspace():
            text, child.tail = child.tail, None
            child.addnext(_span(text))
    return list(host)


def _span(text: str) -> etree._Element:
    span = etree.Element("span")
    span.text = settable(text)
    return span
