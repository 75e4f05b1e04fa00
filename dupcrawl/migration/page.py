"""report.html for a comparison: one file without scripts. All that a site wrote passes through `escape`."""

from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from urllib.parse import unquote

from dupcrawl import __version__
from dupcrawl.messages.phrases import counted
from dupcrawl.migration.comparison import Comparison
from dupcrawl.migration.sides import NO_TEXT, Side, SidePage
from dupcrawl.model.moves import REVIEW, Fate, MoveRow
from dupcrawl.report.terminal import printable
from dupcrawl.report.writers.html import asset, policy_hash

_STYLES = ("base.css", "parts.css", "views.css", "narrow.css", "comparison.css")
_SIDE_BY_SIDE = 500
_LISTED = 2000
_CHARACTERS = 4000


def report_page(comparison: Comparison) -> str:
    style, rows = "\n".join(map(asset, _STYLES)), comparison.rows
    to_review = [row for row in rows if row.confidence == REVIEW]
    lost = [row for row in rows if row.outcome == Fate.GONE]
    views = _Views(comparison)
    with comparison.old.site.store.texts, comparison.new.site.store.texts:
        sections = [
            _totals(comparison, len(to_review)),
            _section("Redirects that are not right", comparison.faults, _LISTED, views.fault),
            _section("To review", to_review, _SIDE_BY_SIDE, views.side_by_side),
            _section("Lost", lost, _LISTED, views.lost),
        ]
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src '{policy_hash(style)}'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer"><meta name="robots" content="noindex">
<title>Where the pages of {escape(comparison.old.origin)} went</title><link rel="icon" href="data:,">
<style>{style}</style></head>
<body><main id="view" class="frame">{"".join(sections)}</main>
<footer id="small-print" class="frame">Made by dupcrawl {__version__}.</footer></body></html>
"""


def _totals(comparison: Comparison, to_review: int) -> str:
    fates = Counter(row.outcome for row in comparison.rows)
    counts = {fate.capitalize(): fates[fate] for fate in Fate} | {"To review": to_review}
    if comparison.own.verify:
        counts["Redirects not right"] = len(comparison.faults)
    figures = "".join(
        f'<div class="figure"><strong>{n:,}</strong><span>{name}</span></div>' for name, n in counts.items()
    )
    sites = escape(f"From {comparison.old.origin} to {comparison.origin}")
    headline = (
        f"{len(comparison.rows) - fates[Fate.GONE]:,} of {counted(len(comparison.rows), 'old page')} have a successor"
    )
    notes = "".join(f'<p class="alert info">{escape(note)}</p>' for note in comparison.notes)
    return (
        f'<section class="card verdict"><div><p>{sites}</p><h1>{headline}</h1></div>'
        f'<div class="figures">{figures}</div></section>{notes}'
    )


def _section(title: str, rows: Sequence[MoveRow], most: int, view: Callable[[MoveRow], str]) -> str:
    if not rows:
        return ""
    items = "".join(f"<li>{view(row)}</li>" for row in rows[:most])
    rest = f'<p class="fold">{len(rows) - most:,} more are in moves.csv.</p>' if len(rows) > most else ""
    return f'<section class="card"><h2>{title}: {len(rows):,}</h2><ul class="quoted">{items}</ul>{rest}</section>'


def _link(url: str) -> str:
    return f'<a class="url" href="{escape(url)}" rel="noopener noreferrer">{escape(printable(unquote(url)))}</a>'


def _clicks(row: MoveRow) -> str:
    return f" It had {counted(row.clicks, 'click')}." if row.clicks else ""


class _Views:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._old_pages = {page.url: page for page in comparison.old.pages}

    def fault(self, row: MoveRow) -> str:
        return (
            f'<p><span class="badge bad">{row.redirect}</span> {_link(row.old_url)}</p>'
            f'<p class="faint">It should lead to {_link(row.new_url or "")}. {escape(row.note or "")}{_clicks(row)}</p>'
        )

    def lost(self, row: MoveRow) -> str:
        page = self._old_pages[row.old_url]
        about = f"<bdi>{self._title(self._comparison.old, page)}</bdi> ({counted(page.words, 'word')})."
        return f'<p>{_link(row.old_url)}</p><p class="faint">{about}{_clicks(row)}</p>'

    def side_by_side(self, row: MoveRow) -> str:
        comparison, runners_up = self._comparison, (row.runners_up or "").split()
        shown = row.new_url or next(iter(runners_up), None)
        label = f"{row.outcome.capitalize()}, with a score of {row.score:.2f}" if row.new_url else "Gone; the nearest"
        new = self._text(label, shown, comparison.new, comparison.new_pages.get(shown)) if shown else "<div></div>"
        others = f" Runners-up: {', '.join(map(_link, runners_up))}" if runners_up else ""
        old = self._text("Old", row.old_url, comparison.old, self._old_pages[row.old_url])
        return f'<p><b>{escape(row.note or "")}</b>{_clicks(row)}{others}</p><div class="sides">{old}{new}</div>'

    def _text(self, label: str, url: str, side: Side, page: SidePage | None) -> str:
        text = side.site.store.texts.text(page.id) if page and page.text != NO_TEXT else "It has no main text."
        shown = escape(text[:_CHARACTERS]) + (" […]" if len(text) > _CHARACTERS else "")
        title = self._title(side, page) if page else ""
        return (
            f'<div><span class="label">{label}</span><p>{_link(url)}</p><h3 dir="auto">{title}</h3>'
            f'<p class="excerpt" dir="auto" tabindex="0">{shown}</p></div>'
        )

    @staticmethod
    def _title(side: Side, page: SidePage) -> str:
        return escape(side.site.pages[page.id].signals.title or "")
