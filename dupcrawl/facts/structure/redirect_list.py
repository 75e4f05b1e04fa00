"""The site's lasting list of redirects, with what the user's files add to it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Self

from dupcrawl import urls
from dupcrawl.facts.site import Fact, Site
from dupcrawl.messages import redirects as say
from dupcrawl.model.history import RunRecord
from dupcrawl.model.page import Page
from dupcrawl.model.redirects import ListedRedirect
from dupcrawl.store.store import Store


@dataclass(frozen=True)
class RedirectList(Fact):
    of_source: Mapping[str, ListedRedirect]
    outlasts_changes = True

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls(list_with_files(site.store, site.record))

    def settled_target(self, url: str) -> str | None:
        """Where the URL belongs, if more than an unseen proposal says so."""
        entry = self.of_source.get(url)
        return entry.end if entry and entry.is_settled else None


@dataclass(frozen=True)
class Departed(Fact):
    """The URLs that were asked for again, and that have no row."""

    pages: Mapping[str, Page]
    outlasts_changes = True

    @classmethod
    def compute(cls, site: Site) -> Self:
        return cls({})


def page_at(site: Site, url: str | None) -> Page | None:
    return site.pages.find(url) or site.get(Departed).pages.get(url or "")


def main_origin(store: Store, record: RunRecord) -> str:
    """Where a path in a user's file is. The start URL may lack the `www` or the scheme that the site's pages have."""
    return Counter(map(urls.origin_of, chain(store.pages.urls(), [record.start_url]))).most_common(1)[0][0]


def list_with_files(store: Store, record: RunRecord) -> dict[str, ListedRedirect]:
    """By source. A later file overrules an earlier one."""
    entries, files = {one.source: one for one in store.redirects()}, store.redirect_files()
    if not files:
        return entries
    origin = main_origin(store, record)
    given = ((row.listed(origin, say.given_in(file.name)), file.name) for file in files for row in file.rows)
    rows = {entry.source: entry._replace(given=entry.target, file=name) for entry, name in given}
    names = {file.name for file in files}
    taken_back = [one for one in entries.values() if one.file in names and one.source not in rows]
    for source, row in rows.items():
        known = entries.get(source)
        # The same file may be given every week, while the list has long followed its target further.
        is_known = known and row.target in (known.given, known.target, known.end)
        entries[source] = known._replace(given=row.given, file=row.file) if known and is_known else _anew(row, known)
    return entries | {one.source: one._replace(given=None) for one in taken_back}


def _anew(row: ListedRedirect, known: ListedRedirect | None) -> ListedRedirect:
    """The site's redirect to the earlier target is not lost, but only not yet replaced."""
    return row._replace(seen=known.seen, was_live=True) if known and known.seen and not row.was_live else row
