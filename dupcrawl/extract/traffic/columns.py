"""Which column of an export holds the pages, the clicks and the impressions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dupcrawl.extract.tabular.tables import column_name
from dupcrawl.extract.traffic.cells import count_in, is_rate, names_a_page
from dupcrawl.extract.traffic.sheets import Cells
from dupcrawl.messages import inputs as say
from dupcrawl.messages.phrases import some_of
from dupcrawl.model.errors import AuditError

NO_COLUMN = "none"

_URLS = ("address|url|page url|current url", "page|top pages|landing page.*|page path.*|page location")
_CLICK = (
    "clicks|klicks|clics?|cliques|klik(?:ken|ki|it|k|)|kliknięcia|kliknutí|klick|kattintások|clicuri|tıklamalar"
    "|клики|кліки|κλικ|クリック数|点击次数|點擊|클릭수"
)
_SESSION = "sessions|sitzungen|sesiones|sessões|sessioni|sessies|sesje|sessioner|сеансы|セッション|会话数|세션수"
_CLICKS = (
    f"(?:url |total )?(?:{_CLICK})",
    rf"(?!previous|paid|ads).* (?:{_CLICK})",
    "(?:current )?organic traffic",
    "(?:current )?traffic",
    f"(?:ga4? )?(?:{_SESSION})",
    "visits|entrances",
    "(?:ga4? )?(?:page ?)?views|aufrufe|vues|vistas|visualizações|visualizzazioni|weergaven|表示回数",
)
"""The first that a heading matches decides."""
_IMPRESSIONS = ("(?:total )?(?:impressions|impressionen|impresiones|impressões|impressioni|vertoningen|показы)",)
_COLUMNS_NAMED = 12


class Columns(NamedTuple):
    url: int
    clicks: int | None = None
    impressions: int | None = None


class Table(NamedTuple):
    heading: Cells
    rows: Sequence[Cells]
    """These are the rows that name a page. All are as wide as the heading."""

    def url_counts(self) -> list[int]:
        return [sum(map(names_a_page, column)) for column in zip(*self.rows, strict=True)]

    def column_called(self, wanted: str | None) -> int | None:
        """Finds a column by its heading or by its number."""
        for place, heading in enumerate(self.heading):
            if wanted and wanted.casefold() in (heading.casefold(), str(place + 1)):
                return place
        return None


def find_columns(table: Table, name: str, url_column: str | None, clicks_column: str | None) -> Columns:
    url = table.column_called(url_column)
    if url is None:
        counts = table.url_counts()
        candidates = [place for place, count in enumerate(counts) if 2 * count > max(counts)]
        url = _the_one(table, _by_heading(table, candidates, _URLS) or candidates, name, "url")
    if clicks_column and clicks_column.lower() == NO_COLUMN:
        return Columns(url)
    numeric = [place for place in range(len(table.heading)) if place != url and _holds_counts(table, place)]
    by_shape = _as_in_search_console(table, url)
    impressions = by_shape.impressions or next(iter(_by_heading(table, numeric, _IMPRESSIONS)), None)
    clicks = table.column_called(clicks_column)
    named = _by_heading(table, numeric, _CLICKS)
    if clicks is None and len(named) != 1:
        clicks = by_shape.clicks
    # A list with no figures is still worth its URLs.
    if clicks is None and any(row[place] for row in table.rows for place in named or numeric):
        clicks = _the_one(table, named, name, "clicks", numeric)
    return Columns(url, clicks, impressions)


def _by_heading(table: Table, candidates: Sequence[int], patterns: Sequence[str]) -> list[int]:
    names = {place: column_name(table.heading[place]) for place in candidates if "%" not in table.heading[place]}
    matching = ([place for place, name in names.items() if re.fullmatch(pattern, name)] for pattern in patterns)
    return next(filter(None, matching), [])


def _the_one(table: Table, places: Sequence[int], name: str, what: str, choices: Sequence[int] = ()) -> int:
    if len(places) == 1:
        return places[0]
    shown = some_of([f'{place + 1} "{table.heading[place]}"' for place in places or choices], _COLUMNS_NAMED)
    if what == "url":
        raise AuditError(say.unclear_url_column(name, shown))
    raise AuditError(say.unclear_figure_column(name, what, shown, NO_COLUMN))


def _holds_counts(table: Table, place: int) -> bool:
    return 2 * sum(count_in(row[place]) is not None for row in table.rows) > len(table.rows)


def _as_in_search_console(table: Table, url: int) -> Columns:
    """In every language: the page, two counts, a rate and a position. To compare periods, each comes twice."""
    periods, rest = divmod(len(table.heading) - 1, 4)
    if url or rest or periods not in (1, 2) or not all(is_rate(row[1 + 2 * periods]) for row in table.rows):
        return Columns(url)
    first, second = 1, 1 + periods
    if not (_holds_counts(table, first) and _holds_counts(table, second)):
        return Columns(url)
    leads = [(count_in(row[second]) or 0) - (count_in(row[first]) or 0) for row in table.rows]
    # Bing has the impressions first. No page has fewer of those than clicks.
    if min(leads) >= 0:
        return Columns(url, first, second)
    return Columns(url, second, first) if max(leads) <= 0 else Columns(url)
