"""Checks of URLs that did not answer with their page."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirects import Redirects
from dupcrawl.facts.structure.sitemaps import ListedUrls
from dupcrawl.messages.checks import fetching as say
from dupcrawl.messages.stand_ins import NAMES
from dupcrawl.model.page import Page, ShutOut
from dupcrawl.model.pdfs import PdfState
from dupcrawl.model.response import Outcome
from dupcrawl.model.stand_ins import StandIn
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)

NOT_THE_PAGE = {
    Outcome.BOT_CHALLENGE: "bot_challenge",
    Outcome.SOFT_404: "soft_404",
    Outcome.STAND_IN: "failed_at_once",
    Outcome.NEEDS_JAVASCRIPT: "needs_javascript",
    Outcome.GATED: "gated",
}
"""Whatever else such a response shows is not about the page, so it gets this code and no other."""
WHY_NOT_THE_PAGE = ("scripts_blocked_by_robots",)
"""These codes are raised on such a response too, because they give the reason for it."""

_HOPS_SHOWN = 4
_FIX_BY_STATUS = {
    401: say.FIX_NEEDS_LOGIN,
    403: say.FIX_REFUSED,
    429: say.FIX_RATE_LIMITED,
}


@TOPIC.check(About.PAGE, Severity.ERROR, say.HTTP_ERROR, only_if_listed=True)
def http_error(page: Page) -> Iterator[Hit]:
    if page.signals.outcome is Outcome.HTTP_ERROR and page.in_sitemap:
        yield Hit(page.url, page.signals.detail, fix=_FIX_BY_STATUS.get(page.status or 0), subject=str(page.status))


@TOPIC.check(About.PAGE, Severity.ERROR, say.FETCH_FAILED, only_if_listed=True)
def fetch_failed(page: Page) -> Iterator[Hit]:
    if page.signals.outcome is Outcome.FETCH_FAILED and page.in_sitemap:
        yield Hit(page.url, page.signals.detail)


@TOPIC.check(About.PAGE, Severity.ERROR, say.REDIRECT_LOOP, only_if_listed=True)
def redirect_loop(page: Page, redirects: Redirects) -> Iterator[Hit]:
    chain = redirects.chains.get(page.id)
    if chain is None or chain.ends or not page.in_sitemap:
        return
    hops = chain.hops
    shown = hops if len(hops) <= _HOPS_SHOWN else (*hops[:_HOPS_SHOWN], "…")
    is_a_loop = hops[-1] in (page.url, *hops[:-1])
    yield Hit(
        page.url, say.redirects_loop(shown) if is_a_loop else say.too_many_redirects(shown, len(hops) - 1), hops[0]
    )


@TOPIC.check(About.PAGE, Severity.WARNING, say.REDIRECTED, only_if_listed=True)
def redirected(page: Page, site: Site, redirects: Redirects) -> Iterator[Hit]:
    chain = redirects.chains.get(page.id)
    if chain is None or not chain.ends or not page.in_sitemap:
        return
    end = chain.hops[-1]
    final = site.pages.find(end)
    trouble = why_not_indexable(final) if final else None
    detail = say.redirects(page.signals.detail, len(chain.hops), end, trouble)
    if trouble:
        yield Hit(page.url, detail, end, say.FIX_REDIRECT_TO_NON_INDEXABLE)
    elif end in site.get(ListedUrls):
        yield Hit(page.url, detail, end, say.FIX_TARGET_IN_SITEMAP)
    else:
        yield Hit(page.url, detail, end)


@TOPIC.check(About.PAGE, Severity.WARNING, say.BLOCKED_BY_ROBOTS, only_if_listed=True)
def blocked_by_robots(page: Page) -> Iterator[Hit]:
    if not page.in_sitemap:
        return
    was_obeyed = page.outcome is Outcome.BLOCKED
    if page.blocked_for_google:
        evidence = page.signals.detail if was_obeyed else ""
        yield Hit(page.url, say.blocked_for_google(ShutOut.DUPCRAWL in page.shut_out, evidence))
    elif was_obeyed:
        yield Hit(page.url, say.BLOCKED_FOR_DUPCRAWL, fix=say.FIX_ALLOW_DUPCRAWL)


@TOPIC.check(About.PAGE, Severity.NOTICE, say.NOT_HTML, only_if_listed=True)
def not_html(page: Page) -> Iterator[Hit]:
    if page.outcome is Outcome.NOT_HTML and page.in_sitemap and page.signals.pdf in (None, PdfState.NOT_ASKED):
        yield Hit(page.url, page.signals.detail)


@TOPIC.check(About.PAGE, Severity.WARNING, say.PAGE_TOO_LARGE)
def page_too_large(page: Page) -> Iterator[Hit]:
    if page.signals.outcome is Outcome.TOO_LARGE:
        yield Hit(page.url, page.signals.detail)


@TOPIC.check(About.PAGE, Severity.WARNING, say.OVER_GOOGLEBOT_LIMIT)
def over_googlebot_limit(page: Page) -> Iterator[Hit]:
    if page.signals.unseen is not None:
        yield Hit(page.url, say.over_the_limit(page.size, page.signals.unseen))


@TOPIC.check(About.PAGE, Severity.WARNING, say.PAGE_UNREADABLE)
def page_unreadable(page: Page) -> Iterator[Hit]:
    if page.signals.outcome is Outcome.UNREADABLE and not page.is_pdf:
        yield Hit(page.url, page.signals.detail)


@TOPIC.check(About.PAGE, Severity.WARNING, say.BOT_CHALLENGE)
def bot_challenge(page: Page) -> Iterator[Hit]:
    if page.signals.outcome is Outcome.BOT_CHALLENGE:
        yield Hit(page.url, page.signals.detail)


@TOPIC.check(About.PAGE, Severity.WARNING, say.SOFT_404, yields_to=WHY_NOT_THE_PAGE, separate_causes=len(StandIn))
def soft_404(page: Page) -> Iterator[Hit]:
    if page.signals.outcome is Outcome.SOFT_404:
        yield _standing_in(page)


@TOPIC.check(About.PAGE, Severity.NOTICE, say.GATED, separate_causes=len(StandIn))
def gated(page: Page) -> Iterator[Hit]:
    if page.signals.outcome in (Outcome.NO_CONTENT, Outcome.GATED) and not page.is_an_empty_list:
        yield _standing_in(page)


def _standing_in(page: Page) -> Hit:
    kind = page.signals.stand_in
    if kind is None:
        return Hit(page.url, page.signals.detail)
    return Hit(page.url, page.signals.detail, fix=say.FIX_BY_STAND_IN.get(kind), subject=NAMES[kind])


@TOPIC.check(About.PAGE, Severity.WARNING, say.NEEDS_JAVASCRIPT, yields_to=WHY_NOT_THE_PAGE)
def needs_javascript(page: Page) -> Iterator[Hit]:
    if page.signals.outcome is Outcome.NEEDS_JAVASCRIPT:
        yield Hit(page.url, page.signals.detail)
