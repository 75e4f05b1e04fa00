"""Compares the repeated words of two real sites with brute force, and times what passages add to an audit."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.running import dupcrawl, empty_folder
from benchmarks.sites import Sites
from dupcrawl.audit.opening import open_analysis
from dupcrawl.config.limits import Limits
from dupcrawl.facts.duplicates.groups import Groups
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.site_wide import as_judged
from dupcrawl.facts.text.own_text import Containers, LittleOwnText
from dupcrawl.facts.text.passage_table import PassageTable
from dupcrawl.facts.text.passages import Passages
from dupcrawl.report.columns import UrlNumbers
from dupcrawl.report.quoted_parts import marked_texts
from dupcrawl.report.repeats import pages_to_mark, repeats_of_site
from dupcrawl.report.shown import Shown
from dupcrawl.similarity.passages.corpus import PASSAGE_WORDS

_Word = tuple[int, int]
"""The number of a text, and a place in it."""


def measure(sites: Sites) -> str:
    lines = [""]
    for package in ("sqlite3-doc", "postgresql-doc-15", "debian-handbook"):
        with empty_folder() as out:
            seconds = dupcrawl("crawl audit", out, url=sites.real(package)).seconds
            lines.append(f"{package}: {_compare(out, seconds)}")
    return "\n  ".join(lines)


def _compare(out: Path, audit_seconds: float) -> str:
    with closing(open_analysis({"out": str(out)}, Limits())) as run:
        site = as_judged(run.stored_site())
        site.get(Groups)
        started = time.perf_counter()
        for fact in (Passages, Containers, LittleOwnText, PassageTable):
            site.get(fact)
        repeats_of_site(site, UrlNumbers(()))
        marked_texts(site.tools.texts, pages_to_mark(site, Shown.whole(site)))
        seconds = time.perf_counter() - started
        found, truth = set(_found(site)), set(_brute_force(site))
    return (
        f"{len(found & truth):,} of {len(truth):,} repeated words, {len(found - truth):,} false; "
        f"{seconds:.1f} s of an audit of {audit_seconds:.1f} s, which adds {seconds / (audit_seconds - seconds):.0%}"
    )


def _found(site: Site) -> Iterator[_Word]:
    stretches = site.get(Passages).stretches
    ends = stretches.ends(np.arange(len(stretches.text)))
    for text, start, end in zip(stretches.text.tolist(), stretches.start.tolist(), ends.tolist(), strict=True):
        yield from ((text, place) for place in range(start, end))


def _brute_force(site: Site) -> Iterator[_Word]:
    """The runs themselves are the keys. Which pages count as one is taken from the audit."""
    corpus, places = site.get(Passages).stretches.corpus, defaultdict(list)
    with site.tools.texts as texts:
        for text, page in enumerate(corpus.pages.tolist()):
            words = texts.words(page).split()
            for start in range(len(words) - PASSAGE_WORDS + 1):
                places[" ".join(words[start : start + PASSAGE_WORDS])].append((text, start))
    for uses in places.values():
        if len(uses) > 1 and len({corpus.group[text] for text, _ in uses}) > 1:
            yield from ((text, start + step) for text, start in uses for step in range(PASSAGE_WORDS))
