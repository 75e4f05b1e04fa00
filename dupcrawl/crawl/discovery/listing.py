"""Records what sitemaps and `url_file` list, and what is wrong with them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.config.options import without_secret
from dupcrawl.crawl.discovery.hooks import SitemapHooks
from dupcrawl.extract.sitemap.reader import Entry, Sitemap
from dupcrawl.extract.tabular.url_list import UrlList
from dupcrawl.extract.written_urls import mentions_url
from dupcrawl.messages import sitemaps as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.listing import PROTOCOL_BYTES, PROTOCOL_URLS, Fault, ListingFault, SitemapState
from dupcrawl.model.signals import Alternate
from dupcrawl.store.frontier import Listed, State

_LONGEST_ENTRY = 2000
_MAY_BE_A_SITEMAP = re.compile(r"\.xml(?:\.gz)?(?:\?|$)|sitemap[^/]*\.(?:gz|txt|php|as[hp]x)(?:\?|$)", re.IGNORECASE)


class Listing:
    def __init__(self, run: Run, hooks: SitemapHooks) -> None:
        self._frontier, self._preview, self._hooks = run.store.frontier, run.record.preview, hooks
        self.hosts: Counter[str] = Counter()
        """How many pages are listed on each."""
        self.first_problem: str | None = None
        self.left_out_by_hooks = 0
        self.has_all_markup = True
        self._suspects: dict[str, list[str]] = {}
        self._malformed: defaultdict[str, list[str]] = defaultdict(list)

    def add_file(self, location: str, url_list: UrlList) -> None:
        location = without_secret(location)
        self._frontier.add_sitemap(location, SitemapState.READ)
        self._frontier.add_listed([Listed(url, 1, location) for url in url_list.urls])
        for line, entry in url_list.invalid:
            detail = say.line_is_no_url(line, location)
            if mentions_url(entry):
                detail = say.line_is_unclear(line, location)
            fault = ListingFault(Fault.INVALID_URL, shortened(entry, _LONGEST_ENTRY), location, detail)
            self._frontier.add_faults([fault])

    def add_sitemap(self, url: str, sitemap: Sitemap) -> list[str]:
        """Returns the sitemaps to read next."""
        self._frontier.add_sitemap(url, SitemapState.READ if sitemap.is_whole else SitemapState.PARTLY_READ)
        self._malformed[url] += sitemap.faults
        self.has_all_markup &= sitemap.has_all_markup
        faults = list(_size_faults(url, sitemap))
        pages, children = self._hooks.pages(sitemap.pages), self._hooks.children(sitemap.children)
        for entries, state in ((pages.kept, State.FOUND), (pages.left_out, State.LEFT_OUT)):
            listed = list(self._resolved(entries, url, faults))
            self.hosts.update(urls.host_key(page.url) for page in listed)
            self._frontier.add_listed(listed, state)
        for child in self._resolved(children.left_out, url, faults):
            self._frontier.add_sitemap(child.url, SitemapState.SKIPPED)
        self.left_out_by_hooks += len(pages.left_out) + len(children.left_out)
        followed = [child.url for child in self._resolved(children.kept, url, faults)]
        self._frontier.add_faults(faults)
        suspects = [one for one in sitemap.pages if sitemap.root == "sitemapindex" or _MAY_BE_A_SITEMAP.search(one.loc)]
        self._suspects[url] = [one.url for one in self._resolved(self._hooks.children(suspects).kept, url, [])]
        return followed

    def take_suspects(self) -> dict[str, list[str]]:
        """Returns, for each sitemap, the pages in it that may be sitemaps themselves."""
        suspects, self._suspects = self._suspects, {}
        return suspects

    def add_sitemaps_listed_as_pages(self, url: str, listed: list[str]) -> None:
        self._malformed[url].append(say.sitemaps_as_pages(len(listed), listed[0]))

    def add_blocked(self, url: str, robots_url: str) -> None:
        self._frontier.add_faults([ListingFault(Fault.BLOCKED, url, None, say.blocked(robots_url))])

    def add_nested(self, url: str, outer: str) -> None:
        self._frontier.add_faults([ListingFault(Fault.NESTED, url, outer, say.nested(outer))])

    def add_not_asked_for(self, url: str) -> None:
        self._frontier.add_faults([ListingFault(Fault.NOT_ASKED_FOR, url, None, "")])

    def named_in(self, url: str, sitemaps: Iterable[str]) -> list[str]:
        """Resolves the sitemaps of a robots.txt that the audit does not follow, and so finds no fault with."""
        return [entry.url for entry in self._resolved(map(Entry, sitemaps), url, [])]

    def close(self) -> None:
        """All that is malformed in one sitemap makes one finding."""
        self._frontier.add_faults(
            ListingFault(Fault.MALFORMED, url, None, " ".join(faults))
            for url, faults in self._malformed.items()
            if faults
        )

    def add_robots(self, url: str, sitemaps: Iterable[str]) -> list[str]:
        faults: list[ListingFault] = []
        named = [entry.url for entry in self._resolved(map(Entry, sitemaps), url, faults)]
        self._frontier.add_faults(faults)
        return named

    def add_unreadable(self, url: str, named_by: str | None, reason: str) -> None:
        self.first_problem = self.first_problem or say.named_is_unreadable(url, reason)
        self._frontier.add_sitemap(url, SitemapState.PARTLY_READ)
        self._frontier.add_faults([ListingFault(Fault.UNREADABLE, url, named_by, say.unreadable(reason))])

    def _resolved(self, entries: Iterable[Entry], source: str, faults: list[ListingFault]) -> Iterator[Listed]:
        for loc, alternates, _, markup in entries:
            url = self._url(loc, source)
            if url is None or not urls.is_absolute(loc):
                detail = (say.relative_entry if url else say.invalid_entry)(source, shortened(loc))
                faults.append(ListingFault(Fault.INVALID_URL, url or shortened(loc, _LONGEST_ENTRY), source, detail))
            if url:
                yield Listed(url, 1, source, tuple(self._alternates(alternates, source)), markup)

    def _alternates(self, written: Iterable[tuple[str, str]], source: str) -> Iterator[Alternate]:
        for hreflang, href in written:
            target = self._url(href, source)
            if target:
                yield Alternate(hreflang.strip(), target)

    def _url(self, loc: str, source: str) -> str | None:
        if not urls.is_absolute(loc):
            # Prose is not a relative URL, and "example.com/page" lacks only its scheme.
            if " " in loc.strip() and not loc.startswith(("/", ".")):
                return None
            if loc.removeprefix("www.").startswith(f"{urls.host_key(source)}/"):
                loc = f"//{loc}"
        url = urls.normalise(loc, source)
        return self._preview.public(url) if url and self._preview else url


def _size_faults(url: str, sitemap: Sitemap) -> Iterator[ListingFault]:
    count = len(sitemap.pages) + len(sitemap.children)
    if count > PROTOCOL_URLS or sitemap.size > PROTOCOL_BYTES:
        yield ListingFault(Fault.TOO_LARGE, url, None, say.too_large(count, sitemap.size))
