"""report.html for a comparison: one file without scripts. All that a site wrote passes through `escape`."""

from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from urllib.parse import unquote

from dupcrawl import __version__
from dupcrawl.messages import migration as say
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
<title>{escape(say.title(comparison.old.origin))}</title><link rel="icon" href="data:,">
<style>{style}</style></head>
<body><main id="view" class="frame">{"".join(sections)}</main>
<footer id="small-print" class="frame">Made by dupcrawl {__version__}.</footer></body></html>
"""


def _totals(comparison: Comparison, to_review: int) -> str:
    fates = Counter(row.outcome for row in comparison.rows)
    counts = {fate.capitalize(): fates[fate] for fate in Fate} | {"To review": to_review}
    if comparison.own.verify:
        counts["Redirects to fix"] = len(comparison.faults)
    figures = "".join(
        f'<div class="figure"><strong>{n:,}</strong><span>{name}</span></div>' for name, n in counts.items()
    )
    sites = escape(f"From {comparison.old.origin} to {comparison.origin}")
    headline = say.headline(len(comparison.rows) - fates[Fate.GONE], len(comparison.rows))
    notes = "".join(f'<p class="alert info">{escape(note)}</p>' for note in comparison.notes)
    return (
        f'<section class="card verdict"><div><p>{sites}</p><h1>{headline}</h1></div>'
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


class _Views:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._old_pages = {page.url: page for page in comparison.old.pages}

    def fault(self, row: MoveRow) -> str:
        should = say.should_lead_to(_link(row.new_url or ""))
        return (
            f'<p><span class="badge bad">{row.redirect}</span> {_link(row.old_url)}</p>'
            f'<p class="faint">{should} {escape(row.note or "")}{_clicks(row)}</p>'
        )

    def lost(self, row: MoveRow) -> str:
        page = self._old_pages[row.old_url]
        about = f"<bdi>{self._title(self._comparison.old, page)}</bdi> ({counted(page.words, 'word')})."
        return f'<p>{_link(row.old_url)}</p><p class="faint">{about}{_clicks(row)}</p>'

    def side_by_side(self, row: MoveRow) -> str:
        comparison, runners_up = self._comparison, (row.runners_up or "").split()
        shown = row.new_url or next(iter(runners_up), None)
        label = say.fate_and_score(row.outcome.capitalize(), row.score) if row.new_url else say.GONE_WITH_NEAREST
        new = self._text(label, shown, comparison.new, comparison.new_pages.get(shown)) if shown else "<div></div>"
        others = say.runners_up(", ".join(map(_link, runners_up))) if runners_up else ""
        old = self._text("Old", row.old_url, comparison.old, self._old_pages[row.old_url])
        return f'<p><b>{escape(row.note or "")}</b>{_clicks(row)}{others}</p><div class="sides">{old}{new}</div>'

    def _text(self, label: str, url: str, side: Side, page: SidePage | None) -> str:
        text = side.site.store.texts.text(page.id) if page and page.text != NO_TEXT else say.NO_MAIN_TEXT
        shown = escape(text[:_CHARACTERS]) + (" […]" if len(text) > _CHARACTERS else "")
        title = self._title(side, page) if page else ""
        return (
            f'<div><span class="label">{label}</span><p>{_link(url)}</p><h3 dir="auto">{title}</h3>'
            f'<p class="excerpt" dir="auto" tabindex="0">{shown}</p></div>'
        )

    @staticmethod
    def _title(side: Side, page: SidePage) -> str:
        return escape(side.site.pages[page.id].signals.title or "")
