"""Scores main-text extraction against gold text, and times it against parsing alone.

The data is JSON lines, xz-compressed, with `html` and `gold` for each page.
"""

import json
import lzma
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from parsel import Selector

from dupcrawl.extract import html
from dupcrawl.extract.main_text import find_main_text


def extract(body: bytes) -> str:
    return "\n".join(find_main_text(html.parse(body, "text/html; charset=utf-8")).kept())


def score(found: str, gold: str) -> tuple[float, float, float]:
    """Precision, recall and F1 over multisets of lower-cased words."""
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (found, gold))
    if not ours and not theirs:
        return 1, 1, 1
    shared = (ours & theirs).total()
    return shared / max(1, ours.total()), shared / max(1, theirs.total()), 2 * shared / (ours.total() + theirs.total())


def milliseconds(function: Callable[[bytes], object], body: bytes) -> float:
    started = time.perf_counter()
    function(body)
    return (time.perf_counter() - started) * 1000


def one_round(bodies: list[bytes]) -> tuple[float, ...]:
    """Parsing and extracting take turns, so that a change in the machine's speed falls on both."""
    functions = (lambda body: Selector(body=body, type="html"), extract)
    times = [[milliseconds(function, body) for function in functions] for body in bodies]
    return tuple(map(statistics.mean, zip(*times, strict=True)))


def measure(path: Path) -> str:
    with lzma.open(path) as lines:
        pages = [json.loads(line) for line in lines]
    bodies = [page["html"].encode(errors="replace") for page in pages]
    scores = [score(extract(body), page["gold"]) for body, page in zip(bodies, pages, strict=True)]
    precision, recall, f1 = map(statistics.mean, zip(*scores, strict=True))
    rounds = [one_round(bodies) for _ in range(3)]
    parsing, extracting = map(statistics.median, zip(*rounds, strict=True))
    return (
        f"{len(pages)} pages: F1 {f1:.3f}, recall {recall:.3f}, precision {precision:.3f}; "
        f"{extracting:.2f} ms a page, {extracting / parsing:.2f}x parsing alone ({parsing:.2f} ms)"
    )


if __name__ == "__main__":
    print(measure(Path(sys.argv[1])))
