"""Finds and reads a site's sitemaps, from its root, its robots.txt or a sitemap's own URL."""

import asyncio
import re
from typing import NamedTuple

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.config.credentials import why_401
from dupcrawl.config.inputs import load_url_list
from dupcrawl.crawl.discovery.hooks import SitemapHooks
from dupcrawl.crawl.discovery.indexes import Indexes
from dupcrawl.crawl.discovery.listing import Listing
from dupcrawl.crawl.http.fetcher import Fetched, Fetcher
from dupcrawl.extract.robots import Robots
from dupcrawl.extract.sitemap.reader import USUAL_LOCATIONS, NotASitemap, Sitemap, read_sitemap
from dupcrawl.extract.tabular.url_list import UrlList
from dupcrawl.messages import sitemaps as say
from dupcrawl.model.work import batches

_NAMED_LIKE_A_SITEMAP = re.compile(
    r"site-?_?map|\.(?:xml|gz|txt|rss|atom)(?:\?|$)|/(?:feed|rss|atom)/?$", re.IGNORECASE
)
_NEWS = re.compile(r"(?<![a-z])(?:g|google)?news(?:sitemap)?(?![a-z])|sitemapnews", re.IGNORECASE)
_AT_ONCE = 4
_MOST_WRONG_SUSPECTS = 10
"""A site may list thousands of XML documents, and each one that is tried is downloaded twice."""


class _EmptyNews(NamedTuple):
    url: str
    named_by: str | None
    sitemap: Sitemap


class Discovery:
    def __init__(self, run: Run, fetcher: Fetcher, hooks: SitemapHooks, url_list: UrlList | None) -> None:
        self._run, self._fetcher, self._url_list = run, fetcher, url_list
        self._listing = Listing(run, hooks)
        self._seen: set[str] = set()
        self._were_read: dict[str, None] = {}
        self._indexes = Indexes()
        self._empty_news: list[_EmptyNews] = []
        self._homes: list[str] = []
        self._searched: set[str] = set()
        """The origins whose sitemaps were looked for where a search engine would look."""
        self._problem: str | None = None

    async def read_listing(self) -> list[str]:
        """Fills the frontier with what is listed. Returns the pages to follow links from, besides those."""
        run = self._run
        run.progress.stage("Reading sitemaps")
        run.store.frontier.clear()
        if run.options.url_file:
            await self._from_file(run.options.url_file)
        for start in run.options.url:
            _, _, path, query = urls.split(start)
            is_root = f"{path.removesuffix('/')}/" == run.record.base_path and not query
            if path.endswith("/robots.txt") or is_root or not await self._from_sitemap(start):
                await self._from_site(start)
        await self._read_sitemaps_listed_as_pages()
        await self._note_the_other_sitemaps()
        self._judge_empty_news()
        await self._note_what_google_refuses()
        self._listing.close()
        run.record.has_entries = self._listing.has_all_markup
        run.record.hosts = sorted(run.scope.hosts)
        run.record.listing_problem = self._problem or self._listing.first_problem
        if self._listing.left_out_by_hooks:
            note = say.left_out_by_hooks(self._listing.left_out_by_hooks)
            run.record.note(note)
            run.record.listing_problem = run.record.listing_problem or say.no_page_because(note)
        return self._homes

    async def _from_file(self, location: str) -> None:
        # A resumed run has the file's name from the store, and has not loaded it yet.
        self._listing.add_file(location, self._url_list or await asyncio.to_thread(load_url_list, location))
        self._url_list = None

    async def _from_sitemap(self, start: str) -> bool:
        """False when the URL turns out to be one of the site's pages."""
        if start in self._seen:
            return True
        fetched = await self._fetcher.fetch(start)
        sitemap = self._read(fetched)
        if (
            isinstance(sitemap, NotASitemap)
            and sitemap.is_html
            and not _NAMED_LIKE_A_SITEMAP.search(start[8:].partition("/")[2])
        ):
            return False
        if isinstance(sitemap, Sitemap):
            self._run.scope.add_host_of(fetched.url)
        before = self._listing.hosts.copy()
        await self._read_all(self._record(start, None, fetched, sitemap))
        listed = self._listing.hosts - before
        if listed and self._run.scope.hosts.isdisjoint(listed):
            host = min(listed, key=lambda host: (-listed[host], host))
            self._run.scope.hosts.add(host)
            self._run.record.note(say.other_host_taken(start, host))
        if not listed:
            self._homes.append(urls.origin_of(start) + self._run.record.base_path)
        return True

    async def _from_site(self, start: str) -> None:
        is_robots = urls.split(start).path.endswith("/robots.txt")
        home = f"{urls.origin_of(start)}/" if is_robots else start
        landing = home if is_robots else await self._landing(home)
        self._homes.append(home)
        origins = list(dict.fromkeys(map(urls.origin_of, (landing, home))))
        unreachable = None
        for origin in origins:
            source = start if is_robots else f"{origin}/robots.txt"
            robots = await self._robots_at(source)
            self._run.record.listing_has_gaps |= isinstance(robots, str) or _is_unclear(robots.status)
            if isinstance(robots, str):
                unreachable = robots
                self._problem = self._problem or say.cannot_reach(self._run.options.preview_origin or origin, robots)
                continue
            named = self._listing.add_robots(source, robots.sitemaps)
            if named and source == f"{origin}/robots.txt":
                self._searched.update(origins)
            if named:
                await self._read_all([(url, source) for url in named])
                return
        folder = landing.partition("?")[0].rpartition("/")[0]
        root = origins[0] + self._run.record.base_path.removesuffix("/")
        await self._guess(list(dict.fromkeys((folder, root))), unreachable)

    async def _landing(self, start: str) -> str:
        fetched = await self._fetcher.fetch(start, is_page=True)
        if fetched.response is None and not fetched.is_blocked:
            return start
        self._run.scope.add_host_of(fetched.url)
        return fetched.url

    async def _robots_at(self, url: str) -> Robots | str:
        if urls.split(url).path == "/robots.txt" and "?" not in url:
            return await self._fetcher.robots(urls.origin_of(url))
        fetched = await self._fetcher.fetch(url)
        if fetched.response is None:
            return fetched.problem
        return Robots(fetched.response.status, fetched.response.body)

    async def _guess(self, folders: list[str], unreachable: str | None) -> None:
        """The first usual location that has a sitemap. That the others have none is no fault."""
        obstacle, advice = None, say.HOW_TO_GO_ON
        for url in (f"{folder}/{name}" for folder in folders for name in USUAL_LOCATIONS):
            if url in self._seen:
                return
            fetched = await self._fetcher.fetch(url, is_guess=True)
            sitemap = self._read(fetched)
            if isinstance(sitemap, Sitemap) or sitemap.empty:
                await self._read_all(self._record(url, None, fetched, sitemap))
                return
            self._run.record.listing_has_gaps |= not fetched.response or _is_unclear(fetched.response.status)
            if fetched.is_blocked:
                obstacle = obstacle or fetched.problem
            elif not fetched.response or fetched.response.status not in (404, 410):
                if not obstacle and fetched.response and fetched.response.status == 401:
                    advice = ""
                obstacle = obstacle or f"at {url}, {sitemap.reason}"
        options = self._run.options
        self._run.record.listing_has_gaps |= obstacle is not None
        place = f"{folders[-1]} in {options.fetch_from}" if options.fetch_from else folders[-1]
        why = f" ({obstacle})" if obstacle else ""
        if options.follow_links:
            self._run.record.note(say.only_links_followed(place, why))
        else:
            self._run.record.note(say.none_found(place))
            self._problem = self._problem or say.none_found_anywhere(place, why, advice)
        # Alone, such a site gives no verdict. Beside others it must not pass unseen.
        # A url_file stands in for a sitemap that does not exist, but not for one that could not be read.
        could_pass_unseen = len(options.url) > 1 or (options.url_file and obstacle)
        if could_pass_unseen and (unreachable or not options.follow_links):
            reason = unreachable or obstacle or say.SITE_HAS_NONE
            self._listing.add_unreadable(f"{folders[-1]}/{USUAL_LOCATIONS[0]}", None, reason)

    async def _read_all(self, sitemaps: list[tuple[str, str]]) -> None:
        """Level by level, and recorded in order, so that the outcome does not depend on which answers first."""
        for _ in range(self._run.limits.sitemap_depth):
            children = []
            self._run.progress.stage("Reading sitemaps", len(sitemaps))
            for batch in batches(self._unseen(sitemaps), _AT_ONCE):
                answers = await asyncio.gather(*(self._fetcher.fetch(url) for url, _ in batch), return_exceptions=True)
                for (url, named_by), fetched in zip(batch, answers, strict=True):
                    if isinstance(fetched, BaseException):
                        raise fetched
                    children += self._record(url, named_by, fetched, self._read(fetched))
                    self._run.progress.advance()
            sitemaps = children
        for url, named_by in self._unseen(sitemaps):
            reason = say.nested_too_deep(self._run.limits.sitemap_depth)
            self._listing.add_unreadable(url, named_by, reason)

    async def _read_sitemaps_listed_as_pages(self) -> None:
        """Last, so that a sitemap which is also named in the right way has been read."""
        for _ in range(self._run.limits.sitemap_depth):
            for named_by, suspects in self._listing.take_suspects().items():
                await self._try_suspects(named_by, suspects)

    async def _try_suspects(self, named_by: str, suspects: list[str]) -> None:
        found, wrong = [], 0
        for url in sorted(set(suspects), key=lambda url: ("sitemap" not in url.lower(), url)):
            if url in self._seen or url not in self._run.scope or wrong == _MOST_WRONG_SUSPECTS:
                continue
            fetched = await self._fetcher.fetch(url, is_guess=True)
            sitemap = self._read(fetched)
            # A feed is a document of its own, which a site may well want found.
            if isinstance(sitemap, NotASitemap) or sitemap.is_feed:
                wrong += 1
            elif fetched.url not in self._seen:
                found.append(url)
                await self._read_all(self._record(url, None, fetched, sitemap))
        if found:
            self._listing.add_sitemaps_listed_as_pages(named_by, found)

    async def _note_the_other_sitemaps(self) -> None:
        """An audit that starts on a sitemap or in a folder may see only a part of what the site lists."""
        seen = set(map(_without_scheme, self._seen))
        for origin in sorted(
            set(map(urls.origin_of, self._run.options.url)) - self._searched if self._were_read else ()
        ):
            robots = await self._fetcher.robots(origin)
            named = (
                self._listing.named_in(f"{origin}/robots.txt", robots.sitemaps) if isinstance(robots, Robots) else []
            )
            for url in named or await self._usual_sitemap(origin, seen):
                if _without_scheme(url) not in seen:
                    self._listing.add_not_asked_for(url)

    async def _usual_sitemap(self, origin: str, seen: set[str]) -> list[str]:
        """Finds the first at the usual locations, unless the audit has read one of those."""
        usual = [f"{origin}{self._run.record.base_path}{name}" for name in USUAL_LOCATIONS]
        for url in usual if seen.isdisjoint(map(_without_scheme, usual)) else ():
            fetched = await self._fetcher.fetch(url, is_guess=True)
            if not fetched.response or _is_unclear(fetched.response.status) or isinstance(self._read(fetched), Sitemap):
                return [fetched.url]
        return []

    def _judge_empty_news(self) -> None:
        """A news sitemap holds only the last two days' articles."""
        for url, named_by, sitemap in self._empty_news:
            if self._listing.hosts:
                self._listing.add_sitemap(url, sitemap)
                self._run.record.note(say.empty_news_sitemap(url))
            else:
                self._listing.add_unreadable(url, named_by, say.LISTS_NO_URL)

    async def _note_what_google_refuses(self) -> None:
        for url, outer in self._indexes.nested():
            self._listing.add_nested(url, outer)
        for url in filter(self._run.scope.has_host_of, self._were_read):
            origin = urls.origin_of(url)
            robots = await self._fetcher.robots(origin)
            if isinstance(robots, Robots) and robots.disallows_googlebot(url):
                self._listing.add_blocked(url, f"{origin}/robots.txt")

    def _unseen(self, sitemaps: list[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(url, named_by) for url, named_by in dict(sitemaps).items() if url not in self._seen]

    def _read(self, fetched: Fetched) -> Sitemap | NotASitemap:
        if fetched.response is None:
            return NotASitemap(fetched.problem)
        if fetched.response.status == 401:
            return NotASitemap(say.needs_credentials(why_401(self._run, fetched.url)))
        if not 200 <= fetched.response.status < 300:
            return NotASitemap(say.returns_status(fetched.response.status))
        try:
            return read_sitemap(fetched.response.body, self._run.limits.sitemap_maxsize)
        except NotASitemap as error:
            return error

    def _record(
        self, url: str, named_by: str | None, fetched: Fetched, sitemap: Sitemap | NotASitemap
    ) -> list[tuple[str, str]]:
        is_repeat = url in self._seen or (isinstance(sitemap, Sitemap) and fetched.url in self._seen)
        self._seen.update((url, fetched.url))
        if isinstance(sitemap, NotASitemap):
            if sitemap.empty and _is_for_news(url, sitemap.empty):
                self._empty_news.append(_EmptyNews(url, named_by, sitemap.empty))
            else:
                self._listing.add_unreadable(url, named_by, sitemap.reason)
            return []
        if above := self._indexes.led_back_to(url, named_by, sitemap):
            self._listing.add_unreadable(url, named_by, say.leads_back(above))
            return []
        children = [] if is_repeat else self._listing.add_sitemap(fetched.url, sitemap)
        self._indexes.add(url, fetched.url, named_by, sitemap, children)
        self._were_read |= dict.fromkeys((url, fetched.url))
        self._run.progress.advance()
        return [(child, fetched.url) for child in children]


def _is_for_news(url: str, empty: Sitemap) -> bool:
    """Only a sound file counts, because one that is cut or garbled may have lost its entries."""
    return not empty.faults and (empty.is_for_news or _NEWS.search(urls.without_origin(url)) is not None)


def _without_scheme(url: str) -> str:
    """A robots.txt often names a sitemap with another scheme, or with or without `www`."""
    return urls.host_key(url) + urls.without_origin(url)


def _is_unclear(status: int) -> bool:
    return status == 429 or status >= 500
