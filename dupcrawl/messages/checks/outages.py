"""What the check in checks/outages.py says."""

from dupcrawl.messages.checks import Wording

TITLE = "Partial failures"

FAILED_AT_ONCE = Wording(
    "a page that shows the same notice as unrelated pages, or one of five or more pages that worked in the last run "
    "and now return 404 although the site still lists or links them. It is a warning outside the sitemap",
    "Check whether a rate limiter, a cache or the server behind it is failing. If the pages were deleted on purpose, "
    "remove them from the sitemap and remove the links to them.",
    cause="pages that all fail in the same way at once",
)
