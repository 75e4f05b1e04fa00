"""Checks of hreflang alternates, from the head, the Link header and the sitemap alike."""

from collections.abc import Iterator

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.model.facts import Facts
from dupcrawl.model.page import Page
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic("hreflang")


def _named(facts: Facts) -> Iterator[tuple[Page, str, Page]]:
    """Only an indexable page's hreflang counts: a canonicalised variant merely repeats its original's."""
    for page in facts.pages.values():
        for hreflang, url in page.signals.alternates if page.indexable else ():
            if url != page.url and url in facts.pages:
                yield page, hreflang, facts.pages[url]


@TOPIC.check(
    Severity.WARNING,
    "an alternate that does not link back to the page that names it",
    "Give every page of the set the same hreflang links. Search engines disregard one that is not returned.",
)
def hreflang_no_return(facts: Facts) -> Iterator[Hit]:
    for page, hreflang, target in _named(facts):
        if page.url not in facts.relations.alternates_of(target.url) and target.is_real and target.indexable:
            yield Hit(target.url, f"{page.url} names it for {hreflang}, but it does not name that page.", page.url)


@TOPIC.check(
    Severity.WARNING,
    "an alternate that is not indexable",
    "Point the hreflang at the URL that should be indexed for that language, or remove it.",
)
def hreflang_bad_target(facts: Facts) -> Iterator[Hit]:
    for page, hreflang, target in _named(facts):
        # A page that sends visitors on by their language is what x-default is for.
        if target.indexable or (hreflang == "x-default" and target.outcome is Outcome.REDIRECT):
            continue
        elsewhere = target.canonicalised_to and f"is canonicalised to {target.canonicalised_to}"
        if reason := why_not_indexable(target) or elsewhere:
            yield Hit(target.url, f"{page.url} names it for {hreflang}, but it {reason}.", page.url)
