"""Every long phase says how far it has got."""

import queue
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from dupcrawl.audit.opening import open_analysis
from dupcrawl.audit.publishing import draft_outputs
from dupcrawl.config.limits import Limits
from dupcrawl.explain.explanation import explain
from dupcrawl.model import work
from dupcrawl.report import progress
from dupcrawl.store.store import Store
from released import restore


class Stages(list):
    """Each as its name, its total and its steps."""

    def stage(self, name, total=None):
        self.append([name, total, 0])

    def advance(self, steps=1):
        self[-1][2] += steps

    def last(self, name):
        return next((total, steps) for its_name, total, steps in reversed(self) if its_name == name)


def with_ballast(file, megabytes):
    with closing(sqlite3.connect(file)) as connection, connection:
        rows = [(number,) for number in range(megabytes)]
        connection.executemany("INSERT INTO embeddings VALUES ('model', ?, zeroblob(1 << 20))", rows)
    return file.parent


def test_a_line_estimates_by_the_pace_since_the_first_step(monkeypatch):
    lines, clock = queue.Queue(), SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0.01)
    with closing(progress.ProgressLines(lines.put)) as shown:
        shown.stage("Crawling", 10_000)
        shown.advance(4000)
        clock.monotonic = lambda: 60
        shown.advance(1000)
        while "left" not in (line := lines.get(timeout=30)):
            pass
    assert line == "Crawling: 5,000 of 10,000, about 5 min left"


def test_a_call_that_cannot_tell_its_steps_is_watched_while_it_runs(monkeypatch):
    monkeypatch.setattr(work, "_SECONDS_BETWEEN_LOOKS", 0.01)
    steps, done = queue.Queue(), [3]
    with work.watched(SimpleNamespace(stage=lambda *_: None, advance=steps.put), "Checking", 10, lambda: done[0]):
        assert steps.get(timeout=30) == 3
        done[0] = 12
    assert sum(steps.queue) == 7


@pytest.mark.parametrize("read_only", [True, False])
def test_an_upgrade_shows_its_megabytes(tmp_path, read_only):
    stages = Stages()
    Store(with_ballast(restore(tmp_path / "audit", "format-1"), 8), stages, read_only=read_only).close()
    assert stages.last("Upgrading the store's megabytes") == (8, 8)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the check shows no figures.")
def test_the_check_of_a_store_shows_its_megabytes(tmp_path):
    stages = Stages()
    Store(with_ballast(restore(tmp_path / "audit", "format-2"), 8), stages).close()
    assert stages.last("Checking the store's megabytes") == (8, 8)


def test_no_stage_of_an_analysis_gets_the_steps_of_another(tmp_path):
    stages = Stages()
    folder = restore(tmp_path / "audit", "format-2").parent
    with closing(open_analysis({"out": str(folder)}, Limits(), stages)) as run:
        draft_outputs(run).discard()
    # The template is also learned from the probe for soft 404s, which is no page.
    assert [name for name, total, steps in stages if steps > (total or 0) + 1] == []
    early = ("Looking for soft 404s", "Looking for lists", "Looking for versions", "Telling the kinds of pages")
    for name in (
        *early,
        "Checking pages",
        "Checking clusters",
        "Pairing duplicates",
        "Comparing what duplicates are about",
        "Deciding about duplicates",
        "Writing the pages",
    ):
        total, steps = stages.last(name)
        assert steps == total > 0, name


def test_explain_shows_its_stages(tmp_path):
    stages = Stages()
    explain({"out": str(restore(tmp_path / "audit", "format-2").parent)}, ["/about"], stages)
    total, steps = stages.last("Opening the pages")
    assert steps == total > 0
