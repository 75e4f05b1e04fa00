"""Checks of how a canonical is declared and what it points to."""

import re
from collections.abc import Iterator

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.model import urls
from dupcrawl.model.facts import Facts
from dupcrawl.model.phrases import percent
from dupcrawl.model.signals import CanonicalFault
from dupcrawl.model.tables import Severity

TOPIC = Topic("Canonicals")

# A parameter like these picks the page itself, so the URL without it is not "its own list".
_PICKS_A_PAGE = re.compile(
    r"(?:.*[_-])?(?:id|sku|slug)|p|[a-z]id|(?:product|article|item|post|page|news|topic|thread)(?:id)?|title",
    re.IGNORECASE,
)
_ONLY_FILTERS = re.compile(
    r"page|sid|(?:brand|colou?r|size|manufacturer|vendor|filter|sort|attribute|store|session)s?[_-]id", re.IGNORECASE
)
_TAGGED_COLLECTION = re.compile(r"/collections/[^/]+/[^/]+$")
_VIEW_FOLDER = re.compile(r"(?:filter|sort|order|colou?r|size|brand|price|view|f)(?:by|s)?(?:[/_=-]|$)", re.IGNORECASE)


def _declared(facts: Facts, wanted: CanonicalFault) -> Iterator[Hit]:
    for page in facts.pages.values():
        for fault, evidence in page.signals.canonical_faults:
            if fault is wanted:
                yield Hit(page.url, evidence)


def _on_a_loop(facts: Facts) -> set[str]:
    target_of = {page.url: target for page, target in facts.canonicalised()}
    looping: set[str] = set()
    while target_of:
        url, path = next(reversed(target_of)), []
        while url in target_of:
            path.append(url)
            url = target_of.pop(url)
        if url in path:
            looping.update(path[path.index(url) :])
    return looping


def _is_view_of(facts: Facts, url: str, target: str) -> bool:
    """Whether `url` is a sorted, filtered or later view of the list at `target`."""
    if facts.relations.in_one_list(url, target):
        return True
    ours, theirs = urls.variant_key(url), urls.variant_key(target)
    if ours == theirs:
        dropped = set(urls.parameters(url)) - set(urls.parameters(target))
        is_id = any(_PICKS_A_PAGE.fullmatch(name) and not _ONLY_FILTERS.fullmatch(name) for name, _ in dropped)
        return bool(dropped) and not is_id
    if "/" not in theirs or not ours.startswith(f"{theirs}/"):
        return False
    is_tagged = _TAGGED_COLLECTION.search(ours) and ours.rpartition("/")[0] == theirs
    return bool(is_tagged or _VIEW_FOLDER.match(ours, len(theirs) + 1))


@TOPIC.check(
    Severity.ERROR,
    "a page that names two different canonicals, in tags or in a tag and a header",
    "Keep one. Two often mean that the theme and a plugin each add their own.",
)
def canonical_conflict(facts: Facts) -> Iterator[Hit]:
    return _declared(facts, CanonicalFault.CONFLICT)


@TOPIC.check(
    Severity.ERROR,
    "a canonical that is empty, malformed or not http(s), or that has `hreflang`, `lang`, `media` or `type`",
    'Write it as <link rel="canonical" href="…"> with a full URL and no other attribute.',
)
def canonical_invalid(facts: Facts) -> Iterator[Hit]:
    return _declared(facts, CanonicalFault.INVALID)


@TOPIC.check(
    Severity.ERROR,
    "a canonical in the body, or after an element that ends the head; it does not count as the page's canonical",
    "Move the canonical into the head, above anything that does not belong there.",
)
def canonical_outside_head(facts: Facts) -> Iterator[Hit]:
    return _declared(facts, CanonicalFault.OUTSIDE_HEAD)


@TOPIC.check(
    Severity.ERROR,
    "a page whose canonical is an error, a redirect, noindex or blocked",
    "Name a URL that answers 200 and may be indexed, or repair the target.",
)
def canonical_not_indexable(facts: Facts) -> Iterator[Hit]:
    for page, target in facts.canonicalised():
        if target in facts.pages and (reason := why_not_indexable(facts.pages[target])):
            yield Hit(page.url, f"Its canonical {target} {reason}.", target)


@TOPIC.check(
    Severity.ERROR,
    "pages whose canonicals form a cycle",
    "Choose one of the pages. Let it name itself, and let the others name it.",
)
def canonical_loop(facts: Facts) -> Iterator[Hit]:
    for url in _on_a_loop(facts):
        target = facts.pages[url].canonicalised_to
        yield Hit(url, f"Its canonical is {target}, and following the canonicals from there leads back to it.", target)


@TOPIC.check(
    Severity.WARNING,
    "a page whose canonical is itself canonicalised elsewhere",
    "Name the end of the chain directly.",
)
def canonical_chain(facts: Facts) -> Iterator[Hit]:
    looping = _on_a_loop(facts)
    for page, target in facts.canonicalised():
        if page.url not in looping and target in facts.pages and (beyond := facts.pages[target].canonicalised_to):
            yield Hit(page.url, f"Its canonical is {target}, whose canonical is {beyond}.", target)


@TOPIC.check(
    Severity.WARNING,
    "a page of `min_words` or more whose canonical is outside its cluster and holds under half of its shingles; "
    "not a sorted, filtered or later view that names its own list",
    "Let the page name itself. A canonical must duplicate or contain the page, or search engines disregard it.",
)
def canonical_content_mismatch(facts: Facts) -> Iterator[Hit]:
    for page, target in facts.canonicalised():
        held = facts.held_by_canonical.get(page.url, 1)
        if held < 0.5 and not _is_view_of(facts, page.url, target):
            yield Hit(
                page.url, f"Its canonical {target} holds {percent(held)} of its {page.words:,} words of text.", target
            )


@TOPIC.check(
    Severity.WARNING,
    "a page that is noindex and also canonicalised elsewhere",
    "Keep one signal: the canonical if it is a duplicate, the noindex if it should not be found at all.",
)
def canonical_with_noindex(facts: Facts) -> Iterator[Hit]:
    for page, target in facts.canonicalised():
        if page.signals.noindex:
            yield Hit(page.url, f"It is noindex, by {page.signals.noindex}, and its canonical is {target}.", target)


@TOPIC.check(Severity.WARNING, "an https page whose canonical is http", "Name the https URL.")
def canonical_to_http(facts: Facts) -> Iterator[Hit]:
    for page, target in facts.canonicalised():
        if page.url.startswith("https:") and target.startswith("http:"):
            yield Hit(page.url, f"It is served over https, but its canonical is {target}.", target)


@TOPIC.check(
    Severity.WARNING,
    "page 2 or later of a list that names page 1",
    "Let each page of the list name itself, so that the items on it can be found.",
)
def pagination_canonical(facts: Facts) -> Iterator[Hit]:
    positions = facts.relations.positions
    for page, target in facts.canonicalised():
        if facts.relations.in_one_list(page.url, target) and positions[target].is_first > positions[page.url].is_first:
            yield Hit(page.url, f"It is a later page of a list, and its canonical is the first, {target}.", target)


@TOPIC.check(
    Severity.NOTICE,
    "a canonical without scheme and host",
    "Write the full URL, so that a mirror or a staging copy does not name itself.",
)
def canonical_relative(facts: Facts) -> Iterator[Hit]:
    return _declared(facts, CanonicalFault.RELATIVE)


@TOPIC.check(Severity.NOTICE, "a canonical with a `#fragment`", "Remove the fragment.")
def canonical_fragment(facts: Facts) -> Iterator[Hit]:
    return _declared(facts, CanonicalFault.FRAGMENT)


@TOPIC.check(
    Severity.NOTICE,
    "a page whose canonical is outside the site",
    "Nothing, if the other site should rank for it. If that host is yours, add it to hosts to have it checked.",
)
def canonical_external(facts: Facts) -> Iterator[Hit]:
    for page, target in facts.canonicalised():
        if target not in facts.scope:
            yield Hit(page.url, f"Its canonical {target} is outside the site, and was not requested.", target)
