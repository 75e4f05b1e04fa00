"""Rendered pages a second and memory on a client-rendered site, and what render=auto costs on a plain one.

Both sites are made here and served on loopback.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests/support"))
from sites import PROJECT, Answer, Site, markup, prose

_SHELL = '<!doctype html><title>Shell</title><script type="module" src="/app.js"></script><div id="app"></div>'
_APP = "app.innerHTML = `<main>${await (await fetch(`/api${location.pathname}`)).text()}</main>`;"
_PARTS = 4


@contextlib.contextmanager
def served() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Site(Path(folder))) as site:
        yield site


def memory_of(process: psutil.Process) -> int:
    """The proportional set size of the whole tree, which counts memory that processes share only once."""
    total = 0
    for one in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += one.memory_full_info().pss
    return total


def rendering(pages: int, extra: list[str]) -> str:
    with served() as site:
        site.serve_file("/app.js", _APP, "text/javascript")
        for number in range(pages):
            site.serve(f"/page-{number}", Answer(_SHELL))
            site.serve_file(f"/api/page-{number}", markup(prose(number, 600)))
        peaks = [0] * _PARTS
        started = time.perf_counter()
        with psutil.Popen(site.command(*extra, render="auto"), cwd=PROJECT, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                done = sum(path.startswith("/api/") for path, _ in site.requests)
                part = min(_PARTS - 1, done * _PARTS // pages)
                peaks[part] = max(peaks[part], memory_of(process))
                time.sleep(2)
        seconds = time.perf_counter() - started
        summary = json.loads((site.out / "summary.json").read_text())
    assert (summary["pages"], summary["codes"]) == (pages, {}), summary
    return (
        f"{pages:,} rendered pages: {seconds:.0f} s, {pages / seconds:.1f} pages a second; peak memory of all "
        f"processes in each quarter of the run: {', '.join(f'{peak / 2**20:.0f}' for peak in peaks)} MB"
    )


def timed(command: list[str]) -> tuple[float, float]:
    """Seconds on the clock and of CPU time."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime


def cost_of_auto(pages: int, rounds: int) -> str:
    """The two crawls run side by side with one worker each, so that whatever else the machine does slows both."""
    times: dict[str, list[tuple[float, float]]] = {"never": [], "auto": []}
    with served() as site, ThreadPoolExecutor(2) as threads:
        for number in range(pages):
            site.add(f"/page-{number}", prose(number, 600), f"/page-{number}")
        for turn in range(rounds):
            commands = [
                site.command("-s", "DUPCRAWL_WORKERS=1", render=render, out=site.folder / f"{render}-{turn}")
                for render in times
            ]
            for render, seconds in zip(times, threads.map(timed, commands), strict=True):
                times[render].append(seconds)
    never, auto = ([statistics.median(column) for column in zip(*runs, strict=True)] for runs in times.values())
    return (
        f"{pages:,} plain pages, median of {rounds}: render=never {never[0]:.2f} s, render=auto {auto[0]:.2f} s "
        f"({auto[0] / never[0] - 1:+.1%}); "
        f"CPU time {never[1]:.2f} s and {auto[1]:.2f} s ({auto[1] / never[1] - 1:+.1%})"
    )


def measure(rendered_pages: int = 1000, plain_pages: int = 1000, rounds: int = 9, chromium: str | None = None) -> str:
    lines = []
    if rendered_pages:
        settings = []
        if chromium:
            settings = ["-s", f"DUPCRAWL_CHROMIUM={chromium}"]
        lines.append(rendering(rendered_pages, settings))
    if plain_pages:
        lines.append(cost_of_auto(plain_pages, rounds))
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    for name in ("--rendered-pages", "--plain-pages", "--rounds"):
        parser.add_argument(name, type=int)
    parser.add_argument("--chromium", help="the browser's program")
    print(measure(**vars(parser.parse_args())))
