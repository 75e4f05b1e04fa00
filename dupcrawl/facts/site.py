"""A read-only view of a stored crawl, and what a fact about it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from dupcrawl.config.limits import Limits
from dupcrawl.config.options import Options
from dupcrawl.facts.page_table import Change, Mask, PageTable
from dupcrawl.model.history import RunRecord
from dupcrawl.model.page import Page
from dupcrawl.model.stop import Stop
from dupcrawl.model.traffic import TrafficFile
from dupcrawl.model.work import Tools, tracked
from dupcrawl.store.store import Store
from dupcrawl.urls.scope import Scope


class Fact(ABC):
    """Something that is worked out from a site, once, when `Site.get` is first asked for it."""

    outlasts_changes: ClassVar[bool] = False
    """Whether it also holds for the site `with_changes`."""

    @classmethod
    @abstractmethod
    def compute(cls, site: "Site") -> Self: ...

    @classmethod
    def applies(cls, options: Options) -> bool:
        """Whether the arguments ask for it. If not, the checks that need it are off."""
        return True

    def covers(self, page: Page | None) -> bool:
        """Whether it is whole for this page, or for a URL that has none. If not, no finding's absence is a fix."""
        return True


F = TypeVar("F", bound=Fact)


@dataclass(frozen=True, kw_only=True)
class Site:
    options: Options
    limits: Limits
    record: RunRecord
    scope: Scope
    store: Store
    tools: Tools
    pages: PageTable
    traffic: Sequence[TrafficFile] = ()
    stop: Stop = field(default_factory=Stop)
    _facts: dict[type[Fact], Any] = field(default_factory=dict, repr=False)

    def get(self, fact: type[F]) -> F:
        known: F | None = self._facts.get(fact)
        if known is None:
            known = self._facts[fact] = fact.compute(self)
        return known

    def each_page(self, stage: str) -> Iterator[Page]:
        return tracked(self.tools.progress, stage, self.pages, len(self.pages))

    def with_changes(self, change: Change, where: Mask) -> "Site":
        """The site as it would be if some pages were different. Its facts are worked out anew."""
        lasting = {kind: fact for kind, fact in self._facts.items() if kind.outlasts_changes}
        return replace(self, pages=self.pages.with_changes(change, where), _facts=lasting)

    def knowing(self, *facts: Fact) -> "Site":
        """The site with these facts given."""
        return replace(self, _facts=self._facts | {type(fact): fact for fact in facts})

    def forgetting(self, *facts: type[Fact]) -> "Site":
        """The site with these facts to be worked out anew."""
        return replace(self, _facts={kind: fact for kind, fact in self._facts.items() if kind not in facts})

    @property
    def crawl_is_whole(self) -> bool:
        """Whether no limit and no interruption left a URL unread."""
        return not self.record.truncated and not self.store.frontier.has_pending()
