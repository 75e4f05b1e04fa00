"""Recognises the URL of a day, a month or a year in a calendar."""

import re
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from dupcrawl import urls

_YEAR = r"([12]\d{3})"
_IN_A_PATH = re.compile(rf"(?<=[/_-]){_YEAR}[/-](\d\d?)(?:[/-](\d\d?))?(?=(?:/|\.html?)?$)")
_IN_A_VALUE = re.compile(rf"{_YEAR}(?:-|%2F|/)(\d\d?)(?:(?:-|%2F|/)(\d\d?)(?:T.*)?)?")
_RUN_TOGETHER = re.compile(rf"{_YEAR}(\d\d)(\d\d)?")
_HOLDS_A_DATE = re.compile(r".*(?:date|month|day|week|cal).*|ym|m|d", re.IGNORECASE)
_PART = re.compile(r"(?:\w+[_-])?(?:(y|yr|year|jahr)|(m|mo|mon|month|monat)|(d|dy|day))", re.IGNORECASE)


class Unit(StrEnum):
    YEAR = auto()
    MONTH = auto()
    DAY = auto()


class Period(NamedTuple):
    root: str
    """What the days and the months of one calendar have in common."""
    pattern: str
    """The URL with a placeholder for the date."""
    unit: Unit
    start: date


def period_of(url: str) -> Period | None:
    address, mark, query = url.partition("?")
    if found := _IN_A_PATH.search(address, address.index("/", 8)):
        root = address[: found.start()]
        return _period(root, root, address[found.end() :] + mark + query, *found.groups())
    if not query:
        return None
    parts: list[str | None] = [None] * len(Unit)
    names = set()
    for name, value in urls.parameters(url):
        if whole := _whole_date(name, value):
            parts = list(whole.groups())
            names.add(name)
        elif place := _place_in_a_date(name, value):
            parts[place - 1] = value
            names.add(name)
    if not parts[0]:
        return None
    rest = urls.without_parameters(url, names.__contains__)
    return _period(address, f"{rest}{'&' if '?' in rest else '?'}{','.join(sorted(names))}=", "", *parts)


def names_a_date(name: str, value: str) -> bool:
    """Whether the parameter is a date or a part of one."""
    return bool(_whole_date(name, value) or _place_in_a_date(name, value))


def _whole_date(name: str, value: str) -> re.Match[str] | None:
    return _IN_A_VALUE.fullmatch(value) or (_RUN_TOGETHER.fullmatch(value) if _HOLDS_A_DATE.fullmatch(name) else None)


def _place_in_a_date(name: str, value: str) -> int | None:
    found = _PART.fullmatch(name) if value.isascii() and value.isdigit() and len(value) <= 4 else None
    return found.lastindex if found else None


def _period(root: str, before: str, after: str, *parts: str | None) -> Period | None:
    year, month, day = parts
    unit = Unit.DAY if day else Unit.MONTH if month else Unit.YEAR
    try:
        start = date(int(year or 0), int(month or 1), int(day or 1))
    except ValueError:
        return None
    return Period(root, f"{before}{{{unit}}}{after}", unit, start)
