"""The audit's verdict, and the reasons why there may be none."""

from datetime import date
from pathlib import Path

from dupcrawl.messages.phrases import counted
from dupcrawl.model.response import Outcome

NO_PAGE = "No page was found to audit."
RENDER = "Run with -a render=auto."
NEVER_FAILS = "The audit is complete. With fail_on=never, no finding makes it fail."


def analysis_cut(cause: str | None) -> str:
    return f"The analysis was cut short ({cause}). Run the same command again."


def behind_a_login(login_page: str) -> str:
    return (
        f"No real page could be read: the URLs in the sitemap redirect to {login_page}. To get past that "
        "page, send a cookie or token with -a headers=."
    )


def because_of_401(why: str) -> str:
    return f"This means that {why}."


def one_notice(pages: int, example: str) -> str:
    return (
        f"No real page could be read: all {pages:,} pages show one short notice, so the site seems to be "
        f"down. For example {example}. If that notice is not their main text, select the main text with -a "
        "content_css=."
    )


_WHAT_THEY_WERE = {
    Outcome.BLOCKED: "blocked by robots.txt",
    Outcome.BOT_CHALLENGE: "answered with a bot challenge",
    Outcome.NEEDS_JAVASCRIPT: "an empty JavaScript shell",
    Outcome.NO_CONTENT: "a paywall's teaser or an empty list",
    Outcome.GATED: "a gate in place of the page",
    Outcome.FOREIGN: "outside the site",
    Outcome.HTTP_ERROR: "answered with an HTTP error",
    Outcome.FETCH_FAILED: "no response",
    Outcome.REDIRECT: "redirected, and not to a page of the site",
    Outcome.NOT_HTML: "not HTML",
    Outcome.SOFT_404: "a soft 404",
    Outcome.STAND_IN: "failing in the same way at once, so the site seems to be down",
    Outcome.TOO_LARGE: "too large",
    Outcome.UNREADABLE: "unreadable",
}
_PASS_THE_GATE = "Send the cookie of a visitor who has passed it with -a headers=."
ADVICE = {
    Outcome.NO_CONTENT: _PASS_THE_GATE,
    Outcome.GATED: _PASS_THE_GATE,
    Outcome.BLOCKED: "If the site is yours, run with -s ROBOTSTXT_OBEY=0.",
    Outcome.BOT_CHALLENGE: "Allow dupcrawl through the bot protection, or send a token with -a headers=.",
    Outcome.FOREIGN: (
        "Add that host with -a hosts=. For a staging copy, give the public site as url and the copy as fetch_from."
    ),
    Outcome.REDIRECT: "If the target is yours, add it with -a hosts=.",
    Outcome.TOO_LARGE: "To read larger pages, raise DOWNLOAD_MAXSIZE.",
}


def nothing_read(outcome: Outcome, count: int, total: int, example: str, evidence: str, advice: str) -> str:
    sentences = (
        f"No real page could be read. {count:,} of {counted(total, 'URL')}: {_WHAT_THEY_WERE[outcome]}.",
        f"For example {example}",
        evidence and f"({evidence.rstrip('.')}).",
        advice,
    )
    return " ".join(filter(None, sentences))


def crawl_cut(cause: str | None, pages: int, folder: Path) -> str:
    why = f" ({cause})" if cause else ""
    return (
        f"The run was cut short{why}, so the results for its {counted(pages, 'page')} are incomplete. "
        f"To continue, run the crawl again with -a resume=true -a out={folder}"
    )


_FAILING = {
    "error": ("error", "errors"),
    "warning": ("error or warning", "errors and warnings"),
    "notice": ("finding", "findings"),
}


def passes_or_fails(failing: int, fail_on: str, has_baseline: bool, accepted: int) -> str:
    one, several = _FAILING[fail_on]
    which = " outside the baseline" if has_baseline else ""
    if accepted:
        which += f", apart from {counted(accepted, 'accepted finding')}"
    if failing:
        return f"{failing:,} {one if failing == 1 else several}{which}. The audit fails (exit code 1)."
    return f"No {several.replace(' and ', ' or ')}{which}. The audit passes."


def after_plan(resolved: int, today: int, left: int, new: int) -> str:
    need = f"{left:,} need{'s' if left == 1 else ''} a person" if left else "none needs a person"
    of_them = f", of which {new:,} would be new" if new else ""
    return f"This plan resolves {resolved:,} of {counted(today, 'finding')}; {need}{of_them}"


def no_verdict(problem: str) -> str:
    return f"No verdict: {problem}"


def acceptance_expired(until: date, entry: str, findings: int) -> str:
    return f"The accept entry for {entry} expired on {until}. It matches {counted(findings, 'finding')}."


def acceptance_unused(entry: str) -> str:
    return f"The accept entry for {entry} matches no finding."
