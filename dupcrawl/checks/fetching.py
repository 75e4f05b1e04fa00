"""Checks of URLs that did not answer with their page."""

from collections.abc import Iterator

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.model.facts import Facts
from dupcrawl.model.page import ShutOut
from dupcrawl.model.phrases import counted
from dupcrawl.model.response import Outcome
from dupcrawl.model.tables import Severity

TOPIC = Topic("Fetching")

NOT_THE_PAGE = {
    Outcome.BOT_CHALLENGE: "bot_challenge",
    Outcome.SOFT_404: "soft_404",
    Outcome.NEEDS_JAVASCRIPT: "needs_javascript",
}
"""Whatever else such a response shows is not about the page, so it gets this code and no other."""

_LET_IN = "If visitors can open it, the crawler is being refused: allow it, or send a token with headers."
_FIX_BY_STATUS = {
    401: _LET_IN,
    403: _LET_IN,
    429: "The site limits the crawl's pace. Allow the crawler, or slow it with -s DOWNLOAD_DELAY=1.",
}


def _with_outcome(facts: Facts, outcome: Outcome) -> Iterator[Hit]:
    return (Hit(page.url, page.signals.detail) for page in facts.pages.values() if page.signals.outcome is outcome)


@TOPIC.check(
    Severity.ERROR,
    "a listed URL that answers 4xx or 5xx",
    "Restore the page, or take it out of the sitemap.",
)
def http_error(facts: Facts) -> Iterator[Hit]:
    for page in facts.listed(Outcome.HTTP_ERROR):
        yield Hit(page.url, page.signals.detail, fix=_FIX_BY_STATUS.get(page.status or 0))


@TOPIC.check(
    Severity.ERROR,
    "a listed URL that gives no whole answer",
    "Check that the URL opens from this network. For a slow server, raise DOWNLOAD_TIMEOUT.",
)
def fetch_failed(facts: Facts) -> Iterator[Hit]:
    return (Hit(page.url, page.signals.detail) for page in facts.listed(Outcome.FETCH_FAILED))


@TOPIC.check(
    Severity.ERROR,
    "a listed URL whose redirects never end, or go on past the limit",
    "Make the redirects end at a page, and list that page.",
)
def redirect_loop(facts: Facts) -> Iterator[Hit]:
    for page in facts.listed(Outcome.REDIRECT):
        hops, ends = facts.redirects[page.url]
        if not ends:
            how = (
                "go round in a loop" if hops[-1] in (page.url, *hops[:-1]) else f"go on past {len(hops) - 1}, the limit"
            )
            yield Hit(page.url, f"Its redirects {how}: {' → '.join(hops[:4])}{' → …' * (len(hops) > 4)}", hops[0])


@TOPIC.check(
    Severity.WARNING,
    "a listed URL that redirects, also by a 0-second refresh",
    "List the URL that the redirects end at.",
)
def redirected(facts: Facts) -> Iterator[Hit]:
    for page in facts.listed(Outcome.REDIRECT):
        hops, ends = facts.redirects[page.url]
        if ends:
            final = facts.pages.get(hops[-1])
            trouble = why_not_indexable(final) if final else None
            steps = f" in {counted(len(hops), 'step')}" if len(hops) > 1 else ""
            detail = (
                f"It redirects by {page.signals.detail}{steps} to {hops[-1]}{f', which {trouble}' if trouble else ''}."
            )
            fix = "Take it out of the sitemap: its target is listed." if facts.is_listed(hops[-1]) else None
            yield Hit(
                page.url, detail, hops[-1], "Take it out of the sitemap, or redirect it to a page." if trouble else fix
            )


@TOPIC.check(
    Severity.WARNING,
    "a listed URL that robots.txt forbids, to Googlebot or to dupcrawl",
    "Allow it in robots.txt, or take it out of the sitemap.",
)
def blocked_by_robots(facts: Facts) -> Iterator[Hit]:
    for page in facts.pages.values():
        was_obeyed = page.outcome is Outcome.BLOCKED
        if page.in_sitemap and page.blocked_for_google:
            who = "both Googlebot and dupcrawl" if ShutOut.DUPCRAWL in page.shut_out else "Googlebot"
            yield Hit(page.url, f"robots.txt shuts out {who}. {page.signals.detail * was_obeyed}".strip())
        elif page.in_sitemap and was_obeyed:
            fix = "Allow dupcrawl in robots.txt, or run with -s ROBOTSTXT_OBEY=0."
            yield Hit(page.url, "robots.txt shuts out only dupcrawl, so the page was not read.", fix=fix)


@TOPIC.check(
    Severity.NOTICE,
    "a listed URL that is not HTML",
    "Nothing, if the file is meant to be found. Its text is not compared.",
)
def not_html(facts: Facts) -> Iterator[Hit]:
    return (Hit(page.url, page.signals.detail) for page in facts.listed(Outcome.NOT_HTML))


@TOPIC.check(
    Severity.WARNING,
    "a page over the size limit",
    "Make the page smaller, or raise DOWNLOAD_MAXSIZE to have it read.",
)
def page_too_large(facts: Facts) -> Iterator[Hit]:
    return _with_outcome(facts, Outcome.TOO_LARGE)


@TOPIC.check(
    Severity.WARNING,
    "a page that was downloaded, but whose reading failed or ran past its time limit",
    "Look for runaway markup in the page. If it is sound, raise DUPCRAWL_READ_TIMEOUT or report the fault.",
)
def page_unreadable(facts: Facts) -> Iterator[Hit]:
    return _with_outcome(facts, Outcome.UNREADABLE)


@TOPIC.check(
    Severity.WARNING,
    "a response that asks for proof of being human; it gets no other code",
    "Let dupcrawl through the bot protection, for instance by a rule for a token that you send with headers.",
)
def bot_challenge(facts: Facts) -> Iterator[Hit]:
    return _with_outcome(facts, Outcome.BOT_CHALLENGE)


@TOPIC.check(
    Severity.WARNING,
    "a response that says 200 but shows the site's answer for a missing page; it gets no other code",
    "Answer 404 or 410 for pages that are gone, and take them out of the sitemap.",
)
def soft_404(facts: Facts) -> Iterator[Hit]:
    return _with_outcome(facts, Outcome.SOFT_404)


@TOPIC.check(
    Severity.WARNING,
    "an empty shell that only a script can fill; it gets no other code",
    "Serve the text in the HTML, by rendering on the server or at build time.",
)
def needs_javascript(facts: Facts) -> Iterator[Hit]:
    fix = "Serve the text in the HTML, or audit what a browser shows with -a render=auto."
    hits = _with_outcome(facts, Outcome.NEEDS_JAVASCRIPT)
    return (hit._replace(fix=fix) for hit in hits) if facts.options.render == "never" else hits
