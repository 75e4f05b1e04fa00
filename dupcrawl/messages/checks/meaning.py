"""What the check for rewordings says."""

from dupcrawl.messages.checks import Wording

TITLE = "Meaning"

SAME_MEANING = Wording(
    "with `meaning`: a page in a meaning group, other than its keeper",
    "If both pages serve one purpose, merge this one into the page to keep and redirect it there. If not, rewrite them "
    "so that each answers its own question.",
    cause="pages that say the same in other words",
)
SET_APART = "Leave this page online, and rewrite the two pages so that each answers its own question."


def says_the_same(closest: str, similarity: float, group_size: int, keeper: str) -> str:
    detail = f"This page says much the same as {closest} (meaning similarity {similarity:.3f})."
    if closest == keeper:
        return detail
    return f"{detail} Of the {group_size:,} pages in its group, the one to keep is {keeper}."
