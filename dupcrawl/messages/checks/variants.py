"""What the check for other spellings says."""

from dupcrawl.messages.advice import ADD_CANONICALS
from dupcrawl.messages.checks import Wording
from dupcrawl.urls.spellings import Spelling

TITLE = "Other spellings"

VARIANT_SERVED = Wording(
    "with `probe`: one URL for each kind of spelling that answers 200 with the page and has no canonical to it",
    f"{ADD_CANONICALS} Redirect other spellings where you can, but not URLs with parameters: campaigns need theirs.",
    cause="pages that also answer at other spellings of their URLs[, and {}]",
)
NO_CANONICAL = "have no canonical"
OTHER_CANONICAL = "do not give the clean URL as their canonical there"
_HOW = {
    Spelling.SCHEME: "over both http and https",
    Spelling.WWW: "with and without `www.`",
    Spelling.TRAILING_SLASH: "with and without a trailing slash",
    Spelling.LETTER_CASE: "in any letter case",
    Spelling.INDEX_FILE: "with and without an index file's name",
    Spelling.PARAMETERS: "with any unknown parameter",
}


def served(page: str, spelling: Spelling, canonical: str | None) -> str:
    names = f"its canonical is {canonical}" if canonical else "it has no canonical"
    return (
        f"This URL answers 200 with the text of {page}, and {names}. Other pages probably also answer {_HOW[spelling]}."
    )
