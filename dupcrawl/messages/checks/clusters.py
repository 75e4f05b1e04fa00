"""What the checks within a cluster of duplicates say."""

from collections.abc import Sequence

from dupcrawl.messages.advice import TRANSLATE
from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import percent, some_of

TITLE = "Duplicates"

UNRESOLVED_DUPLICATE = Wording(
    "each indexable page, other than the keeper, in a cluster that is not handled",
    "It depends on the page's [relation to the keeper](advice.md#relations-and-actions).",
)
COMPETING_SELF_CANONICALS = Wording(
    "each of two or more indexable duplicates with a self-referencing canonical, in a cluster that is not handled",
    "Give only the keeper a self-referencing canonical, and point the other pages' canonicals to the keeper.",
)
CANONICALS_DISAGREE = Wording(
    "the keeper of a cluster whose canonicals point to more than one URL",
    "Choose one URL, such as this one, and set the canonical of every duplicate to it.",
    cause="duplicates whose canonicals point to different URLs",
)
NO_CANONICAL = Wording(
    "an indexable duplicate with no canonical; not a PDF, or a keeper whose duplicates are all handled and outside "
    "the sitemap",
    "Add a canonical that points to the keeper, or a self-referencing one once the page has text of its own.",
    cause="pages that have duplicates and no canonical",
)
ADD_SELF_CANONICAL = "Give this page a self-referencing canonical."
URL_VARIANT = Wording(
    "a duplicate whose URL differs from another's only by scheme, `www`, case, trailing slash, `index.html`, "
    "`/index.php/`, a session id or its query; not the keeper, the spelling that the others point to, or a page of a "
    "handled cluster that is outside the sitemap",
    "Use one spelling of the URL in links and the sitemap.",
    cause="several spellings of one URL",
)
NOINDEX = Wording(
    "a noindex duplicate that is in the sitemap, or is the target of hreflang or a canonical",
    "No change is needed if the noindex is intended. A canonical or a redirect would also pass the page's links on to "
    "the keeper.",
    cause="duplicates that are noindex",
)
UNTRANSLATED_ALTERNATE = Wording(
    "a page whose body is that of its hreflang alternate for another language, whatever its heading and labels; "
    "not the page that is meant for the language of the text",
    TRANSLATE,
)


def unresolved(likeness: str | None, similarity: float, keeper: str, is_like_keeper: bool, reason: str) -> str:
    like_keeper = f"{percent(similarity)} like the keeper, {keeper}"
    if likeness is None:
        return f"This page is indexable and {like_keeper}. {reason}"
    if is_like_keeper:
        return f"This page is indexable and {likeness}, the keeper. {reason}"
    return f"This page is indexable and {likeness}. It is {like_keeper}. {reason}"


def competing(rival: str, more: int) -> str:
    others = f" and {more:,} more" if more else ""
    return f"This page has a self-referencing canonical, and so has its duplicate {rival}{others}."


def disagreeing(members: int, targets: Sequence[str]) -> str:
    return f"The canonicals of the {members:,} duplicates point to {len(targets):,} URLs: {some_of(targets)}."


def lacks_canonical(likeness: str) -> str:
    return f"This page has no canonical and {likeness}."


def respelled(other: str, ways: Sequence[str]) -> str:
    return f"This URL differs from its duplicate {other} only by {' and '.join(ways)}."


def noindex_duplicate(source: str, likeness: str) -> str:
    return f"This page is noindex, by {source}, and {likeness}."


def untranslated(languages: Sequence[str], other: str, their_languages: Sequence[str]) -> str:
    ours, theirs = "/".join(languages), "/".join(their_languages)
    return f"hreflang marks this page as {ours} and {other} as {theirs}, but both have the same text."
