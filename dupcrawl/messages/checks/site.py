"""What the checks in checks/site.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "The whole site"

_IF_STAGING = "If this is a staging copy, audit it as the public site: give that as url, and this one as fetch_from."

SITE_NOINDEX = Wording(
    "the start URL, when 90% of ten or more listed pages are noindex (with no listing, of all but the utility pages); "
    "the pages are then judged without their noindex",
    f"If this is the public site, remove the noindex. {_IF_STAGING}",
    cause="noindex on the whole site",
)

SITE_CANONICALISED = Wording(
    "the start URL, when 90% of ten or more such pages name canonicals on one outside host; "
    "the pages are then judged without those canonicals",
    f"If this is the public site, correct the host in its canonicals. {_IF_STAGING}",
    cause="canonicals that name another host, on the whole site",
)
