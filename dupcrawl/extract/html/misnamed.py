"""Checks the role that a class or an id suggested against the text. Lengths are in characters."""

import re
from collections.abc import Iterable, Sequence

from dupcrawl.extract.html.outline import Outline, Zone
from dupcrawl.extract.html.roles import BOX_WORDS, DETAILS_IN_A_MODAL, Role, box_names

NOTICE = 250
"""A footer, a menu or a noscript element with less than this is not the page, even when there is nothing else."""

GUESSED = (
    *(Role.CONSENT, Role.NAVIGATION, Role.ASIDE, Role.HEADER, Role.FOOTER),
    *(Role.COMMENTS, Role.BOX, Role.FILTERS, Role.CONTROL),
)
_ABOUT_CONSENT = re.compile(r"cookie|consent|privacy|datenschutz|tracking|gdpr|куки|クッキー", re.IGNORECASE)
_LONGEST_HEADING = 100
_FEW_LINKS = 0.2
_SENTENCE = 80
_MOSTLY_SENTENCES = 0.75
_LONGEST_CHOICE = 60
_LEAST_TILES = 3
_TIMES_THE_REST = 3
_BOX_OF_PROSE = re.compile(r"author|byline|signature|modal|popup|newsletter")
_AFTER_THE_WORD = re.compile(rf"(?:^|-)(?:{BOX_WORDS})-([a-z]{{4,}})")
_PART_OF_A_PAGE = re.compile(
    rf"(?:{BOX_WORDS}|area|article|avatar|banner|block|body|bottom|button|caption|card|carousel|col(?:umn)?|component"
    r"|container|content|count|description|detail|dialog|footer|form|grid|group|header|heading|holder|icon|image|info"
    r"|inner|item|label|layout|left|link|list|main|media|meta|module|name|outer|overlay|page|panel|post|product"
    r"|profile|right|section|share|signup|slider?|slot|summary|text|this|title|tool|unit|widget|wrap(?:per)?)s?"
)


def is_misnamed(outline: Outline, zone: Zone) -> bool:
    if zone.role not in GUESSED or not zone.is_guess:
        return False
    # Manuals name a section after its heading: <section id="cookies"><h2>Cookies</h2>.
    name, opening = zone.element.get("id", ""), outline.blocks[zone.start][:_LONGEST_HEADING]
    if name and name == "-".join(re.findall(r"\w+", opening.lower())) and outline.link_share(zone) < 0.5:
        return zone.role is not Role.COMMENTS or zone.element.find(".//form") is None
    if zone.role is Role.CONSENT:
        has_content = next(zone.element.iter("main", "article", "h1"), None) is not None
        return has_content or not _ABOUT_CONSENT.search(" ".join(outline.blocks[zone.start : zone.end]))
    if zone.role is Role.NAVIGATION:
        # A restaurant's menu has no links.
        return (outline.link_share(zone) < _FEW_LINKS and not _is_a_bar(outline, zone)) or _shows_tiles(zone)
    if zone.role is Role.FILTERS:
        return not _offers_choices(outline, zone)
    if zone.role is Role.CONTROL:
        return outline.length(zone) > NOTICE
    return zone.role in (Role.BOX, Role.COMMENTS) and _is_own_text(outline, zone)


def holding_the_prose(outline: Outline, dropped: Sequence[Zone], kept: Iterable[int]) -> list[Zone]:
    """Those that were dropped for a name, if the page would lose nearly all of its prose with them."""
    long = [zone for zone in dropped if outline.length(zone) > NOTICE]
    if not long:
        return []
    places = list(kept)
    left = sum(len(outline.blocks[place]) - outline.link_lengths[place] for place in places)
    if sum(map(outline.length, long)) <= _TIMES_THE_REST * left:
        return []
    named = [
        zone
        for zone in long
        if zone.role in GUESSED
        and zone.role is not Role.CONSENT
        and zone.is_guess
        and _prose(outline, range(zone.start, zone.end)) > max(NOTICE, outline.length(zone) / 2)
    ]
    if _prose(outline, places):
        named = [zone for zone in named if zone.role is not Role.COMMENTS]
    return named if sum(map(outline.length, named)) > _TIMES_THE_REST * left else []


def _prose(outline: Outline, places: Iterable[int]) -> int:
    lengths = ((len(outline.blocks[place]), outline.link_lengths[place]) for place in places)
    return sum(length for length, linked in lengths if length >= _SENTENCE and linked < _FEW_LINKS * length)


def _is_own_text(outline: Outline, zone: Zone) -> bool:
    """A box leads away or asks for something. One that is kept in error repeats, so the template takes it."""
    names = box_names(zone.element.get("class", ""), zone.element.get("id", ""))
    if all(map(DETAILS_IN_A_MODAL.search, names)):
        return True
    if outline.link_share(zone) >= _FEW_LINKS or next(zone.element.iter("form", "article"), None) is not None:
        return False
    if sum(outline.link_lengths[i] * 2 > len(outline.blocks[i]) for i in range(zone.start, zone.end)) > 1:
        return False
    in_sentences = sum(len(block) for block in outline.blocks[zone.start : zone.end] if len(block) >= _SENTENCE)
    is_prose = in_sentences > max(NOTICE, _MOSTLY_SENTENCES * outline.length(zone))
    if zone.role is Role.BOX and not any(map(_BOX_OF_PROSE.search, names)):
        return is_prose or all(map(_has_a_subject, names))
    return is_prose and all(map(_has_a_subject, names))


def _has_a_subject(name: str) -> bool:
    """As "social-security" and "share-price" have, and "blog-social-links" has not."""
    after = _AFTER_THE_WORD.search(name)
    return after is not None and _PART_OF_A_PAGE.fullmatch(after[1]) is None


def _is_a_bar(outline: Outline, zone: Zone) -> bool:
    """Entries are counted and not letters, because "Prev" and "Next" are longer in other languages."""
    links = sum(outline.link_lengths[i] * 2 > len(outline.blocks[i]) for i in range(zone.start, zone.end))
    return links * 2 >= zone.end - zone.start and outline.length(zone) <= NOTICE


def _shows_tiles(zone: Zone) -> bool:
    """Pictures that lead to its subcategories may be all that a category's page has."""
    if next(zone.element.iterancestors("main"), None) is None:
        return False
    links = list(zone.element.iter("a"))
    return len(links) >= _LEAST_TILES and all(link.find(".//img") is not None for link in links)


def _offers_choices(outline: Outline, zone: Zone) -> bool:
    """As opposed to a water filter, or to the list that was filtered."""
    element = zone.element
    if next(element.iter("h1", "article", "table"), None) is not None:
        return False
    if outline.length(zone) > _LONGEST_CHOICE * (zone.end - zone.start):
        return False
    return next(element.iter("input", "select"), None) is not None and element.find(".//a//img") is None
