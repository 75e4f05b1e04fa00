"""A stored crawl, for the commands that change nothing."""

from dupcrawl.facts.page_table import PageTable
from dupcrawl.facts.site import Site
from dupcrawl.model.history import RunRecord
from dupcrawl.model.limits import Limits
from dupcrawl.model.options import Options
from dupcrawl.model.scope import Scope
from dupcrawl.model.work import InProcess, Progress, Tools
from dupcrawl.store.store import Store


def site_to_read(store: Store, record: RunRecord, options: Options, progress: Progress) -> Site:
    return Site(
        options=options,
        limits=Limits(),
        record=record,
        scope=Scope(options, record.hosts),
        store=store,
        tools=Tools(store.texts, InProcess(), progress),
        pages=PageTable(store.pages, progress=progress),
        traffic=store.traffic() if options.traffic else (),
    )
