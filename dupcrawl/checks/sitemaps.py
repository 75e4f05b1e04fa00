"""Checks of the sitemaps, and of whether they agree with the canonicals."""

from collections.abc import Iterator

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.checks.wording import not_listed, why_not_indexable
from dupcrawl.model.facts import Facts
from dupcrawl.model.listing import Fault
from dupcrawl.model.phrases import some_of
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic("Sitemaps")


def _noted(facts: Facts, wanted: Fault) -> Iterator[Hit]:
    return (Hit(fault.url, fault.detail, fault.related_url) for fault in facts.listing_faults if fault.code == wanted)


@TOPIC.check(
    Severity.WARNING,
    "a listed page whose canonical points elsewhere",
    "List the canonical URL in its place, or correct the canonical.",
)
def sitemap_lists_non_canonical(facts: Facts) -> Iterator[Hit]:
    for page, target in facts.canonicalised():
        if page.in_sitemap:
            yield Hit(page.url, f"It is listed, but its canonical is {target}.", target)


@TOPIC.check(
    Severity.WARNING,
    "a listed page whose canonical is another URL that is inside the site and not listed",
    "Add the canonical URL to the sitemap, or correct the canonical.",
)
def canonical_not_in_sitemap(facts: Facts) -> Iterator[Hit]:
    for page, target in facts.canonicalised():
        if page.in_sitemap and target in facts.scope and not facts.is_listed(target):
            is_unfit = target in facts.pages and why_not_indexable(facts.pages[target])
            fix = (
                "Correct the canonical: its target is not indexable, so it belongs in no sitemap." if is_unfit else None
            )
            yield Hit(page.url, f"Its canonical {target} is {not_listed(facts)}.", target, fix)


@TOPIC.check(Severity.WARNING, "a listed noindex page", "Take it out of the sitemap, or remove the noindex.")
def sitemap_lists_noindex(facts: Facts) -> Iterator[Hit]:
    for page in facts.pages.values():
        if page.in_sitemap and page.signals.noindex:
            yield Hit(page.url, f"It is listed, but noindex by {page.signals.noindex}.")


@TOPIC.check(
    Severity.WARNING,
    "a listed URL outside the site; it is not requested",
    "List only the site's own URLs. If that host is part of the site, add it to hosts.",
)
def sitemap_foreign_url(facts: Facts) -> Iterator[Hit]:
    site = some_of(sorted(facts.scope.hosts))
    for page in facts.listed(Outcome.FOREIGN):
        yield Hit(page.url, f"{page.sitemap} lists it, but the site is {site}.", page.sitemap)


@TOPIC.check(
    Severity.WARNING,
    "an entry that is no absolute http(s) URL; a relative one is resolved and audited too",
    "Write the full URL, with scheme and host.",
)
def sitemap_invalid_url(facts: Facts) -> Iterator[Hit]:
    return _noted(facts, Fault.INVALID_URL)


@TOPIC.check(Severity.NOTICE, "a URL that is listed more than once", "List it once.")
def sitemap_duplicate_entry(facts: Facts) -> Iterator[Hit]:
    for page in facts.pages.values():
        if page.listings > 1:
            yield Hit(page.url, f"It is listed {page.listings:,} times, once in {page.sitemap}.")


@TOPIC.check(
    Severity.ERROR,
    "a sitemap that failed to load, is empty, or is not a sitemap",
    "Repair the sitemap, or stop naming it. Its pages were not audited.",
)
def sitemap_unreadable(facts: Facts) -> Iterator[Hit]:
    return _noted(facts, Fault.UNREADABLE)


@TOPIC.check(
    Severity.WARNING,
    "a sitemap that was read in spite of faults",
    "Repair what generates it. A search engine may be stricter and reject the whole file.",
)
def sitemap_malformed(facts: Facts) -> Iterator[Hit]:
    return _noted(facts, Fault.MALFORMED)


@TOPIC.check(
    Severity.WARNING,
    "a sitemap over 50,000 URLs or 50 MB; it is still read",
    "Split it, and name the parts in a sitemap index.",
)
def sitemap_too_large(facts: Facts) -> Iterator[Hit]:
    return _noted(facts, Fault.TOO_LARGE)
