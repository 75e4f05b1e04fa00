"""What the checks in checks/fetching.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Fetching"

HTTP_ERROR = Wording(
    "a listed URL that answers 4xx or 5xx",
    "Restore the page, or take it out of the sitemap.",
    cause="listed URLs that answer with an error[: HTTP {}]",
)

FETCH_FAILED = Wording(
    "a listed URL that gives no whole answer",
    "Check that the URL opens from this network. For a slow server, raise DOWNLOAD_TIMEOUT.",
    cause="listed URLs that give no answer",
)

REDIRECT_LOOP = Wording(
    "a listed URL whose redirects never end, or go on past the limit",
    "Make the redirects end at a page, and list that page.",
    cause="listed URLs whose redirects never end",
)

REDIRECTED = Wording(
    "a listed URL that redirects, also by a refresh within 30 seconds",
    "List the URL that the redirects end at.",
    cause="listed URLs that redirect",
)

BLOCKED_BY_ROBOTS = Wording(
    "a listed URL that robots.txt forbids, to Googlebot or to dupcrawl",
    "Allow it in robots.txt, or take it out of the sitemap.",
    cause="listed URLs that robots.txt forbids",
)

NOT_HTML = Wording(
    "a listed URL that is not HTML; with `pdf`, not a PDF",
    "Nothing, if the file is meant to be found. Its text is not compared; for a PDF, pdf=true does that.",
    cause="listed files that are not HTML",
)

PAGE_TOO_LARGE = Wording(
    "a page over the size limit",
    "Make the page smaller, or raise DOWNLOAD_MAXSIZE to have it read.",
    cause="pages over the size limit",
)

PAGE_UNREADABLE = Wording(
    "a page that was downloaded, but whose reading failed or ran past its time limit",
    "Look for runaway markup in the page. If it is sound, raise DUPCRAWL_READ_TIMEOUT or report the fault.",
    cause="pages that could not be read",
)

BOT_CHALLENGE = Wording(
    "a response that asks for proof of being human; it gets no other code",
    "Let dupcrawl through the bot protection, for instance by a rule for a token that you send with headers.",
    cause="bot challenges in place of pages",
)

SOFT_404 = Wording(
    "a response that says 200 but shows the site's answer for a missing page; its content gets no other code",
    "Answer 404 or 410 for pages that are gone, and take them out of the sitemap.",
    cause="missing pages that answer 200",
)

NEEDS_JAVASCRIPT = Wording(
    "an empty shell that only a script can fill; its content gets no other code",
    "Serve the text in the HTML, by rendering on the server or at build time.",
    cause="pages that are empty without JavaScript",
)
