"""What the checks in checks/hreflang.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "hreflang"

FIX_UNDERSCORE = (
    "Write de-DE rather than de_DE: hreflang codes take a hyphen, and only locale names take an underscore."
)
FIX_LANGUAGE = (
    "Write ja-JP rather than jp: a code must begin with a two-letter language of ISO 639-1, and a country is "
    "not enough."
)
FIX_REGION = (
    "Write a code such as en-GB or en: after the language comes one country of ISO 3166-1, or none. For a "
    "wider region, repeat the link for each of its countries."
)
FIX_SPELLING = "In the hreflang links, write the page's URL exactly as it is in the canonical and in the sitemap."

HREFLANG_NO_RETURN = Wording(
    "an alternate that has no hreflang link back to the page that points to it",
    "Give every language version the same set of hreflang links. Search engines ignore an hreflang link that "
    "has no return link.",
    cause="hreflang links without a return link",
)

HREFLANG_BAD_TARGET = Wording(
    "an alternate that is not indexable; not a regional copy whose canonical is an alternate in its language",
    "Point the hreflang link to the URL that should be indexed for that language, or remove the link.",
    cause="hreflang links to pages that are not indexable",
)

HREFLANG_INVALID = Wording(
    "a page with a code that Google does not support, such as `en-UK`, `de_DE` or `es-419`. Google supports "
    "`x-default`, and a language (ISO 639-1) with an optional script (ISO 15924) and country (ISO 3166-1 "
    "alpha 2)",
    "Use a code such as en, en-GB or zh-Hant-TW: a two-letter language, then an optional script and an "
    "optional two-letter country, joined by hyphens. x-default is valid too.",
    cause="hreflang codes that Google does not support[: {}]",
)

HREFLANG_NO_SELF = Wording(
    "a page that has no self-referencing hreflang link; not if one of its links points to a URL that leads "
    "to the page, or to another page of its list, as other checks report those",
    "Add a self-referencing hreflang link with the page's own language, so that all language versions have "
    "the same links.",
    cause="pages without a self-referencing hreflang link",
)

HREFLANG_CONFLICT = Wording(
    "a page that gives one code to two URLs, or to another URL than the alternate that claims it",
    "Use each hreflang code for one URL only, the same on all pages and in the sitemap. Add a country to the "
    "code to tell apart pages in the same language.",
    cause="one hreflang code for two URLs",
)


def no_return(source: str, code: str) -> str:
    return f"{source} points to this page with hreflang {code}, but this page has no return link."


def bad_target(source: str, code: str, reason: str) -> str:
    return f"{source} points to this page with hreflang {code}, but this page {reason}."


def invalid(codes: str) -> str:
    return f"Its hreflang links use {codes}, which Google does not support."


def code_with_correction(code: str, meant: str) -> str:
    return f"{code} (should be {meant})"


def no_self(alternates: str) -> str:
    return f"Its hreflang links point to {alternates}, but not to the page itself."


def two_urls(first: str, second: str, code: str) -> str:
    return f"Its hreflang links for {code} point to both {first} and {second}."


def claimed_by_another(ours: str, code: str, alternate: str) -> str:
    return f"Its hreflang link for {code} points to {ours}, but its alternate {alternate} uses that code for itself."
