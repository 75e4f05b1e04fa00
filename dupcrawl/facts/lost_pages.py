"""The pages that search engines could index in an earlier run, and no longer can."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

from dupcrawl.facts.duplicates.clusters import Clusters
from dupcrawl.facts.site import Fact, Site
from dupcrawl.facts.structure.misnamed import MisnamedCanonicals
from dupcrawl.messages.downloads import NOT_REQUESTED
from dupcrawl.model.history import LOST
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import BY_LINK, Page
from dupcrawl.model.response import Outcome

_REMEMBERED_FOR = timedelta(days=30)
_OF_A_DUPLICATE = ("unresolved_duplicate", "untranslated_alternate", "same_meaning")
_SERVED = (Outcome.PAGE, Outcome.NOT_HTML, Outcome.NEEDS_JAVASCRIPT, Outcome.NO_CONTENT)


@dataclass(frozen=True)
class OldRuns(Fact):
    """The runs that ended more than 30 days before this one."""

    numbers: Collection[int]
    outlasts_changes = True

    @classmethod
    def compute(cls, site: Site) -> Self:
        figures = site.store.history.figures_up_to(site.record.number)
        ends = {number: datetime.fromisoformat(one.finished) for number, one in figures.items()}
        # An analysis of a stored run gives the same findings on any later day.
        now = ends.get(site.record.number) or datetime.now(UTC)
        return cls({number for number, end in ends.items() if now - end > _REMEMBERED_FOR})


@dataclass(frozen=True)
class LostPages(Fact):
    pages: Collection[PageId]

    @classmethod
    def compute(cls, site: Site) -> Self:
        previous, history = site.record.previous, site.store.history
        if previous is None:
            return cls(())
        hidden = [page for page in site.pages.where(~site.pages.columns["indexable"]) if _is_hidden(page, site)]
        if not hidden:
            return cls(())
        raised, duplicates = history.first_seen(previous, LOST), history.first_seen(previous, *_OF_A_DUPLICATE)
        return cls({page.id for page in hidden if _is_lost(page, site, raised, duplicates)})


def is_disallowed(page: Page) -> bool:
    """A robots.txt that fails to load shuts Googlebot out too, but only for the time being."""
    return page.blocked_for_google and (page.outcome is not Outcome.BLOCKED or page.signals.detail == NOT_REQUESTED)


def _is_hidden(page: Page, site: Site) -> bool:
    if page.outcome not in _SERVED:
        return page.outcome is Outcome.BLOCKED and is_disallowed(page)
    if page.signals.noindex or page.blocked_for_google:
        return True
    if not page.canonicalised_to:
        return False
    target = site.pages.find(page.canonicalised_to)
    is_nowhere = page.canonicalised_to not in site.scope or bool(target and target.is_gone)
    return is_nowhere or page.id in site.get(MisnamedCanonicals).shares


def _is_lost(page: Page, site: Site, raised: Mapping[str, int], duplicates: Collection[str]) -> bool:
    if page.url in raised:
        return raised[page.url] not in site.get(OldRuns).numbers
    previous, history = site.record.previous or 0, site.store.history
    past = history.page(previous, page.url)
    if past is None or past.source in (None, BY_LINK) or page.url in duplicates:
        return False
    # The owner may hide either page of a pair, and so also the one that was chosen as keeper.
    cluster = site.get(Clusters).of(page.id)
    others = map(site.pages.__getitem__, cluster.pages if cluster else ())
    return not any(other.indexable and history.page(previous, other.url) for other in others)
