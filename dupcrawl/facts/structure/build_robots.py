"""What a build's robots.txt forbids Googlebot. The crawl disregards a ban on everything, to read the pages."""

from dataclasses import dataclass
from typing import Self

from dupcrawl import urls
from dupcrawl.config.options import Options
from dupcrawl.extract.robots import Robots
from dupcrawl.facts.page_table import Mask
from dupcrawl.facts.site import Fact, Site

_ANY_PATH = "/7c1e0b9f4a"
"""Only a rule about every URL matches this path."""


@dataclass(frozen=True)
class BuildBan(Fact):
    banned: Mask
    """The pages that such a ban covers, which are all but those that an Allow rule lets through."""
    outlasts_changes = True

    @classmethod
    def applies(cls, options: Options) -> bool:
        return bool(options.build_folder)

    @classmethod
    def compute(cls, site: Site) -> Self:
        robots, pages = Robots(200, site.record.build_robots.encode("latin-1")), site.pages
        if not robots.disallows_googlebot(urls.origin_of(site.record.start_url) + _ANY_PATH):
            return cls(~pages.everywhere)
        banned = (url for url in pages.urls if url in site.scope and robots.disallows_googlebot(url))
        return cls(pages.mask_of(filter(None, map(pages.id_of, banned))))
