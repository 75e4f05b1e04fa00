"""Manuals and the like that are published in several versions, each in a folder of its own."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Self

from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.work import tracked
from dupcrawl.urls.editions import NO_FOLDER, Version, are_versions, versions_in


@dataclass(frozen=True)
class Versions(Fact):
    of_page: Mapping[PageId, Version]

    @classmethod
    def compute(cls, site: Site) -> Self:
        pages = site.pages
        real = list(compress(pages.urls, pages.columns["is_real"]))
        labels: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for url in tracked(site.tools.progress, "Looking for versions", real, len(real)):
            for root, label, rest in versions_in(url):
                labels[root, rest].add(label)
                if root + rest in pages:
                    labels[root, rest].add(NO_FOLDER)
        roots = {root for (root, rest), found in labels.items() if are_versions(root, rest, found)}
        of_page = {}
        for (root, rest), found in labels.items():
            unversioned = pages.id_of(root + rest)
            if root in roots and NO_FOLDER in found and unversioned and rest:
                of_page[unversioned] = Version(root, NO_FOLDER, rest)
        if roots:
            for url in real:
                version = next((one for one in versions_in(url) if one.root in roots), None)
                if version:
                    of_page[pages.id_at(pages.place_of_url(url))] = version
        return cls(of_page)
