"""A page's identity: what it is about, apart from the words that it shares with its duplicates."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple


class Aspect(StrEnum):
    """From the most telling to the least."""

    PRODUCT = auto()
    """An article number, price, size or colour, in structured data or in the order form."""
    EVENT = auto()
    PLACE = auto()
    """A postal address or a telephone number."""
    PLAYER = auto()
    """A video, a recording or an embedded frame."""
    PICTURE = auto()
    DATE = auto()
    """One in the main text that is not the day of publication."""
    MAIN_TEXT = auto()
    SIDE_TEXT = auto()
    ITEMS = auto()
    """The teasers of other pages in the main content."""
    LINK = auto()
    """To a file or another site, from the main content."""
    FORM = auto()
    DATA = auto()
    """Any other structured data."""


class Trait(NamedTuple):
    aspect: Aspect
    name: str
    """Such as `sku`. Only traits with one name can contradict each other."""
    value: str


class Identity(NamedTuple):
    traits: frozenset[Trait] = frozenset()
    ids: frozenset[str] = frozenset()
    """Two pages that share one of these say themselves that they show one item."""
    is_gated: bool = False
    """Whether a login form or a paywall stands in for its content."""
    is_mostly_links: bool = False
    as_written: Mapping[str, str] = {}
    """For the normalised words of each text trait, the block as the page shows it."""


class Differences(NamedTuple):
    """Between the identities of a page and another."""

    ours: tuple[Trait, ...] = ()
    """What only the page has, the most telling first."""
    theirs: tuple[Trait, ...] = ()
    is_one_item: bool = False
    is_gated: bool = False
    is_mostly_links: bool = False

    def contradiction(self, *aspects: Aspect) -> tuple[Trait, Trait] | None:
        """A trait in which both pages have a value of their own, such as two article numbers."""
        theirs = {(trait.aspect, trait.name): trait for trait in reversed(self.theirs)}
        pairs = ((trait, theirs.get((trait.aspect, trait.name))) for trait in self.ours if trait.aspect in aspects)
        return next(((trait, other) for trait, other in pairs if other), None)
