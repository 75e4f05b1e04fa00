"""What the checks in checks/hreflang.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "hreflang"

HREFLANG_NO_RETURN = Wording(
    "an alternate that does not link back to the page that names it",
    "Give every page of the set the same hreflang links. Search engines disregard one that is not returned.",
    cause="hreflang links that are not returned",
)

HREFLANG_BAD_TARGET = Wording(
    "an alternate that is not indexable; not a regional copy whose canonical is an alternate in its language",
    "Point the hreflang at the URL that should be indexed for that language, or remove it.",
    cause="hreflang links to pages that are not indexable",
)

HREFLANG_INVALID = Wording(
    "a page with a code that Google does not take, such as `en-UK`, `de_DE` or `es-419`. It takes `x-default`, and a "
    "language (ISO 639-1) with an optional script (ISO 15924) and country (ISO 3166-1 alpha 2)",
    "Write a two-letter language, then any script, then any two-letter country, with hyphens; or x-default.",
    cause="hreflang codes that Google does not take[: {}]",
)

HREFLANG_NO_SELF = Wording(
    "a page whose hreflang links leave out the page itself; not where one names a URL that leads to it, or another "
    "page of its list, as the other checks report those",
    "Add a link that names the page itself with its own language, so that all pages of the set have the same links.",
    cause="hreflang sets without the page itself",
)

HREFLANG_CONFLICT = Wording(
    "a page that gives one code to two URLs, or to another URL than the alternate that claims it",
    "Give each code to one URL, alike on all pages and in the sitemap. Tell pages in one language apart by country.",
    cause="one hreflang code for two URLs",
)
