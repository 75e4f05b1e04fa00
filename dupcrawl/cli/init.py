"""`dupcrawl init`."""

import json
import textwrap
from collections.abc import Iterator, Sequence

from dupcrawl.cli.flags import site_argument
from dupcrawl.config.arguments import FIELDS, GROUPS, is_list
from dupcrawl.config.files import FILE_NAME
from dupcrawl.config.options import parse_options
from dupcrawl.model.errors import AuditError
from dupcrawl.report.staging import cannot_write

_OPENING = """# dupcrawl's configuration. Flags win over it, and paths are relative to this file.
# The lines that are commented out show the defaults."""
_LEFT_OUT = ("headers", "auth", "accept", "config", "resume", "shard")
_CLOSING = """
# Findings that are known. They are still reported, and do not fail the audit.
# [[accept]]
# code = "unresolved_duplicate"
# url = "/tags/*"
# reason = "Tag pages go in the redesign"
# until = 2030-04-01

# Scrapy's settings.
# [settings]
# DOWNLOAD_DELAY = 0.5

# Keep secrets out of this file: set DUPCRAWL_AUTH or DUPCRAWL_HEADERS.
"""


def write_configuration(words: Sequence[str]) -> str:
    """Returns what to say."""
    if len(words) > 1 or any(word.startswith("-") for word in words):
        raise AuditError("Give init a site's address, a build folder or nothing.")
    given = {site_argument(word): word for word in words}
    parse_options(given)
    try:
        with open(FILE_NAME, "x", encoding="utf-8") as file:
            file.write("\n".join([_OPENING, *_lines(given), _CLOSING]))
    except FileExistsError:
        raise AuditError(f"{FILE_NAME} is there already, and was not changed.") from None
    except OSError as error:
        raise cannot_write(FILE_NAME, error) from None
    return f"Wrote {FILE_NAME}. {'Run' if given else 'Set url in it, and run'} dupcrawl to audit."


def _lines(given: dict[str, str]) -> Iterator[str]:
    for title, names in GROUPS["crawl"].items():
        yield f"\n### {title}"
        for name in (name for name in names if name not in _LEFT_OUT):
            field = FIELDS[name]
            yield "\n" + textwrap.fill(field.description or "", 110, initial_indent="# ", subsequent_indent="# ")
            default = list(field.default) if is_list(name) else field.default
            value = json.dumps(given.get(name, "" if default is None else default), ensure_ascii=False)
            yield f"{name} = {value}" if name in given else f"# {name} = {value}"
