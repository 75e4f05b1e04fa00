"""Errors about writing the outputs and the feeds."""

from pathlib import Path

FEED_NOT_WRITTEN = "A feed could not be written. Run with -L INFO to see the cause."
FEEDS_UNUSABLE = "The feeds cannot be used. Run with -L INFO to see Scrapy's reason."
IS_A_FOLDER = "a folder has that name"


def unknown_feed_format(feed: str) -> str:
    return f"The feed {feed} has no known format. Give one, such as csv or jsonl."


def bad_item_classes(feed: str, error: BaseException) -> str:
    return f"The item_classes of the feed {feed} cannot be loaded: {error}."


def several_tables_in_csv(feed: str, tables: str) -> str:
    return (
        f"The CSV feed {feed} cannot hold several tables ({tables}). Use JSON lines, or give each table a "
        "feed of its own with item_classes."
    )


def feed_name_taken(path: Path) -> str:
    return f"Cannot write the feed {path}: the audit keeps another file of that name there."


def feed_is_a_folder(path: Path) -> str:
    return f"Cannot write the feed {path}: {path} is a folder."


def feed_is_under_a_file(path: Path, file: Path) -> str:
    return f"Cannot write the feed {path}: {file} is not a folder."


def feed_is_read_only(path: Path, place: Path) -> str:
    return f"Cannot write the feed {path}: {place} is read-only."


def cannot_write(path: Path | str, reason: object) -> str:
    return f"Cannot write {path}: {reason}."


def nothing_replaced(problem: str) -> str:
    return (
        f"{problem} No file was replaced. If a program has it open, close it there and run again; resume=true "
        "reuses a crawl."
    )


def not_our_file(path: Path) -> str:
    return (
        f"{path} was not written by dupcrawl, and this run needs its name. Nothing was replaced. Move the file, "
        "or give another folder as out."
    )


def edited_file_kept(name: str, copy: str) -> str:
    return f"{name} was changed after dupcrawl wrote it. The changed file is kept as {copy}."
