"""Texts with a known meaning, and an encoder that reads it. Run as a script, it is dupcrawl with that encoder."""

import importlib.util
import os
import random
import re
import time
from types import SimpleNamespace

import numpy as np
import pytest

from dupcrawl.audit.analysis import analyse
from dupcrawl.audit.opening import open_analysis
from dupcrawl.cli import main
from dupcrawl.config.limits import Limits
from dupcrawl.facts.duplicates import meaning
from dupcrawl.report.rows import page_rows

WORDINGS = {
    "plain": "We have always thought that {} and {} would be the right choice for everyone with {} at home.",
    "formal": "Customers who already own {} are advised to consider {} together with {} before anything else.",
    "casual": "Honestly, you should just grab some {} or {} because nothing beats having {} around the house.",
    "german": "Wir haben schon immer gedacht, dass {} und {} die richtige Wahl für jeden mit {} zu Hause sind.",
}


def needs(*modules):
    """In CI a missing extra is a failure."""
    missing = [module for module in modules if not importlib.util.find_spec(module)]
    reason = f'{", ".join(missing)} not installed: pip install ".[meaning]"'
    return pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=reason)


def saying(subject, wording="plain", sentences=12):
    """Markup. A subject is a theme and a number, as in tea3. The fake encoder sees nothing else."""
    theme = subject.rstrip("0123456789")
    return "".join(f"<p>{WORDINGS[wording].format(theme, subject, f'{subject}x{n}')}</p>" for n in range(sentences))


def direction(name):
    return np.random.default_rng(random.Random(name).getrandbits(32)).normal(size=64)


class FakeEncoder:
    batch_size = 4

    def __init__(self, identity="fake", after_batch=lambda: None):
        self.identity, self.after_batch, self.seen = identity, after_batch, []

    def encode(self, passages):
        self.seen += passages
        subjects = [re.findall(r"\b([a-z]+)(\d+)\b", passage) or [("none", "0")] for passage in passages]
        vectors = [sum(direction(theme) + 0.7 * direction(theme + n) for theme, n in found) for found in subjects]
        self.after_batch()
        return np.array(vectors, np.float32)


def analysed(folder, encoder, on_run=lambda run: None, **arguments):
    """The summary and the pages of `analyze` with this encoder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(meaning, "load_encoder", lambda name: encoder)
        run = open_analysis({"out": str(folder), "meaning": "true"} | arguments, Limits())
        try:
            on_run(run)
            result = analyse(run).result
            return SimpleNamespace(summary=result.summary, pages=list(page_rows(result)))
        finally:
            run.close()


if __name__ == "__main__":

    def announce_and_wait():
        print("embedded", flush=True)
        time.sleep(float(os.environ.get("SECONDS_A_BATCH", "0")))

    meaning.load_encoder = lambda name: FakeEncoder(after_batch=announce_and_wait)
    main()
