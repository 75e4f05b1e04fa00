"""The order in which URLs are inspected: first those where Google's answer can change the plan."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from dupcrawl.audit.causes import ranked_causes
from dupcrawl.audit.judging import Judged
from dupcrawl.decide.decisions import Decisions
from dupcrawl.facts.duplicates.clusters import Clusters, ClusterState
from dupcrawl.facts.google.choices import GoogleChoices
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.clicks import Clicks
from dupcrawl.model.decisions import CHANGES, Action, KeeperBasis
from dupcrawl.model.page import Page

_CONFLICTS = ("canonical_conflict", "canonical_content_mismatch", "canonical_changed_by_js", "google_chose_other")

_Pair = tuple[str, str | None]
"""A page, and the page that it gives way to."""


def in_order(judged: Judged, is_due: Callable[[str], bool], most: int) -> Iterator[list[str]]:
    """Yields the URLs of one group after the other, `most` in all. A group is only worked out if there is room."""
    taken: set[str] = set()

    def is_open(url: str) -> bool:
        return url not in taken and is_due(url)

    for group in _groups(judged, is_open, most):
        chosen = []
        for url in group:
            if len(taken) < most and is_open(url):
                taken.add(url)
                chosen.append(url)
        yield chosen
        if len(taken) >= most:
            return


def _groups(judged: Judged, is_open: Callable[[str], bool], most: int) -> Iterator[Iterable[str]]:
    site = judged.site
    decided = site.get(Decisions).of_url
    for actions in (CHANGES, (Action.ASK,)):
        # Google has nothing to choose about a URL that is gone or that redirects already.
        pairs = ((url, one.target) for url, one in decided.items() if one.action in actions)
        yield _by_worth(site, (pair for pair in pairs if _serves_a_page(site, pair[0])), is_open, most)
    yield _by_worth(site, _conflicts(judged), is_open, most)
    yield _samples(judged, is_open)
    choices, clicks = site.get(GoogleChoices).of_url, site.get(Clicks)

    def worth(page: Page) -> tuple[object, ...]:
        asked = choices[page.url].asked if page.url in choices else 0
        return page.status != 200, asked, not page.indexable, -clicks.of(page.url), not page.in_sitemap, page.url

    yield (page.url for page in heapq.nsmallest(most, (one for one in site.pages if is_open(one.url)), key=worth))


def _serves_a_page(site: Site, url: str) -> bool:
    page = site.pages.find(url)
    return page is not None and page.status == 200


def _by_worth(site: Site, pairs: Iterable[_Pair], is_open: Callable[[str], bool], most: int) -> Iterator[str]:
    """Those never asked about come first, and the clusters take turns, so that a huge one cannot take the quota."""
    choices, clicks, turns = site.get(GoogleChoices).of_url, site.get(Clicks), Counter[str]()
    ranked = []
    for url, target in sorted(pairs, key=lambda pair: (-clicks.of(pair[0]), pair[0])):
        target = target or url
        if due := [one for one in (url, target) if is_open(one)]:
            asked = choices[due[0]].asked if due[0] in choices else 0
            ranked.append((asked, turns[target], -clicks.of(url) - clicks.of(target), url, target))
            turns[target] += 1
    for *_, url, target in heapq.nsmallest(2 * most, ranked):
        yield from (url, target)


def _conflicts(judged: Judged) -> Iterator[_Pair]:
    """A keeper that rests on Google's choice is among them, so that the choice stays current."""
    site = judged.site
    yield from ((finding.url, finding.related_url) for finding in judged.findings if finding.code in _CONFLICTS)
    for cluster in site.get(Clusters):
        if cluster.state is ClusterState.CONFLICTING or cluster.keeper_basis is KeeperBasis.GOOGLE:
            yield from ((site.pages.url(page), site.pages.url(cluster.keeper)) for page in cluster.pages[1:])


def _samples(judged: Judged, is_open: Callable[[str], bool]) -> Iterator[str]:
    """A cause needs none if one of its pages has a current answer, or is about to get one."""
    site = judged.site
    for cause, findings in ranked_causes(site, judged.findings):
        addresses = [url for url in (cause.example_url, *(finding.url for finding in findings)) if url in site.pages]
        if all(map(is_open, addresses)):
            yield from addresses[:1]
