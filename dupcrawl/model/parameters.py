"""What a URL parameter does."""

from enum import StrEnum, auto


class Effect(StrEnum):
    """The values are public."""

    NONE = auto()
    REORDERS = auto()
    NARROWS = auto()
    PAGES = auto()
    SELECTS = auto()
    ACTS = auto()
    UNKNOWN = auto()
