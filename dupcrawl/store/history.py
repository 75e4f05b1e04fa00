"""The runs of an audit folder, and the findings that the next one is compared with."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from dupcrawl.model.history import PastFinding, PastPage, RunFigures, RunRecord
from dupcrawl.model.page import FoundBy
from dupcrawl.model.work import batches
from dupcrawl.store.database import ID_OF, Database
from dupcrawl.store.formats.leftovers_of_1 import run_record, url_of_today

_COUNTS = ("pages", "clusters", "error", "warning", "notice", "new", "fixed")
_ROWS_AT_ONCE = 2000
_URL_OF = "(SELECT url FROM urls WHERE id = findings.{})"
_PHRASE_OF = "(SELECT phrase FROM phrases WHERE id = findings.{})"
_PHRASE_ID = "(SELECT id FROM phrases WHERE phrase = ?)"
_RAISED_IN = "@"
"""In the column `start`, this and a run's number follow the checksum of a finding that was only remembered."""


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def latest_run(self) -> RunRecord | None:
        # A file that a run had only just created has no tables.
        if not self._database.value("SELECT 1 FROM sqlite_master"):
            return None
        stored = self._database.value("SELECT record FROM runs ORDER BY number DESC LIMIT 1")
        return run_record(json.loads(stored)) if stored else None

    def save_run(self, record: RunRecord) -> None:
        self._database.execute("UPDATE runs SET record = NULL WHERE number < ? AND record IS NOT NULL", record.number)
        self._database.execute(
            """INSERT INTO runs (number, previous, fetch_from, record) VALUES (?, ?, ?, ?)
            ON CONFLICT (number) DO UPDATE SET record = excluded.record""",
            *(record.number, record.previous, record.fetch_from, json.dumps(asdict(record))),
        )

    def save_verdict(
        self, record: RunRecord, figures: RunFigures, findings: Iterable[PastFinding], pages: Iterable[PastPage]
    ) -> None:
        """Keeps the previous run's too, which `analyze` compares with, and those of the live site's last run."""
        database, counts = self._database, json.dumps(dict(zip(_COUNTS, figures[1:], strict=True)))
        sql = "UPDATE runs SET finished_at = ?, figures = ? WHERE number = ?"
        database.execute(sql, figures.finished, counts, record.number)
        for table in ("findings", "past_pages", "past_texts"):
            sql = f"DELETE FROM {table} WHERE run IS NOT ? AND run IS NOT ?"
            database.execute(sql, record.previous, record.previous_live)
        database.execute(
            """DELETE FROM phrases WHERE id IN (SELECT id FROM phrases EXCEPT SELECT fix FROM findings
            EXCEPT SELECT source FROM findings EXCEPT SELECT related_source FROM findings)"""
        )
        url = ID_OF.format("?")
        for some in batches(pages, _ROWS_AT_ONCE):
            database.execute_each(f"INSERT INTO past_pages VALUES ({record.number}, {url}, ?, ?, ?)", some)
        for batch in batches(findings, _ROWS_AT_ONCE):
            named = (one for past in batch for one in (past.url, past.related_url, past.closest_url))
            database.give_ids(one for one in dict.fromkeys(named) if one is not None)
            phrases = dict.fromkeys(one for past in batch for one in (past.fix, past.source, past.related_source))
            database.execute_each("INSERT OR IGNORE INTO phrases (phrase) VALUES (?)", zip(phrases))
            database.execute_each(
                f"""INSERT INTO findings VALUES ({record.number}, ?, ?, {url}, {url}, ?, ?,
                    {_PHRASE_ID}, {_PHRASE_ID}, {_PHRASE_ID}, {url}, ?, ?, ?)""",
                (_storable(past, record.number) for past in batch),
            )

    def figures_up_to(self, run: int) -> dict[int, RunFigures]:
        """By number: of this run if it has had its verdict, and of the runs that lead up to it."""
        rows = self._database.execute(
            """WITH RECURSIVE line(number) AS (SELECT ? UNION SELECT previous FROM runs JOIN line USING (number))
            SELECT number, finished_at, figures FROM runs JOIN line USING (number)
            WHERE figures IS NOT NULL ORDER BY number""",
            run,
        )
        return {
            number: RunFigures(finished, *map(json.loads(counts).get, _COUNTS)) for number, finished, counts in rows
        }

    def findings(self, run: int) -> Iterator[PastFinding]:
        named, related, closest = map(_URL_OF.format, ("url", "related_url", "closest_url"))
        phrases = ", ".join(map(_PHRASE_OF.format, ("fix", "source", "related_source")))
        rows = self._database.execute(
            f"""SELECT code, severity, {named}, {related}, cluster, detail, {phrases},
                {closest}, start, first_seen, cause
            FROM findings WHERE run = ? ORDER BY rowid""",
            run,
        )
        for code, severity, url, related_url, cluster, detail, *texts, closest_url, start, first_seen, cause in rows:
            url, related_url, closest_url = (one and self._today(one) for one in (url, related_url, closest_url))
            shown = (code, severity, url, related_url, cluster, detail, *texts)
            checksum, _, raised_in = (start or "").partition(_RAISED_IN)
            yield PastFinding._make((*shown, closest_url, checksum or None, first_seen, cause, int(raised_in or run)))

    def keep_arguments(self, record: RunRecord) -> None:
        """Only the latest run keeps its record. Of the others' arguments, those are kept that findings still need."""
        raised_in = f"CAST(substr(start, instr(start, '{_RAISED_IN}') + 1) AS INTEGER)"
        sql = f"SELECT DISTINCT CASE WHEN instr(start, '{_RAISED_IN}') THEN {raised_in} ELSE run END FROM findings"
        needed, known = set(self._database.column(sql)), self.arguments() | {record.number: record.arguments}
        self._database.set_meta("arguments", [(run, stored) for run, stored in known.items() if run in needed])

    def arguments(self) -> dict[int, dict[str, Any]]:
        """By the number of the run. Older releases kept none."""
        return dict(self._database.get_meta("arguments") or ())

    def first_seen(self, run: int, *codes: str) -> dict[str, int]:
        """By URL, for the findings with these codes."""
        sql = f"""SELECT {_URL_OF.format("url")}, first_seen FROM findings
            WHERE run = ? AND code IN (SELECT value FROM json_each(?))"""
        return dict(self._database.execute(sql, run, json.dumps(codes)))

    def count(self, run: int) -> int:
        return int(self._database.value("SELECT count(*) FROM findings WHERE run = ?", run))

    def related_urls(self, run: int, code: str) -> dict[str, str]:
        """By URL, for the findings with this code."""
        columns = ", ".join(map(_URL_OF.format, ("url", "related_url")))
        return dict(self._database.execute(f"SELECT {columns} FROM findings WHERE run = ? AND code = ?", run, code))

    def pages_not_met_again(self, run: int) -> Iterator[PastPage]:
        """Those that were indexable in this run, and of which the latest one knows nothing."""
        rows = self._database.execute(
            """SELECT url, source, start, content_hash FROM past_pages JOIN urls ON urls.id = page
            WHERE run = ? AND page NOT IN (SELECT page FROM frontier) ORDER BY url""",
            run,
        )
        return (past for past in map(PastPage._make, rows) if self._today(past.url) == past.url)

    def page(self, run: int, url: str) -> PastPage | None:
        """None unless it was indexable when this run, or the last one before it, read it."""
        sql = f"SELECT source, start, content_hash FROM past_pages WHERE run = ? AND page = {ID_OF.format('?')}"
        row = self._database.execute(sql, run, url).fetchone()
        return PastPage(url, *row) if row else None

    def content_hash(self, run: int, url: str) -> str | None:
        page = self.page(run, url)
        return page.content_hash if page else None

    def _today(self, url: str) -> str:
        sql = f"SELECT 1 FROM frontier WHERE page = {ID_OF.format('?')} AND found_by != {FoundBy.HISTORY}"
        return url_of_today(url, lambda one: bool(self._database.value(sql, one)))


def _storable(finding: PastFinding, run: int) -> tuple[object, ...]:
    # A script can put half of a surrogate pair into the evidence, and SQLite refuses that.
    if not finding.detail.isascii():
        finding = finding._replace(detail=finding.detail.encode(errors="replace").decode())
    if finding.last_raised != run:
        finding = finding._replace(start=f"{finding.start or ''}{_RAISED_IN}{finding.last_raised}")
    return finding[:-1]
