"""Checks that need the site's internal links."""

from collections.abc import Iterator

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.checks.wording import not_listed
from dupcrawl.model import urls
from dupcrawl.model.facts import Facts
from dupcrawl.model.options import Options
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic("Links")

_FEW = 0.1


def _follows_links(options: Options) -> bool:
    return options.follow_links


@TOPIC.check(
    Severity.WARNING,
    "with `follow_links` and a sitemap: an indexable page that is not listed, other than a later page of a list; "
    "silent when there are many and a sitemap could not be read",
    "Add it to the sitemap. If it should not rank, make it noindex or canonicalise it.",
    _follows_links,
)
def not_in_sitemap(facts: Facts) -> Iterator[Hit]:
    later_pages = {url for url, position in facts.relations.positions.items() if not position.is_first}
    real = [page for page in facts.pages.values() if page.is_real and page.url not in later_pages]
    unlisted = [page for page in real if page.indexable and not page.in_sitemap]
    # Many unlisted pages beside an unreadable sitemap are that sitemap's pages: one fault, not many.
    if facts.has_listing and (facts.listing_is_whole or len(unlisted) <= _FEW * len(real)):
        for page in unlisted:
            yield Hit(page.url, f"It is indexable, but {not_listed(facts)}.")


@TOPIC.check(
    Severity.NOTICE,
    "with `follow_links`, in a crawl that no limit cut: a listed page that no other page links to",
    "Link to it from a related page, or take it out of the sitemap.",
    _follows_links,
)
def orphan(facts: Facts) -> Iterator[Hit]:
    if facts.links and facts.crawl_is_whole:
        for page in facts.listed(Outcome.PAGE):
            if page.url not in facts.links.linked and not urls.is_home(page.url) and page.url != facts.start_url:
                yield Hit(page.url, "It is listed, but none of the pages that were read links to it.")


@TOPIC.check(
    Severity.NOTICE,
    "with `follow_links`: a page that links to a canonicalised or redirected URL",
    "Link to the final, canonical URL.",
    _follows_links,
)
def links_to_non_canonical(facts: Facts) -> Iterator[Hit]:
    for url, (link, count) in facts.links.to_non_canonical.items() if facts.links else ():
        target = facts.pages[link]
        redirect = target.signals.redirect
        how = f"redirects to {redirect}" if redirect else f"is canonicalised to {target.canonicalised_to}"
        more = f" It has {count - 1:,} more like that." if count > 1 else ""
        yield Hit(url, f"It links to {link}, which {how}.{more}", link)
