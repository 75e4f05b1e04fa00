"""The cluster members whose copies the site has all dealt with."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Fact, Site
from dupcrawl.model.ids import PageId
from dupcrawl.model.work import tracked


@dataclass(frozen=True)
class Originals(Fact):
    pages: Collection[PageId]
    """The cluster members that have copies, all of which are noindex or name an indexable member as canonical."""

    @classmethod
    def compute(cls, site: Site) -> Self:
        clusters, found = site.get(Clusters), set()
        for cluster in tracked(site.tools.progress, "Finding originals", clusters, len(clusters)):
            members, copies = clusters.members(cluster), defaultdict(list)
            indexable = {page.url for page in members if page.indexable}
            for page in members:
                copies[page.content_hash].append(page)
            for best, *others in copies.values():
                rivals = (page for page in others if not page.signals.noindex and page.canonicalised_to != best.url)
                if others and all(page.canonicalised_to in indexable for page in rivals):
                    found.add(best.id)
        return cls(found)
