"""A SitemapSpider's `sitemap_filter`, `sitemap_follow` and `sitemap_rules`, applied to what our own reader finds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from scrapy.spiders import SitemapSpider

from dupcrawl.extract.sitemap.reader import Entry
from dupcrawl.messages import sitemaps as say
from dupcrawl.model.errors import AuditError


class Sifted(NamedTuple):
    kept: Sequence[Entry]
    left_out: Sequence[Entry]


class _Entries(Iterable[dict[str, Any]]):
    """What Scrapy hands to `sitemap_filter`."""

    def __init__(self, entries: Sequence[Entry], root: str) -> None:
        self._entries, self.type = entries, root

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for entry in self._entries:
            fields: dict[str, Any] = {**dict(entry.fields), "loc": entry.loc}
            if entry.alternates:
                fields["alternate"] = [href for _, href in entry.alternates]
            yield fields


class SitemapHooks:
    def __init__(self, spider: SitemapSpider) -> None:
        self._spider = spider
        self._follow = [re.compile(pattern) for pattern in spider.sitemap_follow]
        self._rules = [re.compile(pattern) for pattern, _ in spider.sitemap_rules]
        for _, callback in spider.sitemap_rules:
            if callback not in ("parse", spider.parse):
                raise AuditError(say.other_callback(getattr(callback, "__name__", callback)))

    def pages(self, entries: Sequence[Entry]) -> Sifted:
        return self._sift(entries, "urlset", self._rules)

    def children(self, entries: Sequence[Entry]) -> Sifted:
        return self._sift(entries, "sitemapindex", self._follow)

    def _sift(self, entries: Sequence[Entry], root: str, patterns: Sequence[re.Pattern[str]]) -> Sifted:
        kept = [entry for entry in self._filtered(entries, root) if any(one.search(entry.loc) for one in patterns)]
        kept_locs = {entry.loc for entry in kept}
        return Sifted(kept, [entry for entry in entries if entry.loc not in kept_locs])

    def _filtered(self, entries: Sequence[Entry], root: str) -> Sequence[Entry]:
        sitemap_filter = self._spider.sitemap_filter
        if not entries or getattr(sitemap_filter, "__func__", None) is SitemapSpider.sitemap_filter:
            return entries
        try:
            locs = [str(fields["loc"]) for fields in sitemap_filter(_Entries(entries, root)) if fields["loc"]]
        except Exception as error:
            raise AuditError(say.filter_failed(error)) from error
        # A filter may also rewrite an entry's loc, or add entries.
        with_loc = {entry.loc: entry for entry in entries}
        return [with_loc.get(loc) or Entry(loc) for loc in locs]
