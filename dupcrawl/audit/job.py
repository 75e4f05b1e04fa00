"""What one command works with."""

import time
from dataclasses import dataclass, field
from enum import Enum, auto

from dupcrawl.extract.page import Recipe
from dupcrawl.model.limits import Limits
from dupcrawl.model.options import Options
from dupcrawl.model.run import Run
from dupcrawl.model.scope import Scope
from dupcrawl.model.work import NoProgress, Progress
from dupcrawl.similarity.matching import Tools
from dupcrawl.store.store import Store
from dupcrawl.workers.pool import WorkerPool


class Verb(Enum):
    CRAWL = auto()
    ANALYZE = auto()
    MERGE = auto()


@dataclass
class Job:
    verb: Verb
    options: Options
    limits: Limits
    store: Store
    run: Run
    workers: WorkerPool
    baseline: frozenset[str] = frozenset()
    progress: Progress = field(default_factory=NoProgress)
    cut_by: str | None = None
    """Why the run was told to stop. The analysis reads it from its thread, and skips what is optional."""
    started: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.scope = Scope(self.options, self.run.hosts)
        self.recipe = recipe_for(self.options, self.run)
        self.recipe_key = self.recipe.key

    @property
    def tools(self) -> Tools:
        return Tools(self.store.texts, self.workers, self.progress)

    def close(self) -> None:
        self.workers.close()
        self.store.close()


def recipe_for(options: Options, run: Run) -> Recipe:
    return Recipe(options.content_css, options.drop_css, options.follow_links, run.preview)
