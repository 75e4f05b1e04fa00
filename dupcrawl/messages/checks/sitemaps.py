"""What the checks in checks/sitemaps.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Sitemaps"

SITEMAP_LISTS_NON_CANONICAL = Wording(
    "a listed page whose canonical points elsewhere",
    "List the canonical URL in its place, or correct the canonical.",
    cause="a sitemap that lists canonicalised pages",
)

CANONICAL_NOT_IN_SITEMAP = Wording(
    "a listed page whose canonical is another URL that is inside the site and not listed",
    "Add the canonical URL to the sitemap, or correct the canonical.",
    cause="canonical URLs that are missing from the sitemap",
)

SITEMAP_LISTS_NOINDEX = Wording(
    "a listed noindex page",
    "Take it out of the sitemap, or remove the noindex.",
    cause="a sitemap that lists noindex pages",
)

SITEMAP_FOREIGN_URL = Wording(
    "a listed URL outside the site; it is not requested",
    "List only the site's own URLs. If that host is part of the site, add it to hosts.",
    cause="listed URLs outside the site[, on {}]",
)

SITEMAP_INVALID_URL = Wording(
    "an entry that is no absolute http(s) URL; a relative one is resolved and audited too",
    "Write the full URL, with scheme and host.",
    cause="sitemap entries that are no full URL",
)

SITEMAP_DUPLICATE_ENTRY = Wording(
    "a URL that is listed more than once",
    "List it once.",
    cause="URLs that are listed more than once",
)

SITEMAP_UNREADABLE = Wording(
    "a sitemap that failed to load, is empty, leads back to its index, or is not a sitemap",
    "Repair the sitemap, or stop naming it. Its pages were not audited.",
    cause="sitemaps that cannot be read",
)

SITEMAP_MALFORMED = Wording(
    "a sitemap that was read in spite of faults, or that lists other sitemaps as pages",
    "Repair what generates it. A search engine may be stricter and reject the whole file.",
    cause="malformed sitemaps",
)

SITEMAP_TOO_LARGE = Wording(
    "a sitemap over 50,000 URLs or 50 MB; it is still read",
    "Split it, and name the parts in a sitemap index.",
    cause="sitemaps over the size limit",
)

SITEMAP_BLOCKED_BY_ROBOTS = Wording(
    "a sitemap of the site that robots.txt forbids to Googlebot, unless it forbids every page too; it is still read",
    "Allow the sitemap in robots.txt. Google does not fetch it otherwise.",
    cause="sitemaps that robots.txt forbids",
)

SITEMAP_NESTED_INDEX = Wording(
    "a sitemap index that an index names; it is still read",
    "Name its sitemaps in the outer index, or name it in robots.txt instead. Google takes no index inside an index.",
    cause="sitemap indexes inside an index",
)
