"""What the checks in checks/sitemaps.py say."""

from dupcrawl.messages import sitemaps
from dupcrawl.messages.checks import Wording

TITLE = "Sitemaps"

FIX_TARGET_NOT_INDEXABLE = (
    "Correct the canonical. It points to a URL that is not indexable, and so does not belong in the sitemap."
)
FIX_KEEP_NOINDEX = "Remove the page from the sitemap, and leave it noindex."

SITEMAP_LISTS_NON_CANONICAL = Wording(
    "a page in the sitemap whose canonical points elsewhere",
    "In the sitemap, replace this URL with its canonical URL. If the canonical is wrong, correct the "
    "canonical instead.",
    cause="canonicalised URLs in the sitemap",
)

CANONICAL_NOT_IN_SITEMAP = Wording(
    "a page in the sitemap whose canonical is another URL of the site, which is not in the sitemap",
    "Add the canonical URL to the sitemap, or correct the canonical.",
    cause="canonical URLs that are missing from the sitemap",
)

SITEMAP_LISTS_NOINDEX = Wording(
    "a noindex page in the sitemap",
    "Remove the page from the sitemap, or remove its noindex.",
    cause="noindex pages in the sitemap",
)

SITEMAP_FOREIGN_URL = Wording(
    "a URL in the sitemap that is outside the site; it is not requested",
    "Keep only the site's own URLs in the sitemap.",
    cause="URLs in the sitemap that are outside the site[, on {}]",
    hint="If that host is part of your site, add it with `-a hosts=`.",
)

SITEMAP_INVALID_URL = Wording(
    "an entry that is not an absolute http(s) URL; a relative one is resolved and audited too",
    "Write each sitemap entry as an absolute URL, with scheme and host.",
    cause="sitemap entries that are not absolute URLs",
)

SITEMAP_DUPLICATE_ENTRY = Wording(
    "a URL that is in the sitemaps more than once",
    "Keep only one sitemap entry for the URL.",
    cause="URLs that are in the sitemap more than once",
)

SITEMAP_UNREADABLE = Wording(
    "a sitemap that failed to load, is empty, leads back to its index, or is not a sitemap",
    "Repair the sitemap, or remove the references to it. The pages in it were not audited.",
    cause="sitemaps that cannot be read",
    hints_by_evidence=sitemaps.HINTS,
)

SITEMAP_MALFORMED = Wording(
    "a sitemap that was read in spite of faults, or that lists other sitemaps as pages",
    "Repair the plugin or script that generates the sitemap. A search engine may be stricter than this audit "
    "and reject the whole file.",
    cause="malformed sitemaps",
)

SITEMAP_TOO_LARGE = Wording(
    "a sitemap over 50,000 URLs or 50 MB; it is still read",
    "Split the sitemap into smaller files, and list them in a sitemap index.",
    cause="sitemaps over the size limit",
)

SITEMAP_BLOCKED_BY_ROBOTS = Wording(
    "a sitemap of the site that robots.txt blocks for Googlebot, unless it blocks every page too; it is still read",
    "Allow the sitemap in robots.txt. Google does not fetch it otherwise.",
    cause="sitemaps that are blocked by robots.txt",
)

SITEMAP_NESTED_INDEX = Wording(
    "a sitemap index that is listed in another index; it is still read",
    "List the inner index's sitemaps directly in the outer index, or list the inner index in robots.txt "
    "instead. Google does not support an index inside an index.",
    cause="sitemap indexes inside an index",
)


def non_canonical(target: str) -> str:
    return f"The page is in the sitemap, but its canonical is {target}."


def canonical_missing(target: str, not_in_sitemap: str) -> str:
    return f"Its canonical {target} is {not_in_sitemap}."


def noindex(source: str) -> str:
    return f"The page is in the sitemap, but is set to noindex by {source}."


def foreign(sitemap: str | None, hosts: str) -> str:
    return f"The URL is in {sitemap}, but the site is {hosts}."


def repeated(times: int, sitemap: str | None) -> str:
    return f"The URL is in the sitemaps {times:,} times, once in {sitemap}."
