"""Files that replace their earlier versions whole, or not at all."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from dupcrawl.model.errors import AuditError


def cannot_write(path: Path | str, error: BaseException) -> AuditError:
    return AuditError(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.")


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.part")


class Staging:
    """Drafts are written beside their targets, and renamed only when all of them are complete."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._targets: dict[Path, None] = {}

    @contextlib.contextmanager
    def open(self, name: str, encoding: str = "utf-8") -> Iterator[TextIO]:
        target = self._folder / name
        self._targets[target] = None
        try:
            if target.is_dir():
                raise IsADirectoryError("a folder has that name")
            with draft_of(target).open("w", encoding=encoding, errors="replace", newline="") as file:
                yield file
        except OSError as error:
            raise cannot_write(target, error) from error

    def publish(self) -> None:
        for target in self._targets:
            try:
                os.replace(draft_of(target), target)
            except OSError as error:
                raise cannot_write(target, error) from error

    def discard(self) -> None:
        for target in self._targets:
            with contextlib.suppress(OSError):
                draft_of(target).unlink()
