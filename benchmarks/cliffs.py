"""The inputs whose cost would grow with their square: very long pages, and a family just under the threshold."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import closing

from benchmarks import generated
from benchmarks.made_up import stored_run
from benchmarks.running import dupcrawl, empty_folder, table
from benchmarks.sites import Sites
from dupcrawl.facts.duplicates.matches import Matches

_WORDS_IN_10_MB = 1_750_000


def measure(sites: Sites) -> str:
    lines = [""]
    for line in _each(sites):
        print(line, file=sys.stderr)
        lines.append(line)
    return "\n  ".join(lines)


def _each(sites: Sites) -> Iterator[str]:
    with empty_folder() as out:
        sitemap = sites.generated("long-pair", generated.family(2, 0.02, _WORDS_IN_10_MB))
        audit = dupcrawl("crawl audit", out, url=sitemap)
        (pair,), megabytes = table(out, "pairs"), float(table(out, "pages")[0]["size_kb"]) / 1024
        yield (
            f"two pages of {megabytes:.1f} MB, 0.96 alike: {audit.seconds:.1f} s, "
            f"of which analysis {audit.stat('dupcrawl/analysis_seconds'):.1f} s; similarity {pair['similarity']}"
        )
    for size in (10_000, 20_000, 40_000):
        pages = (
            (f"/{path}", "", re.findall(r"<p>(.*?)\.</p>", html)[:-1]) for path, html in generated.family(size, 0.06)
        )
        with empty_folder() as out, closing(stored_run(out, pages)) as run:
            site, started = run.stored_site(), time.perf_counter()
            matches = site.get(Matches)
            yield (
                f"{size:,} texts, all about 0.885 alike: matched in {time.perf_counter() - started:.1f} s; "
                f"{len(matches.near):,} matches, {len(list(matches.notes))} notes"
            )
