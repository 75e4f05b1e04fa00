"""What the checks in checks/clusters.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Duplicates"

TRANSLATE = (
    "Translate the page that is not in its declared language. "
    "Until then, make that one noindex and take it out of hreflang and the sitemap."
)

REDIRECT_OR_CANONICAL = (
    "Redirect it to the keeper, or name the keeper as its canonical, and list only the keeper in the sitemap."
)

UNRESOLVED_DUPLICATE = Wording(
    "each indexable member, other than the keeper, of a cluster that is not handled",
    REDIRECT_OR_CANONICAL,
)

COMPETING_SELF_CANONICALS = Wording(
    "each of two or more indexable members that name themselves as canonical, in a cluster that is not handled",
    "Let only the keeper name itself, and have the others name the keeper.",
)

CANONICALS_DISAGREE = Wording(
    "the keeper of a cluster whose canonicals name more than one target",
    "Choose one URL, such as this one, and name it as the canonical on every member.",
)

NO_CANONICAL = Wording(
    "an indexable member with no canonical; not a PDF, or the keeper of members that are all unlisted and handled",
    "Add a canonical that names the keeper, or this page itself once it has text of its own.",
    cause="pages that have duplicates and no canonical",
)

URL_VARIANT = Wording(
    "a member that differs from another only by scheme, `www`, case, trailing slash, `index.html` or query; "
    "not the keeper, the spelling that the others name, or an unlisted member of a handled cluster",
    "Use one spelling in links and the sitemap. Redirect the others to it; for a query, a canonical is enough.",
    cause="several spellings of one URL",
)

NOINDEX = Wording(
    "a noindex member that is listed, or named by hreflang or a canonical",
    "Nothing, if that is meant. A canonical or a redirect in its place would also pass its links on to the keeper.",
    cause="duplicates that are noindex",
)

UNTRANSLATED_ALTERNATE = Wording(
    "a page whose body is that of its alternate for another language, whatever its heading and labels; "
    "not the one that is meant for the language of the text",
    TRANSLATE,
)
