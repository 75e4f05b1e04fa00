"""What the checks in checks/meaning.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Meaning"

SAME_MEANING = Wording(
    "with `meaning`: a page in a meaning group, other than its keeper",
    "Merge it into the page to keep and redirect it there, or set them apart so that each answers its own question.",
    cause="pages that say the same in other words",
)
