"""What the scripts of a comparison's report read. assets/migration_data.js is the other end."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from dupcrawl.migration.comparison import Comparison
from dupcrawl.migration.launch import Relaunch
from dupcrawl.migration.sides import Side, is_served
from dupcrawl.model.moves import (
    COLUMNS,
    CONFIRMED,
    REDIRECT_COLUMNS,
    REVIEW,
    SURE,
    Edit,
    Fate,
    PlannedMove,
    fingerprint_of,
)
from dupcrawl.model.page import Page
from dupcrawl.report.cells import without_guard
from dupcrawl.report.columns import UrlNumbers, repetitive

MOST_ROWS = 150_000
"""The new site's pages have the same limit."""
MOST_CHARACTERS = 6_000_000
CHARACTERS_OF_A_TEXT = 12_000
_CHARACTERS_OF_A_TITLE = 200
_REPETITIVE = ("outcome", "confidence", "redirect", "note", "was", "doubt", "redirect_status", "is_decided", "is_taken")


def held_rows(comparison: Comparison) -> list[PlannedMove]:
    """Past the limit, those that need a person come first. They keep their order, the most clicks first."""
    rows = comparison.rows
    if len(rows) <= MOST_ROWS:
        return rows
    places = sorted(range(len(rows)), key=lambda place: _urgency(rows[place]))
    return [rows[place] for place in sorted(places[:MOST_ROWS])]


def moves_part(comparison: Comparison, rows: list[PlannedMove]) -> dict[str, Any]:
    launch, numbers = comparison.launch, UrlNumbers(())
    titles = {page.url: _title(page) for page in launch.old.site.pages}
    sources = (launch.on_the_new_site(row.old_url) for row in rows)
    table = {
        **{name: repetitive(getattr(row, name) for row in rows) for name in _REPETITIVE},
        **{name: [getattr(row, name) for row in rows] for name in ("score", "clicks", "runners_up", "fingerprint")},
        **{
            name: numbers.column(getattr(row, name) for row in rows)
            for name in ("old_url", "new_url", "deployed_to", "waits_for")
        },
        "source": numbers.column(sources),
        "runner_scores": [row.runner_scores or None for row in rows],
        "title": [titles.get(row.old_url) for row in rows],
    }
    targets = _targets(launch)
    named = (url for row in rows for url in (*_candidates(row), launch.on_the_new_site(row.old_url)) if url in targets)
    held = list(dict.fromkeys([*named, *islice(targets, MOST_ROWS)]))
    pages = {"url": numbers.column(held), "title": [targets[url] for url in held]}
    return {
        "rows": table,
        "targets": pages,
        "has_all_targets": len(held) == len(targets),
        "urls": list(numbers),
        "columns": COLUMNS,
        "redirect_columns": REDIRECT_COLUMNS,
        "in_force": list(_in_force(comparison)),
    }


def texts_part(launch: Relaunch, rows: Iterable[PlannedMove]) -> dict[str, Any]:
    """First the texts of the questions, and then those of the lost pages, as far as there is room."""
    asked = (row for row in rows if not row.waits_for and (row.confidence == REVIEW or row.outcome == Fate.GONE))
    old: dict[str, str | None] = {}
    new: dict[str, str | None] = {}
    room = MOST_CHARACTERS
    with launch.old.site.store.texts, launch.new.site.store.texts:
        for row in sorted(asked, key=lambda row: row.confidence != REVIEW):
            if room <= 0:
                break
            old[row.old_url] = _text(launch.old, launch.old.site.pages.find(row.old_url))
            room -= len(row.old_url) + len(old[row.old_url] or "")
            for url in _candidates(row):
                if url not in new:
                    new[url] = _text(launch.new, launch.page_at(url))
                    room -= len(url) + len(new[url] or "")
    return {"old": list(old.items()), "new": list(new.items()), "longest": CHARACTERS_OF_A_TEXT}


def _urgency(row: PlannedMove) -> tuple[bool, bool]:
    return not row.is_faulty, row.confidence != REVIEW


def _candidates(row: PlannedMove) -> list[str]:
    return [*([row.new_url] if row.new_url else []), *(row.runners_up or "").split()]


def _title(page: Page) -> str | None:
    return (page.signals.title or "")[:_CHARACTERS_OF_A_TITLE] or None if page.is_real else None


def _text(side: Side, page: Page | None) -> str | None:
    """One character past the limit shows that it was cut."""
    if not (page and page.is_real and page.content_hash):
        return None
    return side.site.store.texts.text(page.id)[: CHARACTERS_OF_A_TEXT + 1]


def _targets(launch: Relaunch) -> dict[str, str | None]:
    """The URLs that an override may lead to, with their titles."""
    found = {launch.public(page.url): _title(page) for page in launch.new.site.pages if is_served(page)}
    return found | {url: None for url in sorted(launch.named - found.keys()) if launch.may_hold(url)}


def _in_force(comparison: Comparison) -> Iterator[dict[str, str | None]]:
    """Rows that say to the next comparison what the overrides said to this one, also where they changed nothing."""
    decided = {row.old_url for row in comparison.rows if row.is_decided}
    for url, (target, edit, _, reason) in sorted(comparison.overrides.items()):
        is_decided = edit is Edit.DECIDED or url in decided
        if is_decided or edit is not Edit.NONE:
            yield {
                "old_url": url,
                "new_url": target,
                "confidence": CONFIRMED if is_decided else REVIEW,
                "note": reason and without_guard(reason),
                "fingerprint": fingerprint_of(url, target, SURE) if edit is Edit.HELD_BACK else None,
            }
