"""The check for spellings that nothing links to."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.served_spellings import ServedVariants
from dupcrawl.model.tables import Severity
from dupcrawl.urls.respellings import Spelling

TOPIC = Topic("Other spellings")

_CANONICAL = "let each page name its own clean URL as canonical"
_WORDING = {
    Spelling.SCHEME: ("over both http and https", f"Redirect http to https, or {_CANONICAL}."),
    Spelling.WWW: ("with and without `www.`", f"Redirect one host to the other, or {_CANONICAL}."),
    Spelling.TRAILING_SLASH: ("with and without a trailing slash", f"Redirect to one form, or {_CANONICAL}."),
    Spelling.LETTER_CASE: ("in any letter case", f"Redirect to one spelling, or {_CANONICAL}."),
    Spelling.INDEX_FILE: ("with and without an index file's name", f"Redirect to one form, or {_CANONICAL}."),
    Spelling.PARAMETERS: (
        "with any unknown parameter",
        "Let each page name its URL without such parameters as canonical. Do not redirect them: campaigns need theirs.",
    ),
}


@TOPIC.check(
    About.SITE,
    Severity.WARNING,
    "with `probe`: one URL for each kind of spelling that answers 200 with the page and no canonical to it",
    f"Redirect that spelling, or {_CANONICAL}.",
    cause="pages that also answer[ {}]",
    separate_causes=len(_WORDING),
)
def variant_served(variants: ServedVariants) -> Iterator[Hit]:
    for kind, url, page, canonical in variants.one_of_each_kind:
        how, fix = _WORDING[kind]
        names = f"names {canonical} as canonical" if canonical else "has no canonical"
        detail = f"It answers 200 with the text of {page}, and {names}. Other pages probably do the same."
        yield Hit(url, detail, page, fix, subject=how)
