"""What the checks in checks/variants.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Other spellings"

CANONICAL = "let each page name its own clean URL as canonical"

VARIANT_SERVED = Wording(
    "with `probe`: one URL for each kind of spelling that answers 200 with the page and no canonical to it",
    f"Redirect that spelling, or {CANONICAL}.",
    cause="pages that also answer[ {}]",
)
