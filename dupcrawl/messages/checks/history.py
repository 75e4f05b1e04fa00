"""What the checks in checks/history.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "History"

MOVED_WITHOUT_REDIRECT = Wording(
    "a URL that was indexable or had this finding in the last run, and is now gone or redirects to an unrelated page, "
    "while its text of at least `min_words` stands at another URL",
    "Redirect it to the URL that has its text now, so that its links and its ranking carry over.",
    cause="pages that have moved without a redirect",
)
