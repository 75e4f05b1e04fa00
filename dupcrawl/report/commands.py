"""Commands that the report shows for pasting. It is mailed to clients, so they name no more than they must."""

import os
import re
import shlex
from pathlib import Path

from dupcrawl.config.folders import default_folder
from dupcrawl.facts.site import Site


def command_for(verb: str, site: Site) -> str:
    """It works in the folder where the audit was run."""
    return f"dupcrawl {verb} --out {path_word(site.options.out or default_folder(site.record.start_url).as_posix())}"


def path_word(path: str) -> str:
    short = _from_home(path)
    return shell_word(f"./{short}" if short.startswith("-") else short)


def shell_word(text: str) -> str:
    if os.name == "nt":
        # Only double quotes work in both cmd and PowerShell, and no Windows path holds one.
        return text if re.fullmatch(r"[\w.:/\\~-]+", text) else f'"{text}"'
    return f"~/{shlex.quote(text[2:])}" if text.startswith("~/") else shlex.quote(text)


def _from_home(folder: str) -> str:
    """A shell has put the user's name in place of a `~` before dupcrawl sees it."""
    path, home = Path(folder), Path(os.path.expanduser("~"))
    is_in_home = home.is_absolute() and home.name and home in path.parents
    return f"~/{path.relative_to(home).as_posix()}" if is_in_home else folder
