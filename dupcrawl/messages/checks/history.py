"""What the checks in checks/history.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "History"


MOVED_WITHOUT_REDIRECT = Wording(
    "a URL that was indexable or had this finding in the last run, and is now gone or redirects to an "
    "unrelated page, while its text of at least `min_words` is at another URL",
    "Redirect the old URL to the URL that has its content now, so that its links and rankings carry over.",
    cause="pages that have moved without a redirect",
)
BECAME_NON_INDEXABLE = Wording(
    "a page that was in the sitemap, indexable and no duplicate, and is now noindex, blocked for Googlebot or "
    "canonicalised to other text or another site; it is raised for 30 days",
    "Make the page indexable again, unless it is meant to leave the search results.",
    cause="pages that were indexable and no longer are[: {}]",
)
BY_NOINDEX = "now noindex"
BY_ROBOTS = "now blocked by robots.txt"
BY_CANONICAL = "now canonicalised elsewhere"
FIX_NOINDEX = "Remove the noindex, unless the page is meant to leave the search results."
FIX_BLOCKED = "Remove the rule from robots.txt, unless the page is meant to be kept from Google."
FIX_CANONICAL = "Give the page a self-referencing canonical again, unless it is meant to leave the search results."


def was_indexable(reason: str) -> str:
    return f"The page was indexable and in the sitemap in an earlier audit. Now it {reason}."


def now_canonicalised(target: str | None) -> str:
    return was_indexable(f"is canonicalised to {target}")


def redirects_elsewhere(target: str, successor: str) -> str:
    return f"The URL redirects to {target}, but its former text is now at {successor}."


def is_gone(status: int | None, successor: str) -> str:
    return f"The URL returns HTTP {status}, and its former text is now at {successor}."
