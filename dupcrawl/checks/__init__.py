"""The checks, one module a topic. Each owns its code, severity, wording and logic."""

from dupcrawl.checks import canonicals, clusters, fetching, hreflang, links, meaning, rendering, site, sitemaps
from dupcrawl.checks.check import Check

TOPICS = (
    clusters.TOPIC,
    meaning.TOPIC,
    canonicals.TOPIC,
    sitemaps.TOPIC,
    fetching.TOPIC,
    site.TOPIC,
    hreflang.TOPIC,
    links.TOPIC,
    rendering.TOPIC,
)
CHECKS: dict[str, Check] = {check.code: check for topic in TOPICS for check in topic.checks}
