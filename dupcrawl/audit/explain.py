"""`explain`: what was compared of one page, or why two pages are or are not one cluster. It writes nothing."""

import contextlib
from collections.abc import Collection, Sequence
from urllib.parse import unquote

from rapidfuzz import fuzz, process
from rich.text import Text

from dupcrawl.audit.explain_page import page_lines
from dupcrawl.audit.explain_pair import pair_lines
from dupcrawl.audit.explain_site import read_site
from dupcrawl.audit.opening import Arguments, open_to_explain
from dupcrawl.model import urls
from dupcrawl.model.errors import AuditError
from dupcrawl.model.page import FoundBy
from dupcrawl.model.run import Run
from dupcrawl.model.scope import Scope
from dupcrawl.report.terminal import printable

_SUGGESTIONS = 3
_LEAST_LIKENESS = 60


def explain(arguments: Arguments, addresses: Sequence[str]) -> list[Text]:
    if option := next((address for address in addresses if address.startswith("-")), None):
        raise AuditError(f"explain has no option {option}.")
    if len(addresses) not in (1, 2):
        raise AuditError("Give one URL, or two to compare: explain -a out=DIR URL [URL2].")
    store, run, options = open_to_explain(arguments)
    with contextlib.closing(store), store.plain_errors(), store.texts:
        pages = {page.url: page for page in store.pages.all()}
        known = {url for url, page in pages.items() if page.found_by is not FoundBy.PROBE}
        asked = [_find(address, known, run, Scope(options, run.hosts)) for address in addresses]
        if len(set(asked)) < len(asked):
            raise AuditError(f"Both are the same URL, {asked[0]}. Give it once, or give two different ones.")
        site = read_site(store, run, options, pages, asked)
        lines = list(page_lines(site, *asked) if len(asked) == 1 else pair_lines(site, *asked))
    if site.notes:
        lines += [Text(), *(Text(note, "dim") for note in site.notes)]
    for line in lines:
        line.plain = printable(line.plain)
    return lines


def _find(address: str, known: Collection[str], run: Run, scope: Scope) -> str:
    """Takes any spelling of a URL, one without its scheme, or a path."""
    readings = [
        urls.normalise(urls.with_scheme(address)),
        urls.normalise(f"http://{address.removeprefix('//')}"),
        urls.normalise(address, f"{urls.origin_of(run.start_url)}/"),
    ]
    if address.startswith("/") and not address.startswith("//"):
        # The start URL may have redirected to another origin, or be a sitemap on a CDN.
        readings = [
            readings[2],
            *(urls.normalise(address, f"{one}/") for one in sorted(set(map(urls.origin_of, known)))),
        ]
    spellings = [run.preview.public(url) if run.preview else url for url in readings if url]
    if urls.is_absolute(address):
        spellings = spellings[:1] if readings[0] else []
    if not spellings:
        raise AuditError(f"{address} is not an http or https address.")
    for url in (*spellings, *map(scope.select, spellings)):
        if url and url in known:
            return url
    wanted = next((url for url in spellings if url in scope), spellings[0])
    if wanted in scope and scope.select(wanted) is None:
        raise AuditError(f"{wanted} is not in this audit: include, exclude or parameters leave it out.")
    near = _near(wanted, known)
    hint = f"Did you mean {' or '.join(near)} ?" if near else "pages.csv lists the URLs that are."
    raise AuditError(f"{wanted} is not in this audit. {hint}")


def _near(url: str, known: Collection[str]) -> list[str]:
    def path(of: str) -> str:
        return unquote(of.removeprefix(urls.origin_of(of))).lower()

    ordered, key = sorted(known), urls.variant_key(url)
    if variants := [other for other in ordered if urls.variant_key(other) == key]:
        return variants[:_SUGGESTIONS]
    found = process.extract(
        url, ordered, scorer=fuzz.ratio, processor=path, limit=_SUGGESTIONS, score_cutoff=_LEAST_LIKENESS
    )
    return [other for other, _, _ in found]
