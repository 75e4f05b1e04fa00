"""Reads an edited copy of `moves.csv`, also after a spreadsheet has saved it again."""

from dupcrawl import urls
from dupcrawl.extract.tabular.tables import column_name, legible, splittings, table_text
from dupcrawl.extract.written_urls import is_address
from dupcrawl.messages import inputs as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError

_HEADINGS = ("old url", "new url")


def read_overrides(data: bytes, name: str, old_origin: str, new_origin: str) -> dict[str, str | None]:
    """None for a page that is to count as gone. A path is on its site's origin."""
    for _, table in splittings(table_text(data, name)):
        rows = iter(table)
        heading = next((row.cells for row in rows if set(_HEADINGS) <= set(map(column_name, row.cells))), None)
        if heading is None:
            continue
        places = [list(map(column_name, heading)).index(one) for one in _HEADINGS]
        pairs: dict[str, str | None] = {}
        for line, cells, _ in rows:
            old, new = (cells[place] if place < len(cells) else "" for place in places)
            if cells != heading and (old or new) and not old.startswith("#"):
                where = f"{name}, line {line}"
                source, target = _url(old, old_origin, where), _url(new, new_origin, where) if new else None
                if pairs.setdefault(source, target) != target:
                    raise AuditError(say.two_successors(where, source))
        return pairs
    raise AuditError(say.not_a_moves_file(name))


def _url(cell: str, origin: str, where: str) -> str:
    legible(cell, where)
    url = urls.normalise(origin + cell) if cell.startswith("/") else None
    if is_address(cell):
        url = urls.normalise(urls.with_scheme(cell))
    if url is None:
        raise AuditError(say.bad_override(where, shortened(cell)))
    return url
