"""Records what sitemaps and `url_file` list, and what is wrong with them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dupcrawl.audit.inputs import load_url_list
from dupcrawl.audit.job import Job
from dupcrawl.extract.sitemap import Entry, Sitemap
from dupcrawl.model import urls
from dupcrawl.model.listing import Fault, ListingFault
from dupcrawl.model.options import without_secret
from dupcrawl.model.phrases import counted, megabytes, shortened
from dupcrawl.model.signals import Alternate
from dupcrawl.store.frontier import Listed

_PROTOCOL_URLS = 50_000
_PROTOCOL_BYTES = 50 * 2**20


class Listing:
    def __init__(self, job: Job) -> None:
        self._frontier, self._preview = job.store.frontier, job.run.preview
        self.hosts: Counter[str] = Counter()
        """How many pages are listed on each."""
        self.first_problem: str | None = None

    def add_file(self, location: str) -> None:
        listed, invalid = load_url_list(location)
        location = without_secret(location)
        self._frontier.add_sitemap(location, is_whole=True)
        self._frontier.add_listed(Listed(url, 1, location, ()) for url in listed)
        self._frontier.add_faults(
            ListingFault(
                Fault.INVALID_URL, shortened(entry, 2000), location, f"Line {line} of {location} is no full URL."
            )
            for line, entry in invalid
        )

    def add_sitemap(self, url: str, sitemap: Sitemap) -> list[str]:
        """Returns the sitemaps that it names."""
        self._frontier.add_sitemap(url, sitemap.is_whole)
        faults = [ListingFault(Fault.MALFORMED, url, None, " ".join(sitemap.faults))] if sitemap.faults else []
        count = len(sitemap.pages) + len(sitemap.children)
        if count > _PROTOCOL_URLS or sitemap.size > _PROTOCOL_BYTES:
            faults.append(
                ListingFault(
                    Fault.TOO_LARGE, url, None, f"It has {counted(count, 'URL')} in {megabytes(sitemap.size)}."
                )
            )
        pages = list(self._resolved(sitemap.pages, url, faults))
        self.hosts.update(urls.host_key(page.url) for page in pages)
        self._frontier.add_listed(pages)
        children = [child.url for child in self._resolved(sitemap.children, url, faults)]
        self._frontier.add_faults(faults)
        return children

    def add_robots(self, url: str, sitemaps: Iterable[str]) -> list[str]:
        faults: list[ListingFault] = []
        named = [entry.url for entry in self._resolved(map(Entry, sitemaps), url, faults)]
        self._frontier.add_faults(faults)
        return named

    def add_unreadable(self, url: str, named_by: str | None, reason: str) -> None:
        self.first_problem = self.first_problem or f"The sitemap {url} cannot be read: {reason}."
        self._frontier.add_sitemap(url, is_whole=False)
        self._frontier.add_faults([ListingFault(Fault.UNREADABLE, url, named_by, f"It cannot be read: {reason}.")])

    def _resolved(self, entries: Iterable[Entry], source: str, faults: list[ListingFault]) -> Iterator[Listed]:
        for loc, alternates in entries:
            url = self._url(loc, source)
            if url is None or not urls.is_absolute(loc):
                problem = "is relative" if url else "is no http or https URL"
                detail = f'{source} lists "{shortened(loc)}", which {problem}.'
                faults.append(ListingFault(Fault.INVALID_URL, url or shortened(loc, 2000), source, detail))
            if url:
                named = (
                    (hreflang.strip().lower().replace("_", "-"), self._url(href, source))
                    for hreflang, href in alternates
                )
                yield Listed(url, 1, source, tuple(Alternate(hreflang, target) for hreflang, target in named if target))

    def _url(self, loc: str, source: str) -> str | None:
        if not urls.is_absolute(loc):
            # Prose is not a relative URL, and "example.com/page" lacks only its scheme.
            if " " in loc.strip() and not loc.startswith(("/", ".")):
                return None
            if loc.removeprefix("www.").startswith(f"{urls.host_key(source)}/"):
                loc = f"//{loc}"
        url = urls.normalise(loc, source)
        return self._preview.public(url) if url and self._preview else url
