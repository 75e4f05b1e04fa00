"""Files that replace their earlier versions whole, or not at all."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, TextIO

from dupcrawl.messages import outputs as say
from dupcrawl.model.errors import AuditError
from dupcrawl.report.deployed_files import REDIRECTS, DeployedFiles
from dupcrawl.report.own_files import LEDGER, OwnFiles, checksum_of, files_named


def cannot_write(path: Path | str, error: BaseException) -> AuditError:
    return AuditError(say.cannot_write(path, getattr(error, "strerror", None) or error))


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.part")


class Staging:
    """Drafts are written beside their targets, and renamed only when all of them are complete."""

    def __init__(self, folder: Path, replacing: Sequence[str] = (), *, is_a_copy: bool = False) -> None:
        """Files with the names in `replacing` that get no draft are out of date.

        Publishing removes those that dupcrawl wrote and that nobody has changed since. Server files stay, because a
        server may include them, unless the folder only holds a copy of the outputs.
        """
        self._folder, self._own = folder, OwnFiles(folder, replacing)
        self._untouched = self._own.untouched(replacing)
        others = (file for file in files_named(folder, replacing) if file not in self._untouched)
        self._edited = {file: _name_for_a_copy(file) for file in others if not self._own.is_foreign(file)}
        self._targets: dict[Path, None] = {}
        self._deployed = DeployedFiles(folder, () if is_a_copy else replacing, self._own)

    @contextlib.contextmanager
    def open(self, name: str, mode: Literal["w", "a"] = "w") -> Iterator[TextIO]:
        with self.draft(name) as path, path.open(mode, encoding="utf-8", errors="replace", newline="") as file:
            yield file

    @contextlib.contextmanager
    def draft(self, name: str) -> Iterator[Path]:
        """Where to write it, for a library that opens its own file."""
        target = self._folder / name
        if self._own.is_foreign(target):
            raise AuditError(say.not_our_file(target))
        self._targets[target] = None
        try:
            if target.is_dir():
                raise IsADirectoryError(say.IS_A_FOLDER)
            target.parent.mkdir(exist_ok=True)
            yield draft_of(target)
        except OSError as error:
            raise cannot_write(target, error) from error

    def notes(self, still_to_draft: Iterable[str] = ()) -> list[str]:
        """Says where the edited files go that publishing replaces, and which server files fall behind."""
        targets = {*self._targets, *(self._folder / name for name in still_to_draft)}
        moving = ((file, copy) for file, copy in self._edited.items() if file in targets)
        notes = [say.edited_file_kept(*map(self._own.name_of, move)) for move in moving]
        return [*notes, *self._deployed.notes(targets, self._redirects_draft())]

    def _redirects_draft(self) -> Path | None:
        return draft_of(table) if (table := self._folder / REDIRECTS) in self._targets else None

    def publish(self) -> None:
        """On Windows a file that is open in Excel cannot be replaced. Those before it are then put back."""
        outdated = [file for file in self._untouched if file not in self._targets and file not in self._deployed]
        ledger = self._draft_ledger(outdated)
        # The ledger goes first, so that a run which is killed here leaves no file that seems to be the user's.
        changing = list(dict.fromkeys([ledger, *outdated, *self._targets]))
        with contextlib.ExitStack() as undoing:
            for target in changing:
                try:
                    _set_aside(target, self._edited.get(target) or set_aside_as(target), undoing)
                    if target in self._targets:
                        os.replace(draft_of(target), target)
                        undoing.callback(target.unlink)
                except OSError as error:
                    raise AuditError(say.nothing_replaced(str(cannot_write(target, error)))) from error
            undoing.pop_all()
        for target in changing:
            set_aside_as(target).unlink(missing_ok=True)
        remove_empty_subfolders(self._folder, changing)

    def _draft_ledger(self, outdated: Sequence[Path]) -> Path:
        earlier, ledger = self._own.checksums.items(), self._folder / LEDGER
        staying = {
            name: old for name, old in earlier if (file := self._folder / name).exists() and file not in outdated
        }
        checksums = staying | {self._own.name_of(target): checksum_of(draft_of(target)) for target in self._targets}
        checksums |= self._deployed.ledger_entries(self._targets, self._redirects_draft())
        if checksums:
            self._targets[ledger] = None
            try:
                draft_of(ledger).write_text(json.dumps(checksums, indent=2), "utf-8")
            except OSError as error:
                raise cannot_write(ledger, error) from error
        return ledger

    def discard(self) -> None:
        for target in self._targets:
            with contextlib.suppress(OSError):
                draft_of(target).unlink()
        remove_empty_subfolders(self._folder, self._targets)


def remove_empty_subfolders(folder: Path, former_files: Iterable[Path]) -> None:
    for subfolder in {file.parent for file in former_files} - {folder}:
        with contextlib.suppress(OSError):
            subfolder.rmdir()


def set_aside_as(path: Path) -> Path:
    """A run that replaces a file keeps the old one under this name for a moment."""
    return path.with_name(f".{path.name}.old")


def _name_for_a_copy(file: Path) -> Path:
    names = (file.with_stem(f"{file.stem}.edited-{number}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _set_aside(target: Path, aside: Path, undoing: contextlib.ExitStack) -> None:
    if os.path.lexists(target):
        os.replace(target, aside)
        undoing.callback(os.replace, aside, target)
