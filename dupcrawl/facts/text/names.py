"""What two pages' titles and headings say about how the pages are related."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dupcrawl import urls
from dupcrawl.model.dates import WRITTEN_DATE
from dupcrawl.model.page import Page
from dupcrawl.model.words import normalised_words
from dupcrawl.urls.editions import YEAR, year_and_rest

_COPY = (
    r"(?:copy|duplicate|cloned?|kopie|duplikat|copie|c[oó]pia|kopi[ao]?|másolat|kopya|копия|コピー|副本|复制|복사본)"
)
_COPY_MARKER = re.compile(
    rf"[(\[（]\s*{_COPY}(?:\s*\d+)?\s*[)\]）]"
    # In "Copy of birth certificate" and "Birth certificate copy", the lower case shows an ordinary word.
    rf"|\b{_COPY}(?:\s\d+)?\s(?:of|von|de|di|van|av)\s(?-i:(?![a-z]))"
    rf"|(?:(?<=[-–:])\s|\s(?-i:(?![a-z]))){_COPY}(?:\s\d+)?(?=\s*$|\s\W\s)",
    re.IGNORECASE,
)
_TITLE_PARTS = re.compile(r"\s[|–—·»•-]\s|\s::\s")
_COLOURS = (
    "black white grey gray red green blue navy yellow orange pink purple brown beige cream silver gold olive khaki "
    "teal dark light schwarz weiss grau rot grün blau gelb braun noir blanc gris rouge vert bleu jaune negro "
    "blanco rojo verde azul nero bianco rosso blu zwart wit rood groen blauw"
)
_SIZES = (
    "xxs xs s m l xl xxl xxxl small medium large extra mini regular long short klein mittel gross petit moyen grand"
)
_OPTION = re.compile(rf"{'|'.join(f'{_COLOURS} {_SIZES}'.split())}|\d+(?:[a-z]{{1,3}})?|ml|cl|cm|mm|kg|g|gb|tb|oz")
_MOST_ADDED_WORDS = 2


def has_same_names(page: Page, other: Page) -> bool:
    """Whether title and first heading are equal, apart from a marker such as "(Copy)"."""
    return plain_title(page) == plain_title(other) and has_same_heading(page, other, if_missing=True)


def has_same_heading(page: Page, other: Page, if_missing: bool = False) -> bool:
    ours, theirs = _plain(page.signals.heading), _plain(other.signals.heading)
    return ours == theirs if ours and theirs else if_missing


def shares_a_name(page: Page, other: Page) -> bool:
    """Whether the heading is the same, or one title holds the other, as "Setup (printable)" holds "Setup"."""
    ours, theirs = (set(plain_title(one).split()) for one in (page, other))
    return has_same_heading(page, other) or ours == theirs or bool(ours and theirs and (ours < theirs or theirs < ours))


def are_named_otherwise(page: Page, other: Page) -> bool:
    """Whether each has a name of its own, as "Print subscription" and "Digital subscription" do."""
    ours, theirs = (set(_plain(one.signals.heading).split()) for one in (page, other))
    return bool(ours - theirs and theirs - ours) and not shares_a_name(page, other)


def plain_title(page: Page) -> str:
    return _plain(page.signals.title)


def is_marked_as_copy(page: Page) -> bool:
    return any(_COPY_MARKER.search(label or "") for label in (page.signals.title, page.signals.heading))


def differ_by_an_option(page: Page, other: Page, are_products: bool) -> bool:
    """As "Shirt navy" and "Shirt white" do. Between products a number counts too, and so do a few added words."""
    ours, theirs = (set(name_of(one).split()) for one in (page, other))
    differing = {part for word in ours ^ theirs for part in word.split("-")}
    if not (ours & theirs and differing):
        return False
    if are_products and (ours < theirs or theirs < ours) and len(differing) <= _MOST_ADDED_WORDS:
        return True
    return all(_OPTION.fullmatch(word) and (are_products or (word.isalpha() and len(word) > 2)) for word in differing)


def names_without_options(page: Page) -> Iterator[str]:
    """For "Shirt navy small", these are "shirt navy" and "shirt"."""
    words = name_of(page).split()
    for _ in range(_MOST_ADDED_WORDS):
        if len(words) < 2 or not _OPTION.fullmatch(words.pop()):
            return
        yield " ".join(words)


def fill_one_pattern(page: Page, other: Page) -> bool:
    """As "Plumber in York" and "Plumber in Leeds" do: each has words of its own in a frame that both share."""
    ours, theirs = (set(name_of(one).split()) for one in (page, other))
    return bool(ours - theirs and theirs - ours) and len(ours & theirs) * 2 >= min(len(ours), len(theirs))


def differ_by_a_date(page: Page, other: Page) -> bool:
    """As "Open day 3 May 2027" and "Open day 7 June 2027" do."""
    (ours, our_dates), (theirs, their_dates) = (WRITTEN_DATE.subn("", name_of(one)) for one in (page, other))
    return bool(our_dates and their_dates) and ours == theirs and name_of(page) != name_of(other)


def year_of(page: Page) -> int | None:
    """The year that its URL or its name says it is for."""
    in_url = YEAR.search(urls.address_of(page.url)) and year_and_rest(page.url)[0]
    return in_url or max(map(int, YEAR.findall(name_of(page))), default=None)


def names_without_year(page: Page) -> set[str]:
    """Two editions of one page share at least one of these."""
    year, address = year_and_rest(page.url)
    name = " ".join(YEAR.sub("", name_of(page)).split())
    return {address} | ({name} if name and (year or YEAR.search(name_of(page))) else set())


def are_editions(page: Page, other: Page) -> bool:
    if year_of(page) == year_of(other) or urls.address_of(page.url) == urls.address_of(other.url):
        return False
    return not names_without_year(page).isdisjoint(names_without_year(other))


def name_of(page: Page) -> str:
    """A site may put its own name into the h1 of every page, and then the title has to tell."""
    heading, (title, *rest) = _plain(page.signals.heading), _TITLE_PARTS.split(page.signals.title or "")
    return heading if heading and not (rest and _plain(rest[-1]) == heading) else _plain(title)


@lru_cache(4096)
def _plain(label: str | None) -> str:
    return normalised_words(_COPY_MARKER.sub(" ", label or ""))
