"""What the checks in checks/canonicals.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Canonicals"

CANONICAL_CONFLICT = Wording(
    "a page that names two different canonicals, in tags or in a tag and a header",
    "Keep one. Two often mean that the theme and a plugin each add their own.",
    cause="two different canonicals on one page",
)

CANONICAL_INVALID = Wording(
    "a canonical that is empty, malformed or not http(s), or that has `hreflang`, `lang`, `media` or `type`",
    'Write it as <link rel="canonical" href="…"> with a full URL and no other attribute.',
    cause="invalid canonicals",
)

CANONICAL_OUTSIDE_HEAD = Wording(
    "a canonical in the body, or after an element that ends the head; it does not count as the page's canonical",
    "Move the canonical into the head, above anything that does not belong there.",
    cause="canonicals outside the head",
)

CANONICAL_NOT_INDEXABLE = Wording(
    "a page whose canonical is an error, a redirect, noindex or blocked",
    "Name a URL that answers 200 and may be indexed, or repair the target.",
    cause="canonicals whose target is not indexable[: {}]",
)

CANONICAL_LOOP = Wording(
    "pages whose canonicals form a cycle",
    "Choose one of the pages. Let it name itself, and let the others name it.",
    cause="canonicals that form a loop",
)

CANONICAL_CHAIN = Wording(
    "a page whose canonical is itself canonicalised elsewhere",
    "Name the end of the chain directly.",
    cause="canonicals whose target is canonicalised too",
)

CANONICAL_CONTENT_MISMATCH = Wording(
    "a page whose canonical is outside its cluster and holds under half of its shingles; under `min_words`, only if "
    "it names the home page or a page that ten name; not a sorted, filtered or later view that names its own list",
    "Let the page name itself. A canonical must duplicate or contain the page, or search engines disregard it.",
    cause="canonicals that name a page with other text[: {}]",
)

CANONICAL_WITH_NOINDEX = Wording(
    "a page that is noindex and also canonicalised elsewhere",
    "Keep one signal: the canonical if it is a duplicate, the noindex if it should not be found at all.",
    cause="pages that are both noindex and canonicalised",
)

CANONICAL_TO_HTTP = Wording(
    "an https page whose canonical is http",
    "Name the https URL.",
    cause="canonicals that name http URLs",
)

PAGINATION_CANONICAL = Wording(
    "page 2 or later of a list that names page 1",
    "Let each page of the list name itself, so that the items on it can be found.",
    cause="later pages of lists that name page 1 as canonical",
)

CANONICAL_RELATIVE = Wording(
    "a canonical without scheme and host",
    "Write the full URL, so that a mirror or a staging copy does not name itself.",
    cause="relative canonicals",
)

CANONICAL_FRAGMENT = Wording(
    "a canonical with a `#fragment`",
    "Remove the fragment.",
    cause="canonicals with a fragment",
)

CANONICAL_EXTERNAL = Wording(
    "a page whose canonical is outside the site; a warning if that is a staging or preview host",
    "Nothing, if the other site should rank for it. If that host is yours, add it to hosts to have it checked.",
    cause="canonicals outside the site[, on {}]",
)
