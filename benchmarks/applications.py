"""Audits real applications, and scores the plans and causes against the answers in applications.toml.

The folder holds a script for each: `NAME.sh install DIR` builds the site, and `NAME.sh serve DIR PORT` serves it.
"""

import contextlib
import re
import socket
import subprocess
import sys
import time
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, build_opener

from benchmarks.running import dupcrawl, empty_folder, table

_MOVES = ("redirect", "canonical")
_START_SECONDS = 120
_COLUMNS = ("moves", "wrong moves", "wrong suggestions", "planted", "planted right", "causes", "causes worth a ticket")


class Verdict(NamedTuple):
    """What an audit does or suggests for one page."""

    action: str
    target: str
    is_asked: bool
    codes: Sequence[str]


def measure(scripts: Path, cache: Path) -> str:
    answers = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    lines, total = ["", f"application, follow_links: {', '.join(_COLUMNS)}"], Counter[str]()
    for name, known in answers.items():
        with _serving(scripts / f"{name}.sh", cache / name) as origin:
            for follow_links in (False, True):
                with empty_folder() as out:
                    dupcrawl("crawl audit", out, feed=False, url=origin, follow_links=follow_links)
                    counts = score(out, origin, known)
                total += counts
                lines.append(f"{name}, {follow_links}: {', '.join(str(counts[column]) for column in _COLUMNS)}")
    return "\n  ".join([*lines, f"all: {', '.join(str(total[column]) for column in _COLUMNS)}"])


def score(out: Path, origin: str, known: Mapping[str, Any]) -> Counter[str]:
    """What falls short goes to standard error."""
    verdicts, counts = _verdicts(out, origin), Counter[str]()
    cases = [*known.get("planted", ()), *known.get("stock", ())]
    for path, verdict in verdicts.items():
        if verdict.action in _MOVES:
            counts["moves"] += not verdict.is_asked
            if not any(_is_right(case, path, verdict) for case in cases):
                counts["wrong suggestions" if verdict.is_asked else "wrong moves"] += 1
                print(f"wrong: {path} {verdict}", file=sys.stderr)
    for case in known.get("planted", ()):
        reached = {path: verdict for path, verdict in verdicts.items() if re.fullmatch(case["pages"], path)}
        if reached or not case.get("is_unlisted"):
            is_reported = "code" not in case or any(case["code"] in verdict.codes for verdict in reached.values())
            is_right = reached and is_reported and all(_is_right(case, *one) for one in reached.items())
            counts.update({"planted": 1, "planted right": bool(is_right)})
            if not is_right:
                print(f"missed: {case['pages']} {reached}", file=sys.stderr)
    for cause in table(out, "causes"):
        counts.update({"causes": 1, "causes worth a ticket": cause["kind"] in known["worth_a_ticket"]})
        if cause["kind"] not in known["worth_a_ticket"]:
            print(f"no ticket: {cause['cause']}, such as {cause['example_url']}", file=sys.stderr)
    return counts


def _is_right(case: Mapping[str, Any], path: str, verdict: Verdict) -> bool:
    found = re.fullmatch(case["pages"], path)
    if found is None or verdict.action not in case["right"]:
        return False
    return verdict.action not in _MOVES or verdict.target == found.expand(case["to"])


def _verdicts(out: Path, origin: str) -> dict[str, Verdict]:
    """By path. The moves are read from the plan's files, as those are what gets deployed."""
    planned = {row["from"]: ("redirect", row["to"], False) for row in table(out, "redirects")}
    planned |= {row["url"]: ("canonical", row["canonical"], False) for row in table(out, "plan/canonicals")}
    planned |= {row["url"]: (row["suggestion"], row["related_url"], True) for row in table(out, "plan/review")}
    verdicts = {}
    for row in table(out, "pages"):
        action, target, is_asked = planned.get(row["url"], (row["action"] or "none", "", False))
        codes = row["issues"].split(",")
        verdicts[row["url"].removeprefix(origin)] = Verdict(action, target.removeprefix(origin), is_asked, codes)
    return verdicts


@contextlib.contextmanager
def _serving(script: Path, folder: Path) -> Iterator[str]:
    subprocess.run(["bash", script, "install", folder], check=True, stdout=subprocess.DEVNULL)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["bash", str(script), "serve", str(folder), str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for(origin := f"http://127.0.0.1:{port}")
            yield origin
        finally:
            server.terminate()


def _wait_for(origin: str) -> None:
    for _ in range(_START_SECONDS):
        with contextlib.suppress(OSError), build_opener(ProxyHandler({})).open(origin, timeout=_START_SECONDS):
            return
        time.sleep(1)
    raise RuntimeError(f"{origin} did not start.")
