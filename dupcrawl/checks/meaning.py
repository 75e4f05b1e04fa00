"""The check for pages that say the same in other words."""

from collections.abc import Iterator

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.model.facts import Facts
from dupcrawl.model.tables import Severity

TOPIC = Topic("Meaning")


# A canonical must name a duplicate of the page, which a rewording is not. So that is never the advice here.
@TOPIC.check(
    Severity.WARNING,
    "with `meaning`: a page in a meaning group, other than its keeper",
    "Merge it into the page to keep and redirect it there, or set them apart so that each answers its own question.",
    lambda options: options.meaning,
)
def same_meaning(facts: Facts) -> Iterator[Hit]:
    for url, group in facts.meaning.group_of.items():
        keeper = group.urls[0]
        if url != keeper:
            closest, similarity = facts.meaning.closest[url]
            detail = f"It says much the same as {closest} (meaning similarity {similarity:.3f})."
            if closest != keeper:
                detail += f" Of the {len(group.urls):,} pages in its group, the one to keep is {keeper}."
            yield Hit(url, detail, keeper)
