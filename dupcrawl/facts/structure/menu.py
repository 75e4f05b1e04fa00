"""The pages that the site's menus link to."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from dupcrawl.extract.page import Recipe, links_in_menus
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.destinations import Destinations
from dupcrawl.facts.structure.links import Links
from dupcrawl.model.page import Page

_PAGES_READ = 5


@dataclass(frozen=True)
class Menu(Fact):
    urls: frozenset[str]

    @classmethod
    def compute(cls, site: Site) -> Self:
        sample = site.pages.sample(site.pages.is_html, _PAGES_READ)
        calls = ((site.store.pages.response(page.id), Recipe(preview=site.record.preview)) for page in sample)
        menus = site.tools.executor.map(links_in_menus, calls)
        counts = Counter(end for links in menus for end in set(map(site.get(Destinations).end_of, links)))
        return cls(frozenset(url for url, count in counts.items() if count * 2 > len(sample)))


def is_in_the_menu(site: Site, page: Page) -> bool:
    """The count of links comes first, as it spares most audits the reading of menus."""
    links = site.get(Links)
    return links.inlinks(page.id) * 2 >= links.real_pages - 1 > 0 and page.url in site.get(Menu).urls
