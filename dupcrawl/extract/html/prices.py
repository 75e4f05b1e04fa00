"""Recognises an amount of money."""

import re
from collections.abc import Sequence

_CODES = "USD|EUR|GBP|CHF|AUD|CAD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|AED|SAR|INR|JPY|Rs|Rp|RM|kr"
_SIGNS = "$€£¥￥₹₽₩₺₪₫₴₱฿₦"
_SIGNS_AFTER, _UNITS = "円元원", "zł|Kč|Ft|lei|TL|руб|грн|лв|kr"
_MAY_NAME_A_CURRENCY = re.compile("|".join((*_SIGNS.replace("$", ""), r"\$", *_SIGNS_AFTER, _CODES, _UNITS)))
_AFTER = re.compile(rf"(?:[.,]-)?\s?(?:[{_SIGNS}{_SIGNS_AFTER}]|(?:{_UNITS})\b|\b(?:{_CODES})\b)")
_BEFORE = re.compile(rf"(?:[{_SIGNS}]|\b(?:{_CODES})\b\.?)\s?\Z")
_NUMBER = re.compile(r"\d+")
_LONGEST_CURRENCY = 5
_LONGEST_PRICE = 60
"""In characters."""


def has_a_price(text: str) -> bool:
    """Most text has few numbers, so the search starts at those."""
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        if _AFTER.match(text, end) or _BEFORE.search(text, max(0, start - _LONGEST_CURRENCY), start):
            return True
    return False


def prices_among(blocks: Sequence[str]) -> list[int]:
    """The places of the blocks that are little more than an amount of money."""
    short = {place: block for place, block in enumerate(blocks) if len(block) <= _LONGEST_PRICE}
    # One search rules out most pages.
    if not _MAY_NAME_A_CURRENCY.search("\n".join(short.values())):
        return []
    return [place for place, block in short.items() if has_a_price(block)]
