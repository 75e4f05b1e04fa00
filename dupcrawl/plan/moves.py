"""Which pages to redirect, which to canonicalise, and which a person must decide on."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field

from dupcrawl import urls
from dupcrawl.decide.causes import Causes
from dupcrawl.decide.path_causes import by_path
from dupcrawl.decide.redirect_safety import has_a_purpose, is_same_page
from dupcrawl.facts.duplicates.clusters import Clusters, Members
from dupcrawl.facts.duplicates.keepers import KeeperBasis, rank
from dupcrawl.facts.duplicates.moved_pages import MovedPages
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.declarations import Declarations
from dupcrawl.facts.structure.kinds import Kinds
from dupcrawl.facts.structure.redirects import Redirects
from dupcrawl.facts.structure.traffic import Traffic
from dupcrawl.messages.phrases import counted
from dupcrawl.model.causes import CauseKind, Remedy
from dupcrawl.model.page import Page
from dupcrawl.model.plan import Question
from dupcrawl.model.work import tracked
from dupcrawl.urls.queries import address_of, without_view

_ADDS_TO_THE_ADDRESS = (CauseKind.PATH_PREFIX, CauseKind.PATH_PART, CauseKind.PATH_ENDING, CauseKind.URL_ENDING)
_BY_CANONICAL = frozenset(
    {
        *(Remedy.REDIRECT_TO_HTTPS, Remedy.REDIRECT_HOST, Remedy.REDIRECT_CASE, Remedy.REDIRECT_TO_FOLDER),
        *(Remedy.REDIRECT_FORM, Remedy.REDIRECT_TO_LONGER_PATH, Remedy.REDIRECT_TO_KEEPER, Remedy.JOIN_HOSTS),
        *(Remedy.CANONICAL_TO_ONE_ORDER, Remedy.CANONICAL_TO_ONE_VALUE, Remedy.CANONICAL_TO_ONE_FOLDER),
        *(Remedy.CANONICAL_WITHOUT_PARAMETERS, Remedy.CANONICAL_TO_SHORTER_PATH, Remedy.CANONICAL_TO_KEEPER),
        *(Remedy.CANONICAL_TO_UNFILTERED, Remedy.CANONICAL_TO_THE_LIST, Remedy.CANONICAL_TO_CURRENT_VERSION),
        *(Remedy.CANONICAL_TO_DESKTOP, Remedy.SESSIONS_IN_COOKIES, Remedy.CANONICAL_HEADER),
    }
)
"""The others call for text, hreflang or a noindex, which no plan can supply."""


@dataclass
class Moves:
    """By URL. Every target is indexable once the moves are made, or is a redirect's and has the source's text."""

    redirects: dict[str, str] = field(default_factory=dict)
    canonicals: dict[str, str] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)

    def end_of(self, url: str) -> str:
        url = self.redirects.get(url, url)
        return self.canonicals.get(url, url)


def plan_moves(site: Site) -> Moves:
    moves, clusters = Moves(), site.get(Clusters)
    canonical_of = site.get(Declarations).canonical_of
    named = {url for page, url in canonical_of.items() if address_of(url) != address_of(site.pages.url(page))}
    for cluster in tracked(site.tools.progress, "Planning redirects and canonicals", clusters, len(clusters)):
        _Members(site, clusters.members(cluster), moves, named).plan()
    moves.redirects |= dict(_redirects_for_moved_pages(site))
    moves.redirects = _straightened(moves.redirects, moves.redirects)
    moves.canonicals = _straightened(moves.canonicals, moves.redirects | moves.canonicals)
    moves.redirects |= dict(_redirects_that_would_be_chains(site, moves))
    moves.canonicals |= dict(_canonicals_that_lead_on(site, moves))
    return moves


def permanent_end(site: Site, page: Page) -> str | None:
    """Where its redirects end, if all of them are there to stay."""
    chain = site.get(Redirects).chains.get(page.id)
    if chain is None or not chain.ends:
        return None
    steps = (page, *map(site.pages.find, chain.hops[:-1]))
    return None if any(step and step.redirects_temporarily for step in steps) else chain.hops[-1]


class _Members:
    """A page gives way only to one that ranks above it, so no moves within a cluster form a loop."""

    def __init__(self, site: Site, members: Members, moves: Moves, named: Container[str]) -> None:
        """`named` are the canonicals of pages at other addresses."""
        self._site, self._members, self._moves, self._named = site, members, moves, named
        self._votes = Counter(page.canonicalised_to for page in members if page.canonicalised_to)
        self._rival_of: dict[tuple[str, bool], Page | None] = {}
        self._best_spelling: dict[str, Page] = {}
        self._with_text: dict[str | None, list[Page]] = {}
        for page in members:
            if page.indexable:
                self._best_spelling.setdefault(address_of(page.url), page)
                self._with_text.setdefault(page.content_hash, []).append(page)

    def plan(self) -> None:
        for page in self._members:
            if not self._site.scope.excludes(page.url):
                self._plan(page)

    def _plan(self, page: Page) -> None:
        questions = []
        for moves, target in self._choices(page):
            # What gave way to it would end at a page with other text.
            if self._leaves_its_cluster(target):
                continue
            question = self._doubt(page, target)
            if question is None:
                moves[page.url] = target.url
                break
            questions.append(question)
        else:
            if questions:
                self._moves.questions[page.url] = questions[0]

    def _choices(self, page: Page) -> Iterator[tuple[dict[str, str], Page]]:
        site, keeper = self._site, self._members[0]
        copy = self._with_text.get(page.content_hash, [page])[0]
        spelling = self._best_spelling.get(address_of(page.url), page)
        cause = site.get(Causes).of_page.get(page.id)
        # A handled page is left alone, unless it is the keeper's copy.
        for target in (keeper, copy, spelling) if cause else (keeper,):
            if target is not page and not _is_a_query_variant(page, spelling) and _may_redirect(page, target, site):
                yield self._moves.redirects, target
        if not (cause and page.indexable and cause.remedy in _BY_CANONICAL):
            return
        if site.get(Declarations).is_named_by_hreflang(page.url):
            return
        if cause.remedy is Remedy.CANONICAL_TO_UNFILTERED:
            is_relied_on = page.url in self._named and self._leaves_its_cluster(page)
            wanted = None if is_relied_on else site.get(Kinds).unfiltered(page)
        else:
            wanted = next((other for other in (spelling, copy, keeper) if other is not page), None)
        if wanted and wanted.indexable and not (page.url.startswith("https:") and wanted.url.startswith("http:")):
            yield self._moves.canonicals, wanted

    def _leaves_its_cluster(self, page: Page) -> bool:
        """As a filtered list does, whose canonical is the whole list."""
        plain, clusters = self._site.get(Kinds).unfiltered(page), self._site.get(Clusters)
        return plain is not None and clusters.of(plain.id) is not clusters.of(page.id)

    def _doubt(self, page: Page, target: Page) -> Question | None:
        ours, theirs = map(self._site.get(Traffic).of, (page.url, target.url))
        if ours > theirs:
            text = (
                f"It has {counted(ours, 'click')}, and the page to keep has {theirs:,}. Should it give way all the "
                "same? If so, redirect or canonicalise it yourself. If not, name it in prefer."
            )
            return Question(page.url, target.url, text)
        if _are_related(page, target) or self._equal_of(target, page.content_hash == target.content_hash) is None:
            return None
        text = "Which of these duplicates should stay? Nothing tells them apart. Name it in prefer, and run analyze."
        return Question(page.url, target.url, text)

    def _equal_of(self, target: Page, among_copies: bool) -> Page | None:
        """The best page at an unrelated address, if only its URL made it lose to the target."""
        key = (target.url, among_copies)
        if key not in self._rival_of:
            pages = self._with_text[target.content_hash] if among_copies else self._members
            rival = next((page for page in pages if page is not target and not _are_related(page, target)), None)
            is_guess = rival and rank(self._site, [target, rival], self._votes).basis is KeeperBasis.URL
            self._rival_of[key] = rival if is_guess else None
        return self._rival_of[key]


def _is_a_query_variant(page: Page, spelling: Page) -> bool:
    """A redirect would take its sort order or its campaign tag away, wherever it led."""
    query = urls.split(page.url).query
    return bool(query) and (query != urls.split(spelling.url).query or urls.without_tracking(page.url) != page.url)


def _may_redirect(page: Page, target: Page, site: Site) -> bool:
    is_same = target.indexable and is_same_page(page, target, site.options.min_words)
    return is_same and not has_a_purpose(page, target, site)


def _are_related(page: Page, target: Page) -> bool:
    """Then the shorter URL is the natural one to keep. Of ?id=1 and ?id=2, neither is."""
    if address_of(page.url) == address_of(target.url):
        return "?" not in target.url or without_view(page.url) == without_view(target.url)
    cause = by_path(page.url, target.url, is_copy=True)
    return cause is not None and cause.kind in _ADDS_TO_THE_ADDRESS


def _straightened(moves: Mapping[str, str], onward: Mapping[str, str]) -> dict[str, str]:
    """Each goes straight to its end. A filtered list that is its own plain list's keeper would form a loop."""
    straight = {}
    for url, target in moves.items():
        seen = {url}
        while target in onward and target not in seen:
            seen.add(target)
            target = onward[target]
        if target not in seen:
            straight[url] = target
    return straight


def _redirects_for_moved_pages(site: Site) -> Iterator[tuple[str, str]]:
    """A redirect that is there already was someone's choice, so only what is gone gets one."""
    for url, successor in site.get(MovedPages).successors.items():
        page = site.pages.find(url)
        if page and page.is_gone and not site.scope.excludes(url):
            yield url, successor


def _redirects_that_would_be_chains(site: Site, moves: Moves) -> Iterator[tuple[str, str]]:
    for page in site.pages.where(site.pages.columns["redirects"]):
        end = permanent_end(site, page)
        if end in moves.redirects and not site.scope.excludes(page.url):
            yield page.url, moves.redirects[end]


def _canonicals_that_lead_on(site: Site, moves: Moves) -> Iterator[tuple[str, str]]:
    """Those that name a page which the plan moves, or reach a duplicate by way of a redirect or another canonical."""
    pages, clusters = site.pages, site.get(Clusters)
    for page in pages.where(pages.columns["canonicalised"] & ~pages.columns["noindex"]):
        named = pages.find(page.canonicalised_to)
        if named is None or page.url in moves.redirects or site.scope.excludes(page.url):
            continue
        end = pages.find(permanent_end(site, named) or named.canonicalised_to or named.url)
        if end is None:
            continue
        if end.id == page.id and named.signals.redirect:
            yield page.url, page.url
        is_its_duplicate = end.id == named.id or (clusters.of(page.id) and clusters.of(page.id) is clusters.of(end.id))
        if end.indexable and is_its_duplicate and moves.end_of(end.url) != named.url:
            yield page.url, moves.end_of(end.url)
