"""Reads a file of redirects: a `redirects.csv` that dupcrawl wrote, or the user's own."""

from collections.abc import Collection, Mapping

from dupcrawl.extract.tabular.records import Record, address_in, read_records
from dupcrawl.messages import redirects as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError
from dupcrawl.model.redirects import GivenRedirect, RedirectFile

_HEADINGS = (("from", "to"), ("source", "target"), ("redirect from", "redirect to"))
"""The last two are those of the files that WordPress's Redirection plugin and Shopify export."""
_TEMPORARY = ("302", "303", "307")


def read_redirects(data: bytes, name: str, short_name: str, is_a_plan: bool = False) -> RedirectFile:
    """`name` is what errors call the file, and `short_name` what the plan calls it. A plan holds no patterns."""
    records = read_records(data, name, lambda heading: _columns(heading) is not None)
    if records is None:
        raise AuditError(say.not_a_redirects_file(name))
    rows: dict[str, GivenRedirect] = {}
    places, with_fragment = {}, 0
    for where, record in records:
        old, new = (record[column] for column in _columns(record) or ())
        row = _redirect(old, new, record, where, is_a_plan)
        if rows.setdefault(row.source, row).target != row.target:
            raise AuditError(say.two_targets(where, row.source))
        places[row.source] = where
        with_fragment += "#" in new
    if loop := first_loop({row.source: row.target for row in rows.values()}):
        raise AuditError(say.loop_in_a_file(places[loop[0]], loop))
    return RedirectFile(short_name, list(rows.values()), with_fragment)


def first_loop(steps: Mapping[str, str]) -> list[str]:
    """Gives the URLs of a loop, with the first one again at the end. Empty if there is none."""
    walk_of: dict[str, str] = {}
    for start in steps:
        url, way = start, []
        while url in steps and url not in walk_of:
            walk_of[url] = start
            way.append(url)
            url = steps[url]
        if way and walk_of.get(url) == start:
            return [*way[way.index(url) :], url]
    return []


def _columns(heading: Collection[str]) -> tuple[str, str] | None:
    return next((pair for pair in _HEADINGS if all(column in heading for column in pair)), None)


def _redirect(old: str, new: str, record: Record, where: str, is_a_plan: bool) -> GivenRedirect:
    status = (record.get("status") or record.get("code") or "").lower()
    is_our_own = is_a_plan or status in ("new", "live")
    if not is_our_own and (old.endswith("*") or old.startswith("^") or record.get("regex") == "1"):
        raise AuditError(say.is_a_pattern(where, shortened(old)))
    if status in _TEMPORARY:
        raise AuditError(say.is_temporary(where, status))
    if "#" in old:
        raise AuditError(say.source_has_a_fragment(where, shortened(old)))
    source, target = address_in(old, where), address_in(new, where)
    if source is None or target is None:
        raise AuditError(say.not_an_address(where, shortened(new if source else old)))
    return GivenRedirect(source, target, status == "live", record.get("reason", ""), record.get("cause id") or None)
