"""What the checks in checks/labels.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Titles, descriptions and headings"


def own_labels(*labels: str) -> str:
    *others, last = labels
    named = f"{', '.join(others)} and {last}" if others else last
    fix = f"Give each page its own {named}, saying what sets it apart."
    if labels == ("description",):
        return f"{fix} Where a template fills in one for all, none is better."
    return fix


_UNLESS_ONE_PAGE = "unless they [count as one page](repeated-text.md#what-counts-as-one-page)"

DUPLICATE_TITLE = Wording(
    f"indexable pages that share a title, {_UNLESS_ONE_PAGE}",
    own_labels("title"),
    cause="pages that share a title[: {}]",
)

DUPLICATE_DESCRIPTION = Wording(
    "the same for the meta description",
    own_labels("description"),
    cause="pages that share a description[: {}]",
)

DUPLICATE_HEADING = Wording(
    "the same for the first `h1`",
    own_labels("heading"),
    cause="pages that share a heading[: {}]",
)
