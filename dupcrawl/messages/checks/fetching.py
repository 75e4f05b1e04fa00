"""What the checks in checks/fetching.py say."""

from collections.abc import Sequence

from dupcrawl.messages import downloads
from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import counted
from dupcrawl.model.googlebot import Unseen
from dupcrawl.model.stand_ins import StandIn

TITLE = "Fetching"

FIX_REFUSED = (
    "If visitors can open the page, the site is refusing the crawler. Allow dupcrawl in the firewall or bot protection."
)
FIX_NEEDS_LOGIN = "The page needs a login. If it is private, remove it from the sitemap."
FIX_RATE_LIMITED = (
    "The site is rate-limiting the crawl. Exempt dupcrawl from the limit, or have the site crawled more slowly."
)
FIX_REDIRECT_TO_NON_INDEXABLE = "Remove the URL from the sitemap, or redirect it to an indexable page."
FIX_TARGET_IN_SITEMAP = "Remove the URL from the sitemap. Its redirect target is in the sitemap already."
FIX_ALLOW_DUPCRAWL = "Allow dupcrawl in robots.txt, so that the page can be audited."
BLOCKED_FOR_DUPCRAWL = "robots.txt blocks only dupcrawl, so the page was not read."

_FIX_GATE = (
    "Serve the page's own content at its URL, and show the {} as an overlay on top of it. Search engines do not "
    "answer forms, so they see only the gate."
)
FIX_BY_STAND_IN = {
    StandIn.TEASER: (
        "No change is needed if the paywall is meant. For the full text to rank, serve it to Googlebot and mark it "
        "with isAccessibleForFree in the page's structured data."
    ),
    StandIn.LOGIN: (
        "If the page is private, set it to noindex and keep it out of the sitemap. If it should rank, show its "
        "content without a login."
    ),
    StandIn.AGE: _FIX_GATE.format("age check"),
    StandIn.CONSENT: _FIX_GATE.format("request for consent"),
    StandIn.QUESTION: _FIX_GATE.format("form"),
    StandIn.REGION: (
        "Check that the page opens from the United States, where Googlebot mostly crawls from. To audit its content, "
        "run the audit from a country that the site serves."
    ),
    StandIn.EXPIRED: (
        "Return 404 or 410 for expired listings, and remove them from the sitemap. If a listing has a direct "
        "successor, redirect it there instead."
    ),
}
_UNSEEN = {
    Unseen.NOINDEX: "its noindex",
    Unseen.CANONICAL: "a canonical",
    Unseen.HREFLANG: "hreflang links",
    Unseen.TITLE: "its title",
    Unseen.TEXT: "main text",
    Unseen.LINKS: "links",
}

HTTP_ERROR = Wording(
    "a URL in the sitemap that returns 4xx or 5xx",
    "Restore the page, or remove its URL from the sitemap.",
    cause="URLs in the sitemap that return an error[: HTTP {}]",
    hints_by_evidence={
        "HTTP 401": "To audit pages behind a login, give `-a auth=user:password`, or a token with `-a headers=`.",
        "HTTP 403": "If the site lets a crawler in by a token, send the token with `-a headers=`.",
        "HTTP 429": "To crawl more slowly, run with `-s DOWNLOAD_DELAY=1`.",
    },
)

FETCH_FAILED = Wording(
    "a URL in the sitemap that sends no complete response",
    "Check that the URL loads, and that it can be reached from the network where the audit ran.",
    cause="URLs in the sitemap that do not respond",
    hints_by_evidence=downloads.HINTS,
)

REDIRECT_LOOP = Wording(
    "a URL in the sitemap whose redirects loop, or go on past the limit",
    "Make the redirects end at a working page, and put that page's URL in the sitemap.",
    cause="URLs in the sitemap whose redirects never end",
)

REDIRECTED = Wording(
    "a URL in the sitemap that redirects, also by a refresh within 30 seconds",
    "In the sitemap, replace the redirecting URL with its final destination.",
    cause="URLs in the sitemap that redirect",
)

BLOCKED_BY_ROBOTS = Wording(
    "a URL in the sitemap that robots.txt blocks for Googlebot or for dupcrawl",
    "Allow the URL in robots.txt, or remove it from the sitemap.",
    cause="URLs in the sitemap that are blocked by robots.txt",
    hints_by_evidence={"only dupcrawl": "If the site is yours, run with `-s ROBOTSTXT_OBEY=0` to read these pages."},
)

NOT_HTML = Wording(
    "a URL in the sitemap that is not HTML; with `pdf`, not a PDF",
    "No change is needed if the file should appear in search. Its text was not compared with other pages.",
    cause="files in the sitemap that are not HTML",
    hints_by_evidence={"pdf": "To compare the text of PDFs too, run with `-a pdf=true`."},
)

PAGE_TOO_LARGE = Wording(
    "a page over the size limit",
    "Make the page smaller.",
    cause="pages over the size limit",
    hint="To read larger pages, raise `DOWNLOAD_MAXSIZE`.",
)

OVER_GOOGLEBOT_LIMIT = Wording(
    "a page with more than the 2 MB of HTML that Googlebot reads; it is audited without what stands past the cut",
    "Bring the HTML under 2 MB before compression. Move inline scripts, styles, data and images into files of their "
    "own, or split the page.",
    cause="pages with more HTML than Googlebot reads",
)

PAGE_UNREADABLE = Wording(
    "a page that was downloaded, but could not be parsed, or not within the time limit",
    "Check the page for broken or endlessly repeated markup.",
    cause="pages that could not be read",
    hint="If the page's markup is sound, raise `DUPCRAWL_READ_TIMEOUT` or report the fault.",
)

BOT_CHALLENGE = Wording(
    "a response that asks for proof of being human; it gets no other code",
    "Allow dupcrawl through the site's bot protection, for example with a rule that accepts a secret token.",
    cause="bot challenges served instead of pages",
    hint="Send the token that the bot protection accepts with `-a headers=`.",
)

SOFT_404 = Wording(
    'a response that has status 200 but shows the site\'s "not found" page or an expired listing; '
    "its content gets no other code",
    "Return 404 or 410 for pages that no longer exist, and remove them from the sitemap.",
    cause="missing pages that return 200 (soft 404s)[, each showing {}]",
)

GATED = Wording(
    "a page that shows a paywall, or an age, consent, region or members' gate, in place of its content; it joins no "
    "cluster, and its content gets no other code",
    "No change is needed if the gate is meant. If the page should rank, let search engines read its content.",
    cause="pages whose content is behind a gate[: {}]",
    hint="To audit the content behind the gate, send the cookie of a visitor who has passed it with `-a headers=`.",
)

NEEDS_JAVASCRIPT = Wording(
    "an empty shell that only a script can fill; its content gets no other code",
    "Serve the page's text in its HTML, by rendering on the server or at build time.",
    cause="pages that are empty without JavaScript",
    hint="If rendering is off, run with `-a render=auto` to audit what a browser shows.",
)


def over_the_limit(size: int, unseen: Sequence[Unseen]) -> str:
    opening = f"The HTML is {size / 2**20:,.2f} MB, and Googlebot reads only the first 2 MB."
    if not unseen:
        return f"{opening} No main text, link, canonical, hreflang or noindex stands past the cut."
    return f"{opening} Past the cut, and so unseen by Google: {', '.join(_UNSEEN[part] for part in unseen)}."


def redirects_loop(hops: Sequence[str]) -> str:
    return f"Its redirects form a loop: {' → '.join(hops)}"


def too_many_redirects(hops: Sequence[str], limit: int) -> str:
    return f"Its redirects go on past the limit of {limit}: {' → '.join(hops)}"


def redirects(how: str, steps: int, end: str, why_not_indexable: str | None) -> str:
    in_steps = f" in {counted(steps, 'step')}" if steps > 1 else ""
    trouble = f", which {why_not_indexable}" if why_not_indexable else ""
    return f"The URL redirects by {how}{in_steps} to {end}{trouble}."


def blocked_for_google(for_dupcrawl_too: bool, evidence: str) -> str:
    who = "both Googlebot and dupcrawl" if for_dupcrawl_too else "Googlebot"
    return f"robots.txt blocks {who}. {evidence}".strip()
