"""Tables as columns, with each repeated value stored once. assets/data.js turns them back into rows."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

Column = Sequence[Any] | dict[str, Sequence[Any]]


class UrlNumbers(dict[str, int]):
    """A number for every URL. The pages come first, so a page's number is also its row."""

    def __init__(self, pages: Iterable[str]) -> None:
        super().__init__((url, number) for number, url in enumerate(pages))

    def __missing__(self, url: str) -> int:
        self[url] = number = len(self)
        return number

    def column(self, urls: Iterable[str | None]) -> Column:
        return {"urls": [None if url is None else self[url] for url in urls]}


def repetitive(values: Iterable[Hashable]) -> Column:
    places: dict[Hashable, int] = {}
    picks = [places.setdefault(value, len(places)) for value in values]
    return {"values": list(places), "picks": picks}
