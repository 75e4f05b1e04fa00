"""report.html for a comparison: one file that needs no network. What a site wrote is escaped, or embedded as data."""

import hashlib
from html import escape
from string import Template

from dupcrawl import __version__
from dupcrawl.messages import migration as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.migration.comparison import Comparison
from dupcrawl.migration.page_data import held_rows, moves_part, texts_part
from dupcrawl.migration.totals import Totals
from dupcrawl.model.moves import Fate
from dupcrawl.report.assets import asset
from dupcrawl.report.embedding import embedded, policy_hash

_STYLES = ("base.css", "parts.css", "views.css", "narrow.css", "queue.css", "review.css", "comparison.css")
_SCRIPTS = (
    *("dom.js", "words.js", "data.js", "address.js", "navigation.js", "theme.js", "csv.js", "search.js"),
    *("filters.js", "listing.js", "diff.js", "compare.js", "answers.js", "queue.js", "sides.js", "handover.js"),
    *("migration_data.js", "migration_questions.js", "migration_table.js", "migration_apply.js", "migration_app.js"),
)
"""They share one scope, in this order."""


def report_page(comparison: Comparison, totals: Totals, *, has_new_files: bool) -> str:
    """Without `has_new_files`, the folder's redirects are those of an earlier comparison."""
    style, script = ("\n".join(map(asset, names)) for names in (_STYLES, _SCRIPTS))
    rows, invocation = held_rows(comparison), comparison.invocation
    moves = embedded("moves", moves_part(comparison, rows))
    run = {
        "id": hashlib.sha256(moves.encode(errors="replace")).hexdigest()[:16],
        **{name: getattr(totals, name) for name in ("old_site", "new_site", "old_urls", "redirects", "to_review")},
        "has_new_files": has_new_files,
        "command": invocation.command,
        "verifying_command": invocation.verifying_command,
        "incomplete_addresses": invocation.incomplete_addresses,
    }
    return Template(asset("migration.html")).substitute(
        title=escape(say.title(totals.old_site)),
        site=escape(totals.old_site.partition("://")[2]),
        version=__version__,
        style=style,
        style_hash=policy_hash(style),
        script=script,
        script_hash=policy_hash(script),
        verdict=_verdict(totals, len(comparison.faults)),
        without_scripts=say.NEEDS_JAVASCRIPT,
        data=embedded("run", run) + moves + embedded("texts", texts_part(comparison.launch, rows)),
    )


def _verdict(totals: Totals, faults: int) -> str:
    """It needs no script, so the preview of a mail program shows it too."""
    counts = {fate.capitalize(): count for fate, count in totals.outcomes.items()} | {"To review": totals.to_review}
    if totals.verified:
        counts["To fix"] = faults
    figures = "".join(
        f'<div class="figure"><strong>{n:,}</strong><span>{name}</span></div>' for name, n in counts.items()
    )
    sites = escape(f"From {totals.old_site} to {totals.new_site}")
    without = totals.outcomes[Fate.GONE] + totals.outcomes[Fate.UNKNOWN]
    lines = [
        *([say.home_page_lost(some_of(totals.lost_home_pages))] if totals.lost_home_pages else []),
        *([say.clicks(**totals.clicks)] if totals.clicks else []),
        say.headline(totals.old_urls - without, totals.old_urls),
    ]
    headline, *others = map(escape, lines)
    below = "".join(f"<p>{line}</p>" for line in others)
    notes = "".join(f'<p class="alert info">{escape(note)}</p>' for note in (totals.problem, *totals.notes) if note)
    return (
        f'<section class="card verdict"><div><p>{sites}</p><h1>{headline}</h1>{below}</div>'
        f'<div class="figures">{figures}</div></section>{notes}'
    )
