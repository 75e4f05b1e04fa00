"""Scores the kinds that single pages are given, without their URLs or their sites.

The data is that of the main-text benchmark. Tune rules on the development half only: the ids with an even CRC-32.
"""

import json
import lzma
import re
import sys
import zlib
from collections import Counter
from pathlib import Path

from dupcrawl.extract.page import Recipe, read_page
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.response import Response

_TO_FIND = {"product": (PageKind.PRODUCT,), "collection": LISTS, "listing": LISTS}
_TEXTS = ("article", "forum")
_SCRIPTS = re.compile(r"<script\b.*?</script\s*>", re.IGNORECASE | re.DOTALL)


def kind_of(html: str) -> PageKind | None:
    headers = {"content-type": ["text/html; charset=utf-8"]}
    response = Response("https://example.com/page", 200, headers, html.encode(errors="replace"))
    signals = read_page(response, Recipe()).signals
    return signals.kind or signals.likely_kind


def score(pages: list[dict[str, str]], *, with_scripts: bool) -> str:
    counts = Counter[str]()
    for page in pages:
        kind = kind_of(page["html"] if with_scripts else _SCRIPTS.sub("", page["html"]))
        if page["type"] in _TO_FIND:
            counts.update(wanted=1, found=kind in _TO_FIND[page["type"]])
        elif page["type"] in _TEXTS:
            counts.update(texts=1, mistaken=kind not in (None, PageKind.ARTICLE))
    return (
        f"{counts['found']:d} of {counts['wanted']} products and lists known, "
        f"{counts['mistaken']:d} of {counts['texts']} articles and threads mistaken"
    )


def measure(path: Path) -> str:
    with lzma.open(path) as lines:
        pages = [json.loads(line) for line in lines]
    report = [""]
    for half, name in enumerate(("development half", "other half")):
        chosen = [page for page in pages if zlib.crc32(page["id"].encode()) % 2 == half]
        report.append(f"{name}: {score(chosen, with_scripts=True)}")
        report.append(f"{name}, without scripts and JSON-LD: {score(chosen, with_scripts=False)}")
    return "\n  ".join(report)


if __name__ == "__main__":
    print(measure(Path(sys.argv[1])))
