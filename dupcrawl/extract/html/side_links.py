"""The teasers and recommended links that stand beside a page's main text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from dupcrawl.extract.html.links import BoxOfLinks
from dupcrawl.extract.html.main_text import MainText
from dupcrawl.extract.html.outline import SUBHEADINGS
from dupcrawl.extract.html.parsing import Element
from dupcrawl.extract.html.roles import ROLE_OF_TAG, Role, role_of_attributes
from dupcrawl.extract.html.rows import name_of_build, shape_of

_RECOMMENDS = re.compile(r"related|recommend|random|similar|popular|trending|(?:up|cross)[-_]?sell|recently[-_]?viewed")
_MENUS = (Role.NAVIGATION, Role.HEADER, Role.FOOTER, Role.FILTERS)
_WRAPPERS = ("div", "section", "aside", "ul", "ol")
_MOST_LINKS = 200
"""A column with more is a menu."""


def boxes_beside(main: MainText) -> Iterator[BoxOfLinks]:
    for side in _sides(main):
        links = list(islice(side.iter("a"), _MOST_LINKS + 1))
        if not 0 < len(links) <= _MOST_LINKS:
            continue
        named = (one for one in side.iter(*_WRAPPERS) if _recommends(one.get("class"), one.get("id")))
        teasers = {link for one in named if not _is_a_menu(one) for link in one.iter("a")}
        if next(side.iter("img", "p", *SUBHEADINGS), None) is not None:
            teasers.update(link for link in links if link.get("href") and _is_a_teaser(link))
        if teasers:
            # A card may link to its page three times: by its picture, its title and a button.
            hrefs = {link.get("href") for link in teasers}
            in_box = [link for link in links if link.get("href") in hrefs]
            yield BoxOfLinks(shape_of(name_of_build(side)), in_box, is_set_apart=True)


def _sides(main: MainText) -> Iterator[Element]:
    """The boxes that were dropped from the main content, and what stands around it."""
    dropped_until = 0
    for zone in main.outline.zones:
        is_a_box = zone.role in (Role.ASIDE, Role.BOX) and dropped_until <= zone.start < zone.end
        if is_a_box and main.reasons[zone.start] == zone.role:
            dropped_until = zone.end
            if any(main.outline.link_lengths[zone.start : zone.end]):
                yield zone.element
    # With the user's own selector, the main text may go on in these.
    if all(zone.role is not Role.CHOSEN for zone in main.outline.zones):
        for inner in (main.container, *main.container.iterancestors()):
            around = (*inner.itersiblings(preceding=True), *inner.itersiblings())
            yield from (one for one in around if len(one) and one.tag != "head" and not _is_a_menu(one))


@lru_cache(5000)
def _recommends(classes: str | None, name: str | None) -> bool:
    return _RECOMMENDS.search(f"{classes} {name}".lower()) is not None


def _is_a_menu(element: Element) -> bool:
    tag = str(element.tag)
    return (role_of_attributes(tag, element.items()) or ROLE_OF_TAG.get(tag)) in _MENUS


def _is_a_teaser(link: Element) -> bool:
    """It has a picture, a heading or an excerpt, which the entries of a section's menu have not."""
    parent, after = link.getparent(), link.getnext()
    is_a_card = (
        (parent is not None and parent.tag in SUBHEADINGS)
        or (after is not None and after.tag == "p")
        or (len(link) > 0 and next(link.iter("img", *SUBHEADINGS), None) is not None)
    )
    return is_a_card and next(link.iterancestors("nav", "header", "footer"), None) is None
