"""One pattern for a set of URLs, in which `*` stands for any text."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Postfix, Prefix

from dupcrawl import urls

_UP_TO_A_SEPARATOR = re.compile(r".*[/?&=_-]", re.DOTALL)
_FROM_A_SEPARATOR = re.compile(r"[/?&._-].*", re.DOTALL)


def glob_of(addresses: Sequence[str], parameters: Sequence[str] = ()) -> str | None:
    """None when they share no more than their site. `parameters` are those that the pattern should name if it can."""
    if len(addresses) == 1:
        return addresses[0]
    first = addresses[0]
    start = _matching(_UP_TO_A_SEPARATOR.match(first[: min(Prefix.similarity(first, url) for url in addresses)]))
    if start.count("/") < 3:
        start = ""
    for name in parameters:
        if all(f"{name}=" in url[len(start) :] for url in addresses):
            return f"{start}*{name}=*"
    if parameters and all("?" in url[len(start) :] for url in addresses):
        return f"{start}*?*"
    rests = [url[len(start) :] for url in addresses]
    shared_end = min(Postfix.similarity(rests[0], rest) for rest in rests)
    end = _matching(_FROM_A_SEPARATOR.search(first[len(first) - shared_end :]))
    if len(end) > 1 and not re.fullmatch(r"\.\w+", end):
        return f"{start}*{end}"
    folder = _shared_folder(rests) if start else None
    if folder:
        return f"{start}*/{folder}/*"
    return f"{start}*{end}" if start and start != f"{urls.origin_of(start)}/" else None


def _matching(found: re.Match[str] | None) -> str:
    return found[0] if found else ""


def _shared_folder(paths: Sequence[str]) -> str | None:
    folders = Counter(folder for path in paths for folder in set(path.partition("?")[0].split("/")[1:-1]))
    return min((folder for folder, count in folders.items() if folder and count == len(paths)), default=None)
