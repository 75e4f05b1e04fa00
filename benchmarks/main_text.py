"""Scores main-text extraction against gold text, and times it against parsing alone.

The data is JSON lines, xz-compressed, with `id`, `type`, `html` and `gold` for each page.
Tune rules on the development half only: the pages whose id has an even CRC-32.
"""

import json
import lzma
import re
import statistics
import sys
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from parsel import Selector

from dupcrawl.extract.html import parsing
from dupcrawl.extract.html.main_text import find_main_text


def extract(body: bytes) -> str:
    return "\n".join(find_main_text(parsing.parse(body, "text/html; charset=utf-8")).kept())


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


def by_type(pages: list[dict[str, str]], f1s: list[float]) -> str:
    halves: defaultdict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for page, f1 in zip(pages, f1s, strict=True):
        for group in (page["type"], "all"):
            halves[group][zlib.crc32(page["id"].encode()) % 2].append(f1)
    lines = ["F1 (pages) on the development half, and on the other"]
    for group, both in sorted(halves.items()):
        lines.append(f"{group:14}" + ", ".join(f"{statistics.mean(half):.3f} ({len(half)})" for half in both if half))
    return "\n".join(lines)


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
        f"{extracting:.2f} ms a page, {extracting / parsing:.2f}x parsing alone ({parsing:.2f} ms)\n"
        + by_type(pages, [f1 for _, _, f1 in scores])
    )


if __name__ == "__main__":
    print(measure(Path(sys.argv[1])))
