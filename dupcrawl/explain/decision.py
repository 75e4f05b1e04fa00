"""What the last analysis decided about a page. That depends on the whole site and the plan's proof, so it is read."""

import csv
from collections.abc import Collection
from pathlib import Path

from dupcrawl.report.cells import without_guard

_SHOWN = {
    "keeper": "keeper",
    "relation": "relation",
    "action": "action",
    "target": "action_target",
    "why": "action_reason",
}


def stored_decisions(folder: Path, addresses: Collection[str]) -> dict[str, dict[str, str | None]]:
    """By URL, for those that have a decision. Without a readable pages.csv there are none."""
    try:
        with (folder / "pages.csv").open(encoding="utf-8-sig", errors="replace", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row.get("url") in addresses and row.get("action")]
    except (OSError, csv.Error):
        return {}
    return {row["url"]: {name: without_guard(row.get(column) or "") for name, column in _SHOWN.items()} for row in rows}
