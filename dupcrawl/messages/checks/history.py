"""What the checks in checks/history.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "History"


MOVED_WITHOUT_REDIRECT = Wording(
    "a URL that was indexable or had this finding in the last run, and is now gone or redirects to an "
    "unrelated page, while its text of at least `min_words` is at another URL",
    "Redirect the old URL to the URL that has its content now, so that its links and rankings carry over.",
    cause="pages that have moved without a redirect",
)


def redirects_elsewhere(target: str, successor: str) -> str:
    return f"The URL redirects to {target}, but its former text is now at {successor}."


def is_gone(status: int | None, successor: str) -> str:
    return f"The URL returns HTTP {status}, and its former text is now at {successor}."
