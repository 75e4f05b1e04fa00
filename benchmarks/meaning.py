"""Scores the comparison by meaning on labelled pairs, through the command line.

Without an argument, on the short texts in meaning_texts/. Each table there is a family: an `original`, its `rewording`
(of some `strength`), and texts that say something else. A `sibling` has a related subject, a `rival` is another thing
of the same kind, and a `template` keeps the original's sentence frames. Set no rule on held_out.toml.
A `touched_up` text is the original with about a third of its words changed, and a `variant` is the original with as few
changes but about another product or town.

With --light, on those, in one site with the other texts. A file that is named after it adds pairs of your own, as JSON
lines: the texts `a` and `b`, a `label` of 1 for a rewording or 0 for siblings, a `kind`, and the `half`.

With a folder, on that, and with times. It holds JSON lines: pages.jsonl (`id`, `text`), pairs.jsonl (`a`,
`b`, `label`, `kind`, `labelled_by`) and multilingual.jsonl (`id`, `text`, and the `group` of a text's translations).
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

_ORIGIN = "https://meaning.test"
_SHORT_TEXTS = Path(__file__).with_name("meaning_texts")
_ROLES = ("original", "rewording", "sibling", "rival", "template")


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def build_site(folder: Path, pages: list[dict[str, Any]]) -> None:
    """No page declares its language, so translations have to be told by their text."""
    folder.mkdir(exist_ok=True)
    for number, page in enumerate(pages):
        html = f'<!doctype html><meta charset="utf-8"><title>Page</title><main><p>{escape(page["text"])}</p></main>'
        (folder / f"text{number}.html").write_text(html, "utf-8")
    entries = "".join(f"<url><loc>{_ORIGIN}/text{number}.html</loc></url>" for number in range(len(pages)))
    (folder / "sitemap.xml").write_text(
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'
    )


def seconds_to_audit(folder: Path) -> tuple[float, float]:
    """By the clock, and of CPU time, which a busy machine distorts less."""
    arguments = {"fetch_from": folder / "site", "out": folder / "audit", "meaning": "true", "fail_on": "never"}
    command = [sys.executable, "-m", "dupcrawl", f"{_ORIGIN}/sitemap.xml"]
    command += [f"-a{name}={value}" for name, value in arguments.items()]
    started, used = time.perf_counter(), os.times().children_user
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started, os.times().children_user - used


def reported_pairs(folder: Path, pages: list[dict[str, Any]]) -> set[frozenset[str]]:
    id_of = {f"{_ORIGIN}/text{number}.html": page["id"] for number, page in enumerate(pages)}
    with (folder / "audit" / "pairs.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["match"] == "same_meaning"]
    return {frozenset((id_of[row["url"]], id_of[row["other_url"]])) for row in rows}


def kind_of_pair(pair: dict[str, Any]) -> str:
    if pair["label"]:
        return f"rewordings, {pair['labelled_by']}-labelled"
    return f"negatives, {pair['kind']}"


def measure(data: Path) -> str:
    multilingual = read_lines(data / "multilingual.jsonl")
    pages = read_lines(data / "pages.jsonl") + multilingual
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build_site(folder / "site", pages)
        first, first_cpu = seconds_to_audit(folder)
        repeat, repeat_cpu = seconds_to_audit(folder)
        reported = reported_pairs(folder, pages)
    labels = {frozenset((pair["a"], pair["b"])): pair for pair in read_lines(data / "pairs.jsonl")}
    kind_of = {key: kind_of_pair(pair) for key, pair in labels.items()}
    kinds = Counter(kind_of.values())
    found = Counter(kind_of[key] for key in reported & kind_of.keys())
    group_of = {page["id"]: page["group"] for page in multilingual}
    translations = {pair for pair in reported if pair <= group_of.keys() and len(set(map(group_of.get, pair))) == 1}
    words = sum(len(page["text"].split()) for page in pages)
    return "\n".join(
        [
            *(f"{kind}: {found[kind]} of {count} reported" for kind, count in sorted(kinds.items())),
            f"translations: {len(translations)} reported",
            f"unlabelled pairs: {sorted(map(sorted, reported - labels.keys() - translations))}",
            f"{len(pages)} pages of {words / len(pages):.0f} words: first audit {first:.1f} s, repeat {repeat:.1f} s; "
            f"embedding {len(pages) / (first - repeat):.1f} pages a second, "
            f"{len(pages) / (first_cpu - repeat_cpu):.1f} a CPU second",
        ]
    )


def families_of(half: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((_SHORT_TEXTS / f"{half}.toml").read_text("utf-8"))


def pairs_among(families: dict[str, dict[str, str]], roles: Sequence[str]) -> set[frozenset[str]]:
    pages = [
        {"id": f"{name}/{role}", "text": family[role]}
        for name, family in families.items()
        for role in roles
        if role in family
    ]
    with tempfile.TemporaryDirectory() as name:
        build_site(Path(name) / "site", pages)
        seconds_to_audit(Path(name))
        return reported_pairs(Path(name), pages)


def measure_half(half: str) -> str:
    families = {name: family for name, family in families_of(half).items() if "rewording" in family}
    true_pairs = {name: frozenset((f"{name}/original", f"{name}/rewording")) for name in families}
    reported = pairs_among(families, _ROLES)
    # With no rewording beside it, a page's nearest is one that says something else.
    false_alone = pairs_among(families, [role for role in _ROLES if role != "rewording"])
    names_of = defaultdict(list)
    for name, family in families.items():
        for kind in ("all", family["strength"]):
            names_of[kind].append(name)
        if all(100 <= len(family[role].split()) <= 190 for role in ("original", "rewording")):
            names_of["100 to 190 words"].append(name)
    return "\n".join(
        [
            *(
                f"{half}, {kind}: {sum(true_pairs[name] in reported for name in names)} of {len(names)} reported"
                for kind, names in sorted(names_of.items())
            ),
            f"{half}, missed: {[name for name, pair in true_pairs.items() if pair not in reported]}",
            f"{half}, false pairs: {sorted(map(sorted, reported.difference(true_pairs.values())))}",
            f"{half}, false pairs without the rewordings: {sorted(map(sorted, false_alone))}",
        ]
    )


def measure_short() -> str:
    return "\n".join(map(measure_half, ("tuning", "held_out")))


def measure_light(half: str, own_pairs: Sequence[dict[str, Any]]) -> str:
    families = families_of(half)
    kind_of = dict.fromkeys(families, "model-written")
    for number, pair in enumerate(own_pairs):
        if pair["half"] == half:
            families[f"pair{number}"] = {"original": pair["a"], "touched_up" if pair["label"] else "variant": pair["b"]}
            kind_of[f"pair{number}"] = pair["kind"]
    reported = pairs_among(families, ("original", "touched_up", "variant", "sibling", "rival", "template"))
    labelled = {
        frozenset((f"{name}/original", f"{name}/{role}")): f"{role}, {kind_of[name]}"
        for name, family in families.items()
        for role in ("touched_up", "variant", "template")
        if role in family
    }
    found = Counter(labelled[pair] for pair in reported & labelled.keys())
    lines = [f"{kind}: {found[kind]} of {count} reported" for kind, count in sorted(Counter(labelled.values()).items())]
    lines.append(f"other pairs: {sorted(map(sorted, reported - labelled.keys()))}")
    return "\n".join(f"{half}, {line}" for line in lines)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--light"]:
        own_pairs = [pair for path in sys.argv[2:] for pair in read_lines(Path(path))]
        print("\n".join(measure_light(half, own_pairs) for half in ("tuning", "held_out")))
    elif sys.argv[1:]:
        print(measure(Path(sys.argv[1])))
    else:
        print(measure_short())
