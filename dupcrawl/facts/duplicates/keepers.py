"""Which of several duplicates to keep. The first rule that tells them apart decides."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from dupcrawl import urls
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.kinds import Kinds, is_other_view
from dupcrawl.facts.structure.links import Links
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.facts.structure.versions import Versions
from dupcrawl.facts.text.languages import Languages
from dupcrawl.messages.phrases import counted
from dupcrawl.model.hreflang_codes import X_DEFAULT
from dupcrawl.model.kinds import LISTS, PageKind
from dupcrawl.model.page import Page


class KeeperBasis(StrEnum):
    ONLY = auto()
    PREFERRED = auto()
    CANONICAL = auto()
    TRAFFIC = auto()
    ORIGINAL = auto()
    SELF_CANONICAL = auto()
    SITEMAP = auto()
    PLAIN = auto()
    VERSION = auto()
    LANGUAGE = auto()
    LINKS = auto()
    DATE = auto()
    URL = auto()


class Ranking(NamedTuple):
    pages: list[Page]
    """The keeper first."""
    basis: KeeperBasis
    reason: str


class _Contest(NamedTuple):
    site: Site
    pages: Sequence[Page]
    votes: Counter[str]
    """How many other pages name each URL as canonical."""


_Rule = Callable[[_Contest], Sequence[Any]]
"""A rank for each page. The lowest wins."""
_BEFORE_TRAFFIC = (KeeperBasis.ONLY, KeeperBasis.PREFERRED, KeeperBasis.CANONICAL)
_LEAST_CLICKS = 10
_NEVER_THE_ORIGINAL = (PageKind.MOBILE, PageKind.UTILITY, PageKind.ATTACHMENT)


def rank(site: Site, pages: Sequence[Page], votes: Counter[str] | None = None) -> Ranking:
    """Of two or more pages. Without `votes`, only their own canonicals count."""
    if votes is None:
        votes = Counter(page.canonicalised_to for page in pages if page.canonicalised_to)
    contest = _Contest(site, pages, votes)
    ranks = {basis: rule(contest) for basis, rule in _RULES.items()}
    order = _best_first(ranks)
    # A print view or a tag page may well have the links or the shorter URL, and must not win by them.
    standing = _standing(contest)
    if standing[order[0]] > min(standing):
        ranks[KeeperBasis.ORIGINAL] = list(zip(ranks[KeeperBasis.ORIGINAL], standing, strict=True))
        order = _best_first(ranks)
    keeper, runner_up = order[:2]
    basis = next(basis for basis, of_pages in ranks.items() if of_pages[keeper] != of_pages[runner_up])
    return Ranking([pages[place] for place in order], basis, _reason(basis, pages[keeper], contest))


def _best_first(ranks: dict[KeeperBasis, Sequence[Any]]) -> list[int]:
    of_page = list(zip(*ranks.values(), strict=True))
    return sorted(range(len(of_page)), key=of_page.__getitem__)


def _preferred(contest: _Contest) -> list[int]:
    patterns = contest.site.options.prefer

    def earliest(url: str) -> int:
        matching = (
            place for place, one in enumerate(patterns) if any(re.search(one, its) for its in urls.as_typed(url))
        )
        return next(matching, len(patterns))

    return [earliest(page.url) for page in contest.pages]


def _traffic(contest: _Contest) -> list[bool]:
    """A clear lead, among the pages that the rules before this one leave."""
    pages = contest.pages
    if not contest.site.traffic:
        return [False] * len(pages)
    earlier = list(zip(*(_RULES[basis](contest) for basis in _BEFORE_TRAFFIC), strict=True))
    best, clicks = min(earlier), contest.site.get(Traffic).of
    left = [page.url for page, ranks in zip(pages, earlier, strict=True) if ranks == best]
    leader, *others = sorted(left, key=clicks, reverse=True)
    has_a_lead = bool(others) and clicks(leader) >= max(_LEAST_CLICKS, 2 * clicks(others[0]))
    return [has_a_lead and page.url != leader for page in pages]


def _original(contest: _Contest) -> list[tuple[bool, bool]]:
    return list(zip((page.is_pdf for page in contest.pages), _shows_another(contest), strict=True))


def _shows_another(contest: _Contest) -> list[bool]:
    """A list loses to a page that it shows. Another copy of the list is no such page."""
    kinds, pages = contest.site.get(Kinds), contest.pages
    lists = {urls.variant_key(page.url) for page in pages if kinds[page.id] in LISTS}
    if not lists:
        return [False] * len(pages)
    is_list = [urls.variant_key(page.url) in lists for page in pages]
    others = [page for page, listing in zip(pages, is_list, strict=True) if not listing]
    teased = {url for page in pages for url in page.signals.teased}
    if any(kinds[page.id] in (PageKind.ARTICLE, PageKind.PRODUCT) or page.url in teased for page in others):
        return is_list
    return [bool(others) and kinds[page.id] is PageKind.ARCHIVE for page in pages]


def _standing(contest: _Contest) -> list[int]:
    kinds = contest.site.get(Kinds)

    def of(page: Page) -> int:
        if kinds[page.id] in _NEVER_THE_ORIGINAL or is_other_view(page.url):
            return 2
        return int(kinds[page.id] is PageKind.ARCHIVE)

    return list(map(of, contest.pages))


def _version(contest: _Contest) -> list[tuple[int, ...]]:
    versions = [contest.site.get(Versions).of_page.get(page.id) for page in contest.pages]
    best = min((version.rank for version in versions if version), default=())
    return [version.rank if version else best for version in versions]


def _language(contest: _Contest) -> list[tuple[bool, bool]]:
    languages, pages = contest.site.get(Languages), contest.pages
    meant = list(map(languages.meant_for, pages))
    default = {one.url for page in pages for one in page.signals.alternates if one.code == X_DEFAULT}
    is_foreign = [False] * len(pages)
    if len(set(meant)) > 1:
        for place, page in enumerate(pages):
            written_in = languages.written_in(page)
            is_foreign[place] = bool(written_in and meant[place]) and written_in not in meant[place]
    return [(foreign, page.url not in default) for foreign, page in zip(is_foreign, pages, strict=True)]


def _links(contest: _Contest) -> list[int]:
    """Lists and "recent posts" boxes link to a repost the most, so between dated posts they are no evidence."""
    links, pages = contest.site.get(Links), contest.pages
    dated = {page.signals.published: page for page in pages if page.indexable and page.signals.published}
    if len(dated) < 2 or not links.inlinks_from_lists(dated[max(dated)].id):
        return [-links.inlinks(page.id) for page in pages]
    if links.is_in_the_template(dated[max(dated)].id):
        return [0] * len(pages)
    return [links.inlinks_from_lists(page.id) - links.inlinks(page.id) for page in pages]


def _date(contest: _Contest) -> list[float]:
    """A page without a date may be the first."""
    dates = [page.signals.published for page in contest.pages]
    moments = {date: datetime.fromisoformat(date).timestamp() for date in dates if date}
    earliest = min(moments.values(), default=0)
    return [moments.get(date or "", earliest) for date in dates]


def _url(contest: _Contest) -> list[tuple[int, bool, str]]:
    """The s of https does not count against it."""
    return [(len(page.url.partition(":")[2]), page.url.startswith("http:"), page.url) for page in contest.pages]


_RULES: dict[KeeperBasis, _Rule] = {
    KeeperBasis.ONLY: lambda contest: [not page.indexable for page in contest.pages],
    KeeperBasis.PREFERRED: _preferred,
    KeeperBasis.CANONICAL: lambda contest: [-contest.votes[page.url] for page in contest.pages],
    KeeperBasis.TRAFFIC: _traffic,
    KeeperBasis.ORIGINAL: _original,
    KeeperBasis.SELF_CANONICAL: lambda contest: [page.signals.canonical != page.url for page in contest.pages],
    KeeperBasis.SITEMAP: lambda contest: [not page.in_sitemap for page in contest.pages],
    KeeperBasis.PLAIN: lambda contest: ["?" in page.url or ";" in page.url for page in contest.pages],
    KeeperBasis.VERSION: _version,
    KeeperBasis.LANGUAGE: _language,
    KeeperBasis.LINKS: _links,
    KeeperBasis.DATE: _date,
    KeeperBasis.URL: _url,
}
_REASONS = {
    KeeperBasis.ONLY: "it is the only indexable member",
    KeeperBasis.PREFERRED: "prefer names it",
    KeeperBasis.ORIGINAL: "it is the page itself, which the others only show",
    KeeperBasis.SELF_CANONICAL: "it names itself as canonical",
    KeeperBasis.SITEMAP: "it is in the sitemap",
    KeeperBasis.PLAIN: "it has no query",
    KeeperBasis.VERSION: "it is the current version",
    KeeperBasis.URL: "it is a guess: nothing tells them apart, and it has the shortest URL",
}


def _reason(basis: KeeperBasis, keeper: Page, contest: _Contest) -> str:
    match basis:
        case KeeperBasis.CANONICAL:
            return f"it is the canonical of {counted(contest.votes[keeper.url], 'other member')}"
        case KeeperBasis.TRAFFIC:
            return f"it has {contest.site.get(Traffic).of(keeper.url):,} clicks, at least twice those of the next"
        case KeeperBasis.LINKS:
            return f"it has the most internal links, from {counted(contest.site.get(Links).inlinks(keeper.id), 'page')}"
        case KeeperBasis.DATE if keeper.signals.published:
            return f"it was published first, on {keeper.signals.published[:10]}"
        case KeeperBasis.DATE:
            return "the others were published later"
        case KeeperBasis.LANGUAGE if contest.site.get(Languages).is_in_its_language(keeper):
            return "it is meant for the language that the text is written in"
        case KeeperBasis.LANGUAGE:
            return "it is the default among its language versions"
    return _REASONS[basis]
