"""What the checks in checks/links.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Links"

NOT_IN_SITEMAP = Wording(
    "with `follow_links` and a sitemap: an indexable page that is not listed and should be: no duplicate, archive, "
    "attachment, utility page, version, filtered or later page of a list, or page of under 20 words or `thin_words`; "
    "silent when there are many and a sitemap could not be read",
    "Add it to the sitemap. If it should not rank, make it noindex or canonicalise it.",
    cause="pages that are missing from the sitemap",
)

ORPHAN = Wording(
    "with `follow_links`, in a crawl that no limit cut: a listed page that no other page links to",
    "Link to it from a related page, or take it out of the sitemap.",
    cause="listed pages that nothing links to",
)

LINKS_TO_NON_CANONICAL = Wording(
    "with `follow_links`: a page that links to a redirect or to a canonicalised copy; not a link that sorts, "
    "filters, leads to a utility page or another version, or is redirected only for the time being",
    "Link to the final, canonical URL.",
    cause="links to a redirected or canonicalised URL[: {}]",
)
