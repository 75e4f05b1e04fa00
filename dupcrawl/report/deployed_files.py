"""Keeps track of the server files in a folder, which outlast the runs that do not write them."""

import csv
import hashlib
from collections.abc import Collection, Container
from pathlib import Path

from dupcrawl.messages import servers as say
from dupcrawl.report.own_files import OwnFiles
from dupcrawl.servers.files import SERVERS

REDIRECTS = "redirects.csv"


class DeployedFiles:
    """The ledger says for each server file which redirects it was made from."""

    def __init__(self, folder: Path, outputs: Collection[str], own: OwnFiles) -> None:
        self._folder, self._own = folder, own
        names = ((f"plan/{name}", key) for key, server in SERVERS.items() for name in server.files)
        self._server_of = {folder / name: key for name, key in names if name in outputs}
        self._digests: dict[Path, str] = {}

    def __contains__(self, file: Path) -> bool:
        return file in self._server_of

    def notes(self, written: Container[Path], table: Path | None) -> list[str]:
        """`table` is the draft of the new redirects.csv, which a run without a verdict lacks."""
        behind = [file for file in self._kept(written) if table and self._made_from(file) != self._digest(table)]
        servers = list(dict.fromkeys(map(self._server_of.__getitem__, behind)))
        return [say.files_are_outdated(list(map(self._own.name_of, behind)), servers)] if behind else []

    def ledger_entries(self, written: Container[Path], table: Path | None) -> dict[str, str]:
        new = {self._entry(file): self._digest(table) for file in self._server_of if table and file in written}
        return new | {self._entry(file): self._made_from(file) for file in self._kept(written)}

    def _kept(self, written: Container[Path]) -> list[Path]:
        there = (file for file in self._server_of if file not in written and file.is_file())
        return [file for file in there if not self._own.is_foreign(file)]

    def _entry(self, file: Path) -> str:
        return f"{REDIRECTS} of {self._own.name_of(file)}"

    def _made_from(self, file: Path) -> str:
        """A file that the ledger says nothing about was written together with the folder's redirects.csv."""
        return self._own.checksums.get(self._entry(file)) or self._digest(self._folder / REDIRECTS)

    def _digest(self, table: Path) -> str:
        """Only sources and targets count, in any order, so a redirect that goes live changes nothing."""
        if table not in self._digests:
            try:
                with table.open(encoding="utf-8-sig", errors="replace", newline="") as file:
                    pairs = sorted(" ".join(row[:2]) for row in csv.reader(file))
            except (OSError, csv.Error):
                pairs = []
            self._digests[table] = hashlib.sha256("\n".join(pairs).encode()).hexdigest()
        return self._digests[table]
