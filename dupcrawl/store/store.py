"""One audit folder's store, and the life of a run in it."""

import contextlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dupcrawl.model.errors import AuditError
from dupcrawl.model.run import PastFinding, Run
from dupcrawl.model.text import pack_keys, unpack_keys
from dupcrawl.model.work import batches
from dupcrawl.store.database import Database, StoreError, describe_failure
from dupcrawl.store.embeddings import Embeddings
from dupcrawl.store.frontier import Frontier, State
from dupcrawl.store.packing import pack, unpack
from dupcrawl.store.pages import Pages
from dupcrawl.store.texts import StoredTexts

_FINDINGS_PER_CHUNK = 2000


class Store:
    def __init__(self, folder: Path, *, create: bool = False, read_only: bool = False) -> None:
        self.folder = folder
        self._database = Database(folder, create=create, read_only=read_only)
        self.path = self._database.path
        self.frontier = Frontier(self._database)
        self.pages = Pages(self._database)
        self.embeddings = Embeddings(self._database)
        self.texts = StoredTexts(self.path)

    def commit(self) -> None:
        self._database.commit()

    def close(self) -> None:
        self._database.close()

    @contextlib.contextmanager
    def plain_errors(self) -> Iterator[None]:
        """A full disk or a damaged file becomes a message for the user."""
        try:
            yield
        except StoreError as error:
            raise AuditError(describe_failure(self.path, error)) from error

    def latest_run(self) -> Run | None:
        stored = self._database.value("SELECT 1 FROM sqlite_master") and self._database.get_meta("run")
        return Run(**stored) if stored else None

    def save_run(self, run: Run) -> None:
        """Commits it, with all that was written since the last commit."""
        self._database.set_meta("run", asdict(run))
        self.commit()

    def begin_run(self, run: Run) -> None:
        """Numbers the run and makes it the current one. Until the next commit, the earlier one is intact."""
        if last := self.latest_run():
            run.number = last.number + 1
            run.previous = last.number if last.has_verdict else last.previous
            if set(last.hosts).isdisjoint(run.hosts):
                run.previous = None
            # A preview's ETags say nothing about the live site's pages.
            if last.arguments.get("fetch_from") != run.arguments.get("fetch_from"):
                self.pages.forget_all()
        self.frontier.clear()

    def finish_run(self, run: Run, open_findings: Iterable[PastFinding] | None) -> None:
        """`open_findings` is None for a run without a verdict, which the next run is not compared with."""
        run.finished, run.has_verdict = True, open_findings is not None
        if open_findings is not None:
            self._database.execute("DELETE FROM history WHERE run IS NOT ?", run.previous)
            for chunk in batches(open_findings, _FINDINGS_PER_CHUNK):
                self._database.execute(
                    "INSERT INTO history VALUES (?, ?)", run.number, pack(json.dumps(chunk).encode())
                )
            self.pages.forget_unused()
        self.save_run(run)
        self._database.connection.executescript("PRAGMA incremental_vacuum")

    def past_findings(self, run_number: int) -> Iterator[PastFinding]:
        for chunk in self._database.column("SELECT findings FROM history WHERE run = ? ORDER BY rowid", run_number):
            yield from (PastFinding(*fields) for fields in json.loads(unpack(chunk)))

    def last_analysis(self) -> dict[str, Any] | None:
        """The arguments behind the outputs that are now in the folder."""
        arguments: dict[str, Any] | None = self._database.get_meta("analysis")
        return arguments

    def baseline(self) -> frozenset[str] | None:
        """The ids that the run's baseline held when the run began."""
        ids = self._database.get_meta("baseline")
        return None if ids is None else frozenset(ids)

    def save_baseline(self, ids: Iterable[str]) -> None:
        self._database.set_meta("baseline", sorted(ids))

    def site_template(self) -> frozenset[int]:
        return frozenset(unpack_keys(bytes.fromhex(self._database.get_meta("template") or "")))

    def save_analysis(self, arguments: dict[str, Any], site_template: frozenset[int]) -> None:
        self._database.set_meta("analysis", arguments)
        self._database.set_meta("template", pack_keys(site_template).hex())
        self.commit()

    def absorb(self, shard: "Store") -> None:
        """Adds a shard's URLs and pages to the current run."""
        target, source = self._database.connection, shard._database
        target.executemany(
            """INSERT INTO urls (url, state, found_by, hops, listings, sitemap, alternates, shut_out)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (url) DO UPDATE SET
                found_by = min(found_by, excluded.found_by), shut_out = max(shut_out, excluded.shut_out),
                state = min(state, excluded.state)""",
            source.execute("SELECT url, state, found_by, hops, listings, sitemap, alternates, shut_out FROM urls"),
        )
        self.embeddings.absorb(shard.embeddings)
        fetched = f"WHERE url IN (SELECT url FROM urls WHERE state = {State.DONE})"
        for table in ("sitemaps", "listing_faults", "responses", "readings", "contents"):
            rows = source.execute(f"SELECT * FROM {table} {'' if table in ('sitemaps', 'listing_faults') else fetched}")
            target.executemany(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
