"""URLs and numbers as exports write them."""

import re

from dupcrawl import urls
from dupcrawl.extract.written_urls import is_address, unwrapped

_ANY_ORIGIN = "https://host.invalid"
_GROUPING = re.compile(r"[\s'’٬]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
_NUMBER = re.compile(r"([\d.,٫]*\d)([KM]?)", re.IGNORECASE)
_FACTORS = {"": 1, "k": 1000, "m": 10**6}
_LONGEST_NUMBER = 24
_NOTHING = ("", "-", "–", "—", "n/a")


def names_a_page(cell: str) -> bool:
    return cell.startswith("/") or is_address(unwrapped(cell))


def address_in(cell: str) -> str | None:
    if cell.startswith("/"):
        url = urls.normalise(_ANY_ORIGIN + cell)
        return url and url.removeprefix(_ANY_ORIGIN)
    return urls.normalise(urls.with_scheme(unwrapped(cell))) if names_a_page(cell) else None


def count_in(cell: str) -> float | None:
    """In any locale. An empty cell is 0."""
    text = _GROUPING.sub("", cell)
    if text.lower() in _NOTHING:
        return 0
    found = _NUMBER.fullmatch(text)
    if not found or len(text) > _LONGEST_NUMBER:
        return None
    digits = found[1]
    if _THOUSANDS.fullmatch(digits):
        *groups, decimals = *re.split(r"[.,]", digits), "0"
    else:
        *groups, decimals = re.split(r"[.,٫]", digits if re.search(r"[.,٫]", digits) else f"{digits}.0")
    return float(f"{''.join(groups)}.{decimals}") * _FACTORS[found[2].lower()]


def is_rate(cell: str) -> bool:
    count = count_in(cell)
    return "%" in cell or (count is not None and count <= 1)
