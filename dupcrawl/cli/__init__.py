"""The `dupcrawl` command: Scrapy's command line with this project's settings and with flags, from any folder."""

import gc
import os
import sys

from dupcrawl import __version__
from dupcrawl.model.errors import AuditError


def main() -> None:
    words = sys.argv[1:]
    if words[:1] in (["--version"], ["-V"]):
        print(f"dupcrawl {__version__}")
        return
    # Imports make much that lasts and no garbage. A command that runs longer sets a pace of its own.
    gc.set_threshold(1_000_000)
    # Each import is as late as it can be, so that --version and --help answer at once.
    from dupcrawl.cli.flags import scrapy_line, split_command
    from dupcrawl.cli.help import help_of

    try:
        command, rest = split_command(words)
        if command == "help" or {"--help", "-h"} & set(rest):
            print(help_of(next(iter(rest), None) if command == "help" else command))
            return
        if command == "init":
            from dupcrawl.cli.init import write_configuration

            print(write_configuration(rest))
            return
        if command == "rule":
            from dupcrawl.cli.rule import explain_rule

            print(explain_rule(rest))
            return
        if not words and not _has_a_configuration():
            print(help_of(None))
            sys.exit(2)
        line = scrapy_line(command, rest)
    except AuditError as error:
        print(f"dupcrawl: {error}", file=sys.stderr)
        sys.exit(2)
    os.environ["SCRAPY_SETTINGS_MODULE"] = "dupcrawl.settings"
    from scrapy.cmdline import execute

    execute(["dupcrawl", *line])


def _has_a_configuration() -> bool:
    from dupcrawl.config.files import nearest_file

    return nearest_file() is not None
