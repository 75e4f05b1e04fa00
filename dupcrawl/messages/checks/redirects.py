"""What the checks in checks/redirects.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Lasting redirects"


REDIRECT_LOST = Wording(
    "a URL in the site's list of redirects whose redirect was live, and that now fails, serves a page, or redirects "
    "temporarily or to another page",
    "Deploy the redirect again. The plan's redirects.csv and server files hold it.",
    cause="redirects that were live and no longer are",
)
FIX_PAGE_AGAIN = (
    "Decide whether the page at this URL is meant to be there. If it is not, deploy the redirect again. "
    "The plan asks this as a question."
)
REDIRECT_CHAIN = Wording(
    "a URL in the site's list of redirects whose target now redirects too",
    "Redirect the URL straight to the page's final URL. The plan's redirects.csv and server files do that.",
    cause="old redirects that have become chains",
)
REDIRECT_TARGET_GONE = Wording(
    "a URL in the site's list of redirects whose redirect was live, and whose target is now gone",
    "Restore the target page, or redirect the URL to the page that replaces it.",
    cause="old redirects to pages that are gone",
)
FIX_TARGET_MOVED = "Redirect the URL to the page's new URL. The plan's redirects.csv and server files do that."
