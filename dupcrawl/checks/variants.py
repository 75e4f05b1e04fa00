"""The check for spellings that nothing links to."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.duplicates.served_spellings import ServedVariants
from dupcrawl.messages.checks import variants as say
from dupcrawl.model.tables import Severity
from dupcrawl.urls.respellings import Spelling

TOPIC = Topic(say.TITLE)

_WORDING = {
    Spelling.SCHEME: ("over both http and https", f"Redirect http to https, or {say.CANONICAL}."),
    Spelling.WWW: ("with and without `www.`", f"Redirect one host to the other, or {say.CANONICAL}."),
    Spelling.TRAILING_SLASH: ("with and without a trailing slash", f"Redirect to one form, or {say.CANONICAL}."),
    Spelling.LETTER_CASE: ("in any letter case", f"Redirect to one spelling, or {say.CANONICAL}."),
    Spelling.INDEX_FILE: ("with and without an index file's name", f"Redirect to one form, or {say.CANONICAL}."),
    Spelling.PARAMETERS: (
        "with any unknown parameter",
        "Let each page name its URL without such parameters as canonical. Do not redirect them: campaigns need theirs.",
    ),
}


@TOPIC.check(About.SITE, Severity.WARNING, say.VARIANT_SERVED, separate_causes=len(_WORDING))
def variant_served(variants: ServedVariants) -> Iterator[Hit]:
    for kind, url, page, canonical in variants.one_of_each_kind:
        how, fix = _WORDING[kind]
        names = f"names {canonical} as canonical" if canonical else "has no canonical"
        detail = f"It answers 200 with the text of {page}, and {names}. Other pages probably do the same."
        yield Hit(url, detail, page, fix, subject=how)
