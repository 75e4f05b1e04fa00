"""What the checks in checks/traffic.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Traffic"

TRAFFIC_TO_NON_INDEXABLE = Wording(
    "with `traffic`: a URL with clicks that is an error, noindex, blocked or canonicalised elsewhere; "
    "not a utility page, or one behind a login",
    "If it should keep those visits, make it indexable. If not, they will end; link to its successor from it.",
    cause="URLs with clicks that cannot rank[: {}]",
)
