"""Puts made-up pages straight into a store, for the benchmarks that leave the crawl out."""

from collections.abc import Iterable
from pathlib import Path

from dupcrawl import urls
from dupcrawl.audit.run import Run, Verb
from dupcrawl.config.limits import Limits
from dupcrawl.config.options import parse_options
from dupcrawl.model.history import RunRecord
from dupcrawl.model.page import Purpose, ShutOut
from dupcrawl.model.response import Outcome, Response
from dupcrawl.model.signals import CanonicalState, Signals
from dupcrawl.model.text import Blocks, Reading
from dupcrawl.similarity.signature import signed_content
from dupcrawl.store.frontier import Listed, Planned
from dupcrawl.store.store import Store
from dupcrawl.workers.pool import WorkerPool

ORIGIN = "https://shop.example"


def stored_run(folder: Path, pages: Iterable[tuple[str, str, list[str]]], **arguments: object) -> Run:
    """Each page is a path, a title and lines of plain words. It is listed, and names itself as canonical."""
    store, options = Store(folder, create=True), parse_options(arguments)
    record = RunRecord(options.to_store(), start_url=f"{ORIGIN}/", hosts=[urls.host_key(f"{ORIGIN}/")], listed=True)
    run = Run(Verb.CRAWL, options, Limits(), store, record, WorkerPool())
    for path, title, lines in pages:
        url, blocks = ORIGIN + path, Blocks.of(lines, lines)
        store.frontier.add_listed([Listed(url, 1, f"{ORIGIN}/sitemap.xml")])
        store.frontier.queue([Planned(url, Purpose.PAGE)])
        (pending,) = store.frontier.queued(0, 1)
        signals = Signals(Outcome.PAGE, title=title, canonical=url, canonical_state=CanonicalState.SELF)
        store.pages.put_response(pending.page, record.number, Response(url, 200, size=10 * len(blocks.text)), None)
        store.pages.put_reading(pending.page, run.recipe_key, Reading(signals, blocks))
        store.pages.put_content(pending.page, signed_content(blocks, b""))
        store.frontier.mark_done(pending.page, ShutOut.NOBODY)
    store.save_run(record)
    return run
