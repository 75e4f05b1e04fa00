"""Time and memory of the comparison by meaning on a large site, apart from the model: its vectors are made up."""

import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.made_up import stored_run
from dupcrawl.facts.duplicates import meaning
from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.page_table import NOWHERE
from dupcrawl.model.work import InProcess
from dupcrawl.similarity.meaning.vectors import Vectors

_ONE_IN = 10
"""Every tenth page is in one family, all of whose pages are alike."""


def _pages(size: int) -> Iterator[tuple[str, str, list[str]]]:
    chance = random.Random(0)
    for number in range(size):
        kind = "own" if number % _ONE_IN else "family"
        sentences = (f"This is the {kind} sentence that has the number {chance.getrandbits(40)}." for _ in range(24))
        yield f"/text-{number}", "A text", [" ".join(sentences)]


class MadeUpEncoder:
    identity, batch_size = "made up", 64

    def __init__(self) -> None:
        self._chance = np.random.default_rng(0)

    def encode(self, passages: Sequence[str]) -> Vectors:
        vectors = self._chance.standard_normal((len(passages), 384), np.float32)
        vectors[["family" in passage for passage in passages], 0] = 200
        return vectors


def measure(size: int = 100_000) -> str:
    with tempfile.TemporaryDirectory() as folder, closing(stored_run(Path(folder), _pages(size), meaning=True)) as run:
        run.workers.close()
        site = replace(run.stored_site(), tools=run.tools._replace(executor=InProcess()))
        # The sentences are alike word for word, and that is not what is measured here.
        site = site.knowing(Clusters(site.pages, [], np.full(size, NOWHERE)))
        started = time.perf_counter()
        with patch.object(meaning, "load_encoder", lambda _name: MadeUpEncoder()):
            found = site.get(meaning.Meaning)
        seconds = time.perf_counter() - started
    sizes = {group.id: len(group.pages) for group in found.group_of.values()}
    return (
        f"{size:,} pages: {seconds:.0f} s, peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB; "
        f"{len(found.pairs):,} pairs, in groups of {sorted(sizes.values())}"
    )


if __name__ == "__main__":
    print(measure(*map(int, sys.argv[1:])))
