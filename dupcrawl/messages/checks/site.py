"""What the checks of the whole site say."""

from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import counted

TITLE = "The whole site"

_STAGING_HINT = (
    "To audit a staging copy as the public site, give the public site as `url` and the copy as `fetch_from`."
)

SITE_NOINDEX = Wording(
    "the start URL, when 90% of ten or more pages in the sitemap are noindex (without a sitemap, of all but the "
    "utility pages); the pages are then judged without their noindex",
    "If this is the public site, remove the noindex from its template or its server's headers.",
    cause="noindex on the whole site",
    hint=_STAGING_HINT,
)
SITE_CANONICALISED = Wording(
    "the start URL, when 90% of ten or more such pages have canonicals on one outside host; the pages are then judged "
    "without those canonicals",
    "If this is the public site, correct the host in its canonicals. It usually comes from the site's base URL.",
    cause="canonicals that point to another host, on the whole site",
    hint=_STAGING_HINT,
)
SITE_BLOCKED = Wording(
    "the start URL, when the robots.txt of a build folder has a rule such as `Disallow: /` that forbids Googlebot 90% "
    "of such pages; the pages are then judged without that rule",
    'Remove "Disallow: /" from robots.txt before this build is published. It is usually left over from staging.',
    cause="a robots.txt that blocks the whole site",
    hint="If this build is never published as the public site, add site_blocked to `ignore`.",
)


def blocked(count: int, pages: int) -> str:
    return f"The build's robots.txt forbids Googlebot {count:,} of {counted(pages, 'page')}."


def noindex(count: int, pages: int) -> str:
    return f"{count:,} of {pages:,} pages are noindex."


def canonicalised(count: int, pages: int, host: str) -> str:
    return f"{count:,} of {pages:,} pages have a canonical on {host}."
