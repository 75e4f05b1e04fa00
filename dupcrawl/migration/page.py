"""report.html for a comparison: one file without scripts. All that a site wrote passes through `escape`."""

from collections.abc import Callable, Sequence
from html import escape
from urllib.parse import unquote

from dupcrawl import __version__
from dupcrawl.messages import migration as say
from dupcrawl.messages.phrases import counted, some_of
from dupcrawl.migration.comparison import Comparison
from dupcrawl.migration.sides import Side
from dupcrawl.migration.totals import Totals
from dupcrawl.model.moves import REVIEW, Fate, MoveRow
from dupcrawl.model.page import Page
from dupcrawl.report.terminal import printable
from dupcrawl.report.writers.html import asset, policy_hash

_STYLES = ("base.css", "parts.css", "views.css", "narrow.css", "comparison.css")
_SIDE_BY_SIDE = 500
_LISTED = 2000
_CHARACTERS = 4000


def report_page(comparison: Comparison, totals: Totals) -> str:
    style, rows = "\n".join(map(asset, _STYLES)), comparison.rows
    to_review = [row for row in rows if row.confidence == REVIEW]
    lost = [row for row in rows if row.outcome == Fate.GONE and row.confidence != REVIEW]
    views = _Views(comparison)
    with comparison.launch.old.site.store.texts, comparison.launch.new.site.store.texts:
        sections = [
            _totals(totals, len(comparison.faults)),
            _section(say.FAULTY_REDIRECTS, comparison.faults, _LISTED, views.fault),
            _section("To review", to_review, _SIDE_BY_SIDE, views.side_by_side),
            _section("Lost", lost, _LISTED, views.lost),
        ]
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src '{policy_hash(style)}'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer"><meta name="robots" content="noindex">
<title>{escape(say.title(totals.old_site))}</title><link rel="icon" href="data:,">
<style>{style}</style></head>
<body><main id="view" class="frame">{"".join(sections)}</main>
<footer id="small-print" class="frame">Made by dupcrawl {__version__}.</footer></body></html>
"""


def _totals(totals: Totals, faults: int) -> str:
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


def _section(title: str, rows: Sequence[MoveRow], most: int, view: Callable[[MoveRow], str]) -> str:
    if not rows:
        return ""
    items = "".join(f"<li>{view(row)}</li>" for row in rows[:most])
    rest = f'<p class="fold">{say.more_rows(len(rows) - most)}</p>' if len(rows) > most else ""
    return f'<section class="card"><h2>{title}: {len(rows):,}</h2><ul class="quoted">{items}</ul>{rest}</section>'


def _link(url: str) -> str:
    return f'<a class="url" href="{escape(url)}" rel="noopener noreferrer">{escape(printable(unquote(url)))}</a>'


def _clicks(row: MoveRow) -> str:
    return say.had_clicks(row.clicks) if row.clicks else ""


def _title(page: Page | None) -> str:
    return escape(page.signals.title or "") if page else ""


class _Views:
    def __init__(self, comparison: Comparison) -> None:
        self._launch = comparison.launch

    def fault(self, row: MoveRow) -> str:
        moves = row.new_url and row.new_url != self._launch.on_the_new_site(row.old_url)
        should = say.should_lead_to(_link(row.new_url or "")) if moves and row.confidence != REVIEW else ""
        return (
            f'<p><span class="badge bad">{row.redirect}</span> {_link(row.old_url)}</p>'
            f'<p class="faint">{should} {escape(row.note or "")}{_clicks(row)}</p>'
        )

    def lost(self, row: MoveRow) -> str:
        page = self._launch.old.site.pages.find(row.old_url)
        about = f"<bdi>{_title(page)}</bdi> ({counted(page.words, 'word')}). " if page and page.is_real else ""
        return f'<p>{_link(row.old_url)}</p><p class="faint">{about}{escape(row.note or "")}{_clicks(row)}</p>'

    def side_by_side(self, row: MoveRow) -> str:
        launch, runners_up = self._launch, (row.runners_up or "").split()
        shown = row.new_url or next(iter(runners_up), None)
        label = say.fate_and_score(row.outcome.capitalize(), row.score) if row.score else say.SUGGESTED
        label = label if row.new_url else say.GONE_WITH_NEAREST
        new = self._text(label, shown, launch.new, launch.page_at(shown)) if shown else "<div></div>"
        others = say.runners_up(", ".join(map(_link, runners_up))) if runners_up else ""
        old = self._text(f"Old ({row.was})", row.old_url, launch.old, launch.old.site.pages.find(row.old_url))
        return f'<p><b>{escape(row.note or "")}</b>{_clicks(row)}{others}</p><div class="sides">{old}{new}</div>'

    @staticmethod
    def _text(label: str, url: str, side: Side, page: Page | None) -> str:
        text = say.NO_TEXT_READ
        if page and page.is_real:
            text = side.site.store.texts.text(page.id) if page.content_hash else say.NO_MAIN_TEXT
        shown = escape(text[:_CHARACTERS]) + (" […]" if len(text) > _CHARACTERS else "")
        return (
            f'<div><span class="label">{label}</span><p>{_link(url)}</p><h3 dir="auto">{_title(page)}</h3>'
            f'<p class="excerpt" dir="auto" tabindex="0">{shown}</p></div>'
        )
