"""The text of `--help`."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from dupcrawl.cli.flags import flag_of
from dupcrawl.config.arguments import FIELDS, GROUPS, is_list, is_switch

_WIDTH = 110
_INDENT = 32


class _About(NamedTuple):
    usage: str
    job: str
    examples: tuple[str, ...]


COMMANDS = {
    "crawl": _About(
        "URL | FOLDER",
        "Crawl and audit a site, or a build of it. Long form: crawl audit.",
        (
            "https://example.com --max-pages 500",
            "https://example.com --follow-links --server nginx",
            "public/ --formats sarif,markdown --fail-on warning",
        ),
    ),
    "analyze": _About(
        "analyze --out DIR",
        "Audit the stored crawl again, with no network.",
        ("analyze --out audits/example.com --threshold 0.8",),
    ),
    "explain": _About(
        "explain --out DIR URL [URL2]",
        "Show the text that was compared, or why two pages match.",
        ("explain --out audits/example.com /about /about/",),
    ),
    "compare": _About(
        "compare OLD_DIR NEW_DIR",
        "Pair the pages of two audits by their text, for a migration.",
        ("compare audits/old audits/new --server nginx", "compare audits/old audits/new --verify"),
    ),
    "merge": _About(
        "merge --out DIR SHARD_DIR...",
        "Join the shards of one crawl and audit the whole.",
        ("merge --out audits/example.com share-1 share-2",),
    ),
    "distribute": _About(
        "distribute URL --scrapyd LIST",
        "Audit a site with several machines, through Scrapyd.",
        ('distribute https://example.com --scrapyd "http://node1:6800 http://node2:6800"',),
    ),
    "runspider": _About(
        "runspider FILE", "Audit with the subclass of the audit spider in this file.", ("runspider recent.py",)
    ),
    "init": _About("init [URL | FOLDER]", "Write a commented dupcrawl.toml.", ("init https://example.com",)),
}
_CLOSING = (
    "Each flag is also -a name=value, and a key in dupcrawl.toml. --no-NAME switches one off or empties it.",
    "Scrapy's options work too: -O FILE writes a feed, -s NAME=VALUE changes a setting, -L INFO shows the log.",
)
_EXIT_CODES = {
    "compare": "0 done, 1 a verified redirect is not right, 2 no verdict",
    "explain": "0 explained, 2 refused",
    "init": "0 written, 2 refused",
}


def help_of(command: str | None) -> str:
    """Without a command, all of them and the flags of a crawl."""
    if command in COMMANDS:
        lines = [f"Usage: dupcrawl {COMMANDS[command].usage}", "", COMMANDS[command].job]
    else:
        command = "crawl"
        lines = ["Finds a site's duplicate pages, and plans what to do about them.", ""]
        lines += [f"  dupcrawl {about.usage:<{_INDENT - 2}}{about.job}" for about in COMMANDS.values()]
        lines += ["", "dupcrawl COMMAND --help shows a command's own flags. These are a crawl's."]
    assert command
    lines += ["", "Examples:", *(f"  dupcrawl {example}" for example in COMMANDS[command].examples)]
    for title, names in GROUPS[command].items():
        lines += ["", f"{title}:", *_flag_lines(names)]
    exit_codes = _EXIT_CODES.get(command, "0 passed, 1 findings at or above fail_on, 2 no verdict")
    return "\n".join([*lines, "", *(_CLOSING if GROUPS[command] else ()), f"Exit code: {exit_codes}."])


def _flag_lines(names: tuple[str, ...]) -> Iterator[str]:
    for name in names:
        field, flag = FIELDS[name], flag_of(name)
        text = field.description or ""
        if not is_switch(name):
            flag += " LIST" if is_list(name) else " VALUE"
            default = ",".join(field.default) if is_list(name) else field.default
            text += f" Default: {default}." if default else ""
        elif field.default:
            flag += f", --no-{flag[2:]}"
        yield textwrap.fill(text, _WIDTH, initial_indent=f"  {flag} ".ljust(_INDENT), subsequent_indent=" " * _INDENT)
