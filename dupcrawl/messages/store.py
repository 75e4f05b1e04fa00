"""Errors about the stored crawl."""

from pathlib import Path

NOT_A_STORE = "it is not a dupcrawl store"
DICTIONARY_MISSING = "a page's dictionary is missing"
NOT_ONE_FRAME = "a stored page is cut short, or runs on"


def cannot_write(path: Path, error: BaseException) -> str:
    return f"Cannot write {path}: {error}. Is the disk full, or the folder read-only?"


def cannot_write_passages(folder: Path, reason: str | None) -> str:
    return f"Cannot write the temporary files for passages in {folder}: {reason}."


def no_crawl(folder: Path) -> str:
    return f"There is no stored crawl in {folder}. Give the audit folder of a crawl."


def unusable_folder(folder: Path, reason: object) -> str:
    return f"Cannot use the audit folder {folder}: {reason}."


def temporary_place(folder: Path) -> str:
    return f"{folder} (set TMPDIR to use another place)"


def in_use(folder: Path) -> str:
    return f"{folder} is in use by another run. Wait for it, or give another out."


def cannot_upgrade(path: Path, version: int, error: BaseException, place: object) -> str:
    return (
        f"Cannot upgrade {path} from format {version}: {error}. The store is as it was. The upgrade needs "
        f"room on disk for a copy of it in {place}."
    )


def too_new(path: Path, version: int, newest: int) -> str:
    return (
        f"{path} has format {version}, from a newer release of dupcrawl; this one reads up to format "
        f"{newest}. Upgrade, or give another out. The store was not changed."
    )


def damaged(path: Path, how: str) -> str:
    return f"{path} is damaged ({how}). It was not changed. Move it away to start afresh, or give another out."
