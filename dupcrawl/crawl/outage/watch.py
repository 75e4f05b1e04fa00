"""The watch over all of the site's origins, as the spider, the downloader and the store's pipeline see it."""

from itertools import islice

from scrapy.crawler import Crawler

from dupcrawl import urls
from dupcrawl.audit.run import Run
from dupcrawl.config.options import is_web_address, without_secret
from dupcrawl.crawl.http import downloads
from dupcrawl.crawl.http.fetcher import Fetcher, KnownFile
from dupcrawl.crawl.items import PageItem
from dupcrawl.crawl.outage.holding import Held
from dupcrawl.crawl.outage.host import HostWatch, Release
from dupcrawl.crawl.outage.known_good import KnownGood
from dupcrawl.crawl.outage.symptoms import Health, symptom_of, symptom_of_page, unchanged
from dupcrawl.crawl.reading import read_in_worker
from dupcrawl.crawl.running import Postponed
from dupcrawl.messages import crawling as say
from dupcrawl.model.listing import SitemapState
from dupcrawl.model.page import Purpose
from dupcrawl.model.response import Outcome
from dupcrawl.model.text import Reading

_STORED_PAGES_TO_TRY = 200


class Watch:
    release: Release
    """Set by the pipeline that stores."""

    def __init__(self, crawler: Crawler, run: Run, fetcher: Fetcher) -> None:
        self._crawler, self._run, self._fetcher = crawler, run, fetcher
        self._hosts: dict[str, HostWatch] = {}
        self._is_build = bool(run.options.fetch_from) and not run.options.preview_origin
        fetcher.wait_until_up = lambda url: self.over(url).wait_until_up()

    @staticmethod
    def of(crawler: Crawler) -> "Watch":
        watch: Watch = crawler.spider.watch  # type: ignore[union-attr]
        return watch

    def over(self, url: str) -> HostWatch:
        origin = urls.origin_of(url)
        if origin not in self._hosts:
            self._hosts[origin] = HostWatch(self._crawler, self._fetcher, origin, lambda *page: self.release(*page))
        return self._hosts[origin]

    def admit(self, item: PageItem) -> None:
        reading = item.served_reading or item.reading
        assert reading, "BoilerplatePipeline comes first"
        if item.pending.purpose is Purpose.VARIANT:
            self.release(item, False)
        elif self._is_build or item.response.failure is Outcome.BLOCKED:
            self.release(item, not self._is_build)
        else:
            symptom = unchanged(item.url) if item.is_confirmed else symptom_of(item.response, reading)
            self.over(item.url).admit(Held(item, symptom))

    def settle(self) -> bool:
        """Has all that is held checked, so that each wave ends by asking once more. True until that is done."""
        unsettled = [host for host in self._hosts.values() if host.settle()]
        return bool(unsettled)

    def take_repeats(self) -> bool:
        """Whether pages were left queued, to be asked for again."""
        waiting = [host for host in self._hosts.values() if host.has_repeats]
        for host in waiting:
            host.has_repeats = False
        return bool(waiting)

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()

    def recall_known_good(self) -> None:
        """A resumed run needs the pages that worked, because the site may still be down."""
        store, url_file = self._run.store, without_secret(self._run.options.url_file or "")
        for url, state in store.frontier.sitemaps().items():
            if state is SitemapState.READ and is_web_address(url) and url in self._run.scope and url != url_file:
                self._fetcher.smallest_files.setdefault(urls.origin_of(url), KnownFile(url, 0))
        served = (page for page in store.pages.starting_at("") if page.is_real and not page.rendered)
        with store.texts:
            for page in list(islice(served, _STORED_PAGES_TO_TRY)):
                symptom = symptom_of_page(page.status, Reading(page.signals, store.texts.blocks(page.id)))
                if symptom.health is not Health.BAD:
                    self.over(page.url).known_good.add(KnownGood(page.url, symptom))

    def known_good(self) -> list[KnownGood]:
        return [known for host in self._hosts.values() for known in host.known_good.pages]

    async def listing_stands(self) -> bool:
        """Whether each sitemap and robots.txt that failed does so again while its site is up."""
        doubted = dict(self._fetcher.doubted)
        options = self._run.options
        has_a_start = self._fetcher.smallest_files or options.url_file or options.follow_links
        if self._is_build or not doubted or not has_a_start:
            return True
        await self._add_start_pages()
        for url in {urls.origin_of(url): url for url in doubted}.values():
            await self.over(url).wait_until_up()
        for url, symptom in doubted.items():
            if symptom is not await self._fetcher.check_file(url):
                return False
        return True

    async def _add_start_pages(self) -> None:
        for url, answer in self._fetcher.pages_at_hand.items():
            response = downloads.from_response(url, answer, downloads.kept_headers(answer, is_preview=False))
            symptom = symptom_of(response, await read_in_worker(response, self._run))
            if symptom.health is not Health.BAD:
                self.over(url).known_good.add(KnownGood(url, symptom))
            elif symptom.outcome is Outcome.PAGE and symptom.size and not self._fetcher.smallest_files:
                self._run.stop.cut(say.says_it_is_down(url), "outage")
                raise Postponed
