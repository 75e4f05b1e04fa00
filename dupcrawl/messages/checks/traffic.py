"""What the check of clicks says."""

from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import counted

TITLE = "Traffic"

TRAFFIC_TO_NON_INDEXABLE = Wording(
    "with `traffic`: a URL with clicks that is an error, noindex, blocked or canonicalised elsewhere; a notice if that "
    "canonical is right; not a utility page, or one behind a login",
    "If the page should keep those visits, make it indexable. If not, they will end: link from it to its successor.",
    cause="URLs with clicks that cannot rank[: {}]",
)
IF_AN_ERROR = "Restore the page, or redirect it to the page that takes its place."
IF_CANONICALISED = "If this page should keep those clicks, give it a self-referencing canonical."
IF_RIGHTLY_CANONICALISED = "No change is needed if the canonical is the page that should get those clicks."


def cannot_rank(clicks: int, why: str) -> str:
    return f"This URL has {counted(clicks, 'click')}, but {why}."


def canonicalised(clicks: int, canonical: str) -> str:
    return f"This URL has {counted(clicks, 'click')}, but its canonical is {canonical}."
