"""What the checks in checks/labels.py say."""

from collections.abc import Sequence

from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import counted

TITLE = "Titles, descriptions and headings"


def own_labels(*labels: str) -> str:
    *others, last = labels
    named = f"{', '.join(others)} and {last}" if others else last
    fix = f"Give each page its own {named}, saying what sets the page apart."
    if labels == ("description",):
        return f"{fix} If a template fills in one for all pages, it is better to leave the description out."
    return fix


def shared_labels(quoted: str, other_labels: Sequence[str]) -> str:
    return f"{quoted}, and their {' and '.join(other_labels)}" if other_labels else quoted


def shares(label: str, quoted: str, other: str, more_pages: int) -> str:
    more = f" and {counted(more_pages, 'other page')}" if more_pages else ""
    return f"The page shares the {label} {quoted} with {other}{more}."


DUPLICATE_TITLE = Wording(
    "indexable pages that share a title, unless they [count as one page](repeated-text.md#what-counts-as-one-page)",
    own_labels("title"),
    cause="pages that share a title[: {}]",
)

DUPLICATE_DESCRIPTION = Wording(
    "indexable pages that share a meta description, with the same exception",
    own_labels("description"),
    cause="pages that share a description[: {}]",
)

DUPLICATE_HEADING = Wording(
    "indexable pages that share their first `h1`, with the same exception",
    own_labels("heading"),
    cause="pages that share a heading[: {}]",
)
