"""Settles what a page alone left open: a gate, a notice or a shell is one when unrelated URLs give that same answer.

Equal text alone proves nothing, as real duplicates have that too. Each suspect also has a sign in its markup.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import unquote

from dupcrawl import urls
from dupcrawl.extract.html.gates import is_a_gates_own_url
from dupcrawl.extract.html.maintenance import wording_of
from dupcrawl.facts.page_table import Mask
from dupcrawl.facts.site import Site
from dupcrawl.messages import stand_ins as say
from dupcrawl.model.ids import PageId
from dupcrawl.model.page import Page
from dupcrawl.model.stand_ins import WALLS, StandIn
from dupcrawl.model.words import normalised_words
from dupcrawl.urls import kinds as by_url
from dupcrawl.urls.paths import original_of
from dupcrawl.urls.queries import without_view

_URLS_NEEDED = {StandIn.QUESTION: 4, StandIn.NOTICE: 4, StandIn.LOGIN: 3, StandIn.SHELL: 3}
"""The weaker the sign, the more it takes. Two are enough for the others."""
_ONLY_A_LEAD = 60

_Verdicts = dict[PageId, tuple[StandIn, str]]


def with_suspects_settled(site: Site, among: Mask) -> Site:
    """`among` marks the pages whose text can be read."""
    pages = site.pages
    suspects = list(pages.where(among & pages.columns["is_real"] & pages.columns["may_stand_in"]))
    verdicts = _closed(site, suspects) | _shared(site, suspects) if suspects else {}
    verdicts |= _sent_to_a_gate(site, verdicts)

    def settled(page: Page) -> Page:
        return replace(page, signals=page.signals.standing_in(page.url, *verdicts[page.id]))

    return site.with_changes(settled, pages.mask_of(verdicts)) if verdicts else site


def _closed(site: Site, suspects: list[Page]) -> _Verdicts:
    """An analysis of a stored run gives the same findings on any later day."""
    run = site.store.history.figures_up_to(site.record.number).get(site.record.number)
    now = run.finished if run else datetime.now(UTC).isoformat()
    closed = ((page, page.signals.closes) for page in suspects)
    return {page.id: (StandIn.EXPIRED, say.has_closed(day[:10])) for page, day in closed if day and day < now}


def _shared(site: Site, suspects: list[Page]) -> _Verdicts:
    verdicts: _Verdicts = {}
    alike: defaultdict[tuple[StandIn, int], list[Page]] = defaultdict(list)
    with site.tools.texts:
        for page in suspects:
            kind = page.signals.stand_in
            if kind is StandIn.TEASER and page.words <= _ONLY_A_LEAD:
                # The rest of its text was the offer of a subscription, which the site's template took.
                verdicts[page.id] = kind, say.marked_as_paywalled(page.words)
            elif kind and _should_have_content(page):
                alike[kind, _answer_of(page, site)].append(page)
    for (kind, _), pages in alike.items():
        count = _unrelated(kind, pages)
        if count >= _URLS_NEEDED.get(kind, 2):
            verdicts |= dict.fromkeys((page.id for page in pages), (kind, say.shown_by_many(kind, count)))
    return verdicts


def _should_have_content(page: Page) -> bool:
    kind = page.signals.stand_in
    if kind is StandIn.SHELL:
        return not page.rendered
    if kind not in WALLS:
        return True
    path = urls.split(page.url).path
    is_a_tool = by_url.ACTION.search(unquote(page.url)) or by_url.IN_A_FUNCTION.match(path)
    return not (is_a_tool or is_a_gates_own_url(page.url))


def _answer_of(page: Page, site: Site) -> int:
    """A gate or a notice may keep the heading of the page that it replaces."""
    lines = site.tools.texts.blocks(page.id).words.split("\n")
    heading = normalised_words(page.signals.heading or "")
    keeps_heading = page.signals.stand_in is not StandIn.QUESTION
    return wording_of(" ".join(line for line in lines if not (keeps_heading and line == heading)), page.url)


def _unrelated(kind: StandIn, pages: list[Page]) -> int:
    names = len(set(map(_name_in, pages)))
    if kind is StandIn.TEASER:
        # One whole article at several URLs has one title.
        return min(names, len({page.signals.title for page in pages}))
    return names


def _name_in(page: Page) -> tuple[str, str]:
    """Equal for a URL's spellings, views and numbered copies, and for one slug in several folders."""
    path = (original_of(page.url) or urls.address_of(page.url)).partition("/")[2]
    return path.rpartition("/")[2], urls.split(without_view(page.url)).query


def _sent_to_a_gate(site: Site, verdicts: Mapping[PageId, tuple[StandIn, str]]) -> _Verdicts:
    """A listed URL that sends visitors to a gate must not be replaced by the gate's URL.

    One that sends them to a login is private, and is rightly reported as a redirect.
    """
    pages, columns = site.pages, site.pages.columns
    sent: defaultdict[tuple[StandIn, str], list[Page]] = defaultdict(list)
    for page in pages.where(columns["redirects"] & (columns["listings"] > 0)):
        for gate in _steps(site, page):
            kind = gate.signals.stand_in
            if kind is None or kind not in WALLS or kind is StandIn.LOGIN:
                continue
            # A page that has moved for good may well be gated at its new URL.
            is_the_gate = gate.is_real and gate.id not in verdicts
            if is_the_gate or (page.redirects_temporarily and not gate.in_sitemap):
                sent[kind, gate.url.partition("?")[0]].append(page)
    found: _Verdicts = {}
    for (kind, target), senders in sent.items():
        is_common = _unrelated(kind, senders) >= _URLS_NEEDED[StandIn.QUESTION]
        is_named = kind is not StandIn.QUESTION
        for page in senders:
            if is_common or (is_named and page.redirects_temporarily):
                found[page.id] = kind, say.redirects_to_a_gate(kind, target)
    return found


def _steps(site: Site, page: Page) -> Iterator[Page]:
    step: Page | None = page
    for _ in range(site.limits.max_redirects):
        step = step and site.pages.find(step.signals.redirect)
        if step is None:
            return
        yield step
