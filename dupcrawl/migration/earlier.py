"""What the last comparison in `out` was told and wrote, so that a later command loses none of it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from dupcrawl.config.inputs import load_file
from dupcrawl.extract.tabular.redirects import read_redirects
from dupcrawl.messages import migration as say
from dupcrawl.migration.launch import Relaunch, moved_origin
from dupcrawl.model.errors import AuditError
from dupcrawl.model.moves import REVIEW, Edit, Override, PlannedMove

MEMORY = ".dupcrawl-comparison.json"


@dataclass
class Earlier:
    written: dict[str, str] = field(default_factory=dict)
    """The rows of redirects.csv."""
    redirects: dict[str, str] = field(default_factory=dict)
    """The same, with their targets on today's `launch_url`."""
    decisions: dict[str, str | None] = field(default_factory=dict)
    """The `new_url` of each row that a person decided."""
    held_back: dict[str, str | None] = field(default_factory=dict)
    """The same for the sure rows that a person put under review."""
    clicks: dict[str, int] = field(default_factory=dict)
    arguments: dict[str, list[str]] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)
    under_review: frozenset[str] = frozenset()
    """These URLs are in redirects.csv only with the redirect that the site had before."""

    @property
    def overrides(self) -> dict[str, Override]:
        kinds = ((self.decisions, Edit.DECIDED), (self.held_back, Edit.HELD_BACK))
        return {
            url: Override(target, edit, say.EARLIER_OVERRIDES, self.reasons.get(url))
            for targets, edit in kinds
            for url, target in targets.items()
        }

    @classmethod
    def in_folder(cls, out: Path, launch: Relaunch) -> Self:
        """Empty if the folder holds another site's comparison."""
        try:
            memory = dict(json.loads((out / MEMORY).read_bytes()))
        except (OSError, ValueError, TypeError):
            memory = {}
        written = _redirects_in(out / "redirects.csv", launch.old.origin)
        is_of_this_site = any(url in launch.old.site.scope for url in written)
        if not is_of_this_site and memory.get("old_origin") != launch.old.origin:
            return cls()
        origin = memory.get("new_origin", launch.new.origin)
        redirects = {url: moved_origin(target, origin, launch.origin) for url, target in written.items()}
        decisions, held_back = (
            {url: target and moved_origin(target, origin, launch.origin) for url, target in memory.get(key, {}).items()}
            for key in ("decisions", "held_back")
        )
        clicks, arguments, reasons = (memory.get(key, {}) for key in ("clicks", "arguments", "reasons"))
        under_review = frozenset(memory.get("under_review", ()))
        return cls(written, redirects, decisions, held_back, clicks, arguments, reasons, under_review)


def memory_of(
    launch: Relaunch, rows: list[PlannedMove], arguments: dict[str, list[str]], overrides: dict[str, Override]
) -> str:
    memory = {
        "old_origin": launch.old.origin,
        "new_origin": launch.origin,
        "decisions": {row.old_url: row.new_url for row in rows if row.is_decided},
        "held_back": {row.old_url: row.new_url for row in rows if row.doubt == say.HELD_BACK},
        "under_review": [row.old_url for row in rows if row.deployed_to and row.confidence == REVIEW],
        "arguments": arguments,
        "reasons": {url: one.reason for url, one in overrides.items() if one.reason},
        "clicks": {row.old_url: row.clicks for row in rows if row.clicks is not None},
    }
    return json.dumps(memory)


def _redirects_in(file: Path, origin: str) -> dict[str, str]:
    try:
        rows = read_redirects(*load_file("redirects file", str(file)), file.name).rows
    except AuditError:
        # A file that is not as dupcrawl wrote it is the user's, and is never overwritten.
        return {}
    return {one.source: one.target for one in (row.listed(origin, "") for row in rows)}
