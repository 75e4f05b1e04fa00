"""Time and memory of the comparison by meaning on a large site, apart from the model: its vectors are made up."""

import contextlib
import random
import resource
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dupcrawl.model.facts import Facts
from dupcrawl.model.options import parse_options
from dupcrawl.model.page import Page
from dupcrawl.model.relations import Relations
from dupcrawl.model.response import Outcome
from dupcrawl.model.scope import Scope
from dupcrawl.model.signals import Signals
from dupcrawl.model.work import InProcess, NoProgress
from dupcrawl.similarity.matching import Tools
from dupcrawl.similarity.meaning.agreement import Thresholds
from dupcrawl.similarity.meaning.comparison import compare_pages
from dupcrawl.similarity.meaning.embedding import embed_pages
from dupcrawl.similarity.meaning.vectors import Vectors
from dupcrawl.store.store import Store

_ONE_IN = 10
"""Every tenth page is in one family, all of whose pages are alike."""


class MadeUpTexts(contextlib.nullcontext[None]):
    def text(self, url: str) -> str:
        chance = random.Random(url)
        kind = "own" if int(url.rpartition("-")[2]) % _ONE_IN else "family"
        return " ".join(f"This is the {kind} sentence that has the number {chance.getrandbits(40)}." for _ in range(24))

    words = text


class MadeUpEncoder:
    identity, batch_size = "made up", 64

    def __init__(self) -> None:
        self._chance = np.random.default_rng(0)

    def encode(self, passages: Sequence[str]) -> Vectors:
        vectors = self._chance.standard_normal((len(passages), 384), np.float32)
        vectors[["family" in passage for passage in passages], 0] = 200
        return vectors


def measure(size: int = 100_000) -> str:
    options = parse_options({"url": "https://meaning.test"})
    urls = sorted(f"https://meaning.test/text-{number}" for number in range(size))
    pages = {url: Page(url, Signals(Outcome.PAGE), 200) for url in urls}
    scope = Scope(options, ["meaning.test"])
    facts = Facts(options=options, scope=scope, start_url=urls[0], pages=pages, relations=Relations(pages))
    tools = Tools(MadeUpTexts(), InProcess(), NoProgress())
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Store(Path(folder), create=True)) as store:
        started = time.perf_counter()
        embedded = embed_pages(urls, MadeUpEncoder(), store.embeddings.begin("made up", "made up"), tools)
        store.embeddings.trim("made up", embedded.keys())
        found = compare_pages(urls, embedded, facts, Thresholds(0.94, finds_rewrites=True), tools)
        seconds = time.perf_counter() - started
    sizes = {group.id: len(group.urls) for group in found.group_of.values()}
    return (
        f"{size:,} pages: {seconds:.0f} s, peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB; "
        f"{len(found.pairs):,} pairs, in groups of {sorted(sizes.values())}"
    )


if __name__ == "__main__":
    print(measure(*map(int, sys.argv[1:])))
