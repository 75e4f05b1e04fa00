"""What the checks in checks/canonicals.py say."""

from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import percent

TITLE = "Canonicals"

FIX_PDF_CONFLICT = "Send only one canonical header with the file. The server and a CDN may each be adding their own."
FIX_PDF_INVALID = 'Send the canonical as `Link: <URL>; rel="canonical"`, with a full URL and no other parameter.'
FIX_STAGING = (
    "Point the canonical to the public URL. Check whether the site's base URL setting still has the staging host."
)

CANONICAL_CONFLICT = Wording(
    "a page that has two different canonicals, in tags or in a tag and a header",
    "Keep only one canonical on the page. Two often mean that the theme and a plugin each add their own.",
    cause="two different canonicals on one page",
)

CANONICAL_INVALID = Wording(
    "a canonical that is empty, malformed or not http(s), or that has `hreflang`, `lang`, `media` or `type`",
    'Write the canonical as <link rel="canonical" href="…">, with a full URL and no other attribute.',
    cause="invalid canonicals",
)

CANONICAL_OUTSIDE_HEAD = Wording(
    "a canonical in the body, or after an element that ends the head; it does not count as the page's canonical",
    "Move the canonical into the head, above anything that does not belong there.",
    cause="canonicals outside the head",
)

CANONICAL_NOT_INDEXABLE = Wording(
    "a page whose canonical URL returns an error, redirects, is noindex or is blocked",
    "Point the canonical to an indexable URL that returns 200, or repair the URL that it points to now.",
    cause="canonicals that point to a non-indexable URL[: {}]",
)

CANONICAL_LOOP = Wording(
    "pages whose canonicals form a loop",
    "Choose one of the pages and give it a self-referencing canonical. Point the other pages' canonicals to that page.",
    cause="canonicals that form a loop",
)

CANONICAL_CHAIN = Wording(
    "a page whose canonical is itself canonicalised elsewhere",
    "Point the canonical directly to the last URL of the chain.",
    cause="canonicals that point to a canonicalised URL",
)

CANONICAL_CONTENT_MISMATCH = Wording(
    "a page whose canonical URL is outside its cluster and has under half of its five-word sequences. A page "
    "under `min_words` counts only if its canonical is the home page, or a URL that ten pages point to. A "
    "sorted, filtered or later view that points to its own list does not count. It is an error where ten or "
    "more such pages point to the same URL",
    "Give the page a self-referencing canonical. Search engines ignore a canonical unless its target "
    "duplicates or contains the page.",
    cause="canonicals that point to a page with different content[: {}]",
)

CANONICAL_WITH_NOINDEX = Wording(
    "a page that is noindex and also canonicalised elsewhere",
    "Keep only one signal: the canonical if the page is a duplicate, or the noindex if the page should not "
    "appear in search at all.",
    cause="pages that are both noindex and canonicalised",
)

CANONICAL_TO_HTTP = Wording(
    "an https page whose canonical is http",
    "Point the canonical to the https URL.",
    cause="canonicals that point to http URLs",
)

PAGINATION_CANONICAL = Wording(
    "page 2 or later of a paginated list, whose canonical is page 1",
    "Give each paginated page a self-referencing canonical, so that search engines can find the items on it.",
    cause="paginated pages that are canonicalised to page 1",
)

CANONICAL_RELATIVE = Wording(
    "a canonical without scheme and host",
    "Use an absolute URL in the canonical. With a relative URL, a mirror or a staging copy points to itself.",
    cause="relative canonicals",
)

CANONICAL_FRAGMENT = Wording(
    "a canonical with a `#fragment`",
    "Remove the #fragment from the canonical URL.",
    cause="canonicals with a fragment",
)

CANONICAL_EXTERNAL = Wording(
    "a page whose canonical is outside the site; a warning if that is a staging or preview host",
    "No change is needed if the other site should rank for this content.",
    cause="canonicals that point outside the site[, to {}]",
    hint="If the canonical's host is part of your site, add it with `-a hosts=` to have it checked.",
)


def target_not_indexable(target: str, reason: str) -> str:
    return f"Its canonical {target} {reason}."


def loop(target: str | None) -> str:
    return f"Its canonical is {target}, and the canonicals from there lead back to this page."


def chain(target: str, next_target: str) -> str:
    return f"Its canonical is {target}, whose canonical is {next_target}."


def content_mismatch(target: str, share: float, words: int) -> str:
    return f"Its canonical {target} contains only {percent(share)} of this page's {words:,} words."


def with_noindex(source: str, target: str) -> str:
    return f"The page is set to noindex by {source}, and also has the canonical {target}."


def to_http(target: str) -> str:
    return f"The page is served over https, but its canonical is {target}."


def to_first_page(target: str) -> str:
    return f"This is page 2 or later of a list, but its canonical is page 1, {target}."


def on_staging(target: str) -> str:
    return f"Its canonical {target} is on a staging host."


def external(target: str) -> str:
    return f"Its canonical {target} is outside the site, and was not requested."
