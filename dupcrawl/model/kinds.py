"""The kinds of page. What is safe to do with a page depends on its kind."""

from enum import StrEnum, auto


class PageKind(StrEnum):
    ARTICLE = auto()
    PRODUCT = auto()
    LIST = auto()
    """A category, a collection or an index, and its later pages."""
    ARCHIVE = auto()
    """A list by tag, date or author."""
    ATTACHMENT = auto()
    """A page that only frames a file."""
    FILE = auto()
    UTILITY = auto()
    """Login, basket, search, edit, random page and the like."""
    VERSION = auto()
    MOBILE = auto()
    EVENT = auto()
    MEDIA = auto()
    """A page that shows one picture or video, with a caption at most."""


class NonText(StrEnum):
    """What a page offers in place of text."""

    FORM = auto()
    MEDIA = auto()


LISTS = (PageKind.LIST, PageKind.ARCHIVE)
