"""What a page with few words offers in their place."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from dupcrawl.extract.html.parsing import Element
from dupcrawl.model.kinds import NonText

_BESIDE_THE_CONTENT = re.compile(
    r"(?:^|[\s_-])(?:header|footer|nav|menu|aside|widget|comments?|respond|related|newsletter|search|share|social"
    r"|modal|dialog|consent|cookie|logo|icon|avatar|noscript|template)(?:$|[\s_-])",
    re.IGNORECASE,
)
_TYPED_INTO = ("text", "email", "tel", "number", "date", "file")
_MEDIA = ("img", "video", "audio", "iframe", "embed", "object")
_SOURCES = ("data-src", "data-lazy-src", "src", "data")
"""A picture that loads late has a placeholder in `src`."""
_FIELDS_OF_A_FORM = 2
_MOST_LOOKED_AT = 50
_LARGEST_ICON = 100


def non_text_of(container: Element) -> NonText | None:
    """`container` holds the main content."""
    fields = [one for one in _own(container, "input") if one.get("type", "text").lower() in _TYPED_INTO]
    if len(fields) >= _FIELDS_OF_A_FORM or any(True for _ in _own(container, "textarea")):
        return NonText.FORM
    if any(not _is_small(one) for one in _own(container, *_MEDIA, "canvas")):
        return NonText.MEDIA
    return None


def only_picture(container: Element) -> str | None:
    """The address of the one picture or player that is all that the main content offers."""
    media = [one for one in _own(container, *_MEDIA) if not _is_small(one)]
    if len(media) != 1 or non_text_of(container) is not NonText.MEDIA:
        return None
    sources = (one.get(name) for one in (media[0], *media[0].iter("source")) for name in _SOURCES)
    return next(filter(None, sources), None)


def _own(container: Element, *tags: str) -> Iterator[Element]:
    for element in islice(container.iter(*tags), _MOST_LOOKED_AT):
        around = takewhile(lambda one: one is not container and one.tag != "body", element.iterancestors())
        names = (f"{one.tag!s} {one.get('class', '')} {one.get('id', '')}" for one in (element, *around))
        if not any(map(_BESIDE_THE_CONTENT.search, names)):
            yield element


def _is_small(element: Element) -> bool:
    width = element.get("width", "")[:6]
    return width.isdecimal() and int(width) <= _LARGEST_ICON
