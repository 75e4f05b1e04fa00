"""Files that replace their earlier versions whole, or not at all."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from dupcrawl.messages import outputs as say
from dupcrawl.model.errors import AuditError


def cannot_write(path: Path | str, error: BaseException) -> AuditError:
    return AuditError(say.cannot_write(path, getattr(error, "strerror", None) or error))


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.part")


class Staging:
    """Drafts are written beside their targets, and renamed only when all of them are complete."""

    def __init__(self, folder: Path, replacing: Sequence[str] = ()) -> None:
        """Files with the names in `replacing` that get no draft are out of date, and publishing removes them."""
        self._folder = folder
        self._replacing = replacing
        self._targets: dict[Path, None] = {}

    @contextlib.contextmanager
    def open(self, name: str, encoding: str = "utf-8") -> Iterator[TextIO]:
        with self.draft(name) as path, path.open("w", encoding=encoding, errors="replace", newline="") as file:
            yield file

    @contextlib.contextmanager
    def draft(self, name: str) -> Iterator[Path]:
        """Where to write it, for a library that opens its own file."""
        target = self._folder / name
        self._targets[target] = None
        try:
            if target.is_dir():
                raise IsADirectoryError(say.IS_A_FOLDER)
            target.parent.mkdir(exist_ok=True)
            yield draft_of(target)
        except OSError as error:
            raise cannot_write(target, error) from error

    def publish(self) -> None:
        """On Windows a file that is open in Excel cannot be replaced. Those before it are then put back."""
        outdated = [file for file in files_named(self._folder, self._replacing) if file not in self._targets]
        changing = [*outdated, *self._targets]
        with contextlib.ExitStack() as undoing:
            for target in changing:
                try:
                    _set_aside(target, undoing)
                    if target in self._targets:
                        os.replace(draft_of(target), target)
                        undoing.callback(target.unlink)
                except OSError as error:
                    raise AuditError(say.nothing_replaced(str(cannot_write(target, error)))) from error
            undoing.pop_all()
        for target in changing:
            _earlier(target).unlink(missing_ok=True)
        remove_empty_subfolders(self._folder, changing)

    def discard(self) -> None:
        for target in self._targets:
            with contextlib.suppress(OSError):
                draft_of(target).unlink()
        remove_empty_subfolders(self._folder, self._targets)


def remove_empty_subfolders(folder: Path, former_files: Iterable[Path]) -> None:
    for subfolder in {file.parent for file in former_files} - {folder}:
        with contextlib.suppress(OSError):
            subfolder.rmdir()


def _earlier(path: Path) -> Path:
    return path.with_name(f".{path.name}.old")


def _set_aside(target: Path, undoing: contextlib.ExitStack) -> None:
    if os.path.lexists(target):
        os.replace(target, _earlier(target))
        undoing.callback(os.replace, _earlier(target), target)


def is_named(folder: Path, path: Path, names: Iterable[str]) -> bool:
    if not path.is_relative_to(folder):
        return False
    within = path.relative_to(folder).as_posix()
    return any(re.fullmatch(re.escape(name).replace(r"\*", "[0-9]+"), within) for name in names)


def files_named(folder: Path, names: Iterable[str]) -> list[Path]:
    """Returns only the files that exist."""
    return [path for name in names for path in folder.glob(name) if path.is_file() and is_named(folder, path, [name])]
