"""What is wrong with the sitemaps themselves."""

from enum import StrEnum
from typing import NamedTuple


class Fault(StrEnum):
    INVALID_URL = "invalid_url"
    UNREADABLE = "unreadable"
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"


class ListingFault(NamedTuple):
    code: str
    url: str
    related_url: str | None
    detail: str
