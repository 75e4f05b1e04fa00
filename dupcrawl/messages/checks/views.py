"""What the check for filtered lists and search results says."""

from collections.abc import Sequence

from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import counted

TITLE = "Filters and search results"

INDEXABLE_VIEW = Wording(
    "an indexable page that is no duplicate, and shows a filtered or sorted list or the results of the site's own "
    "search, with items or without; not a single filter that has its own title and heading, and is in the sitemap "
    "or its own canonical",
    "Set these pages to noindex in their template, and keep them out of the sitemap. They stay online. "
    "If one filter's page is meant to rank, keep that page indexable, and give it its own title, heading and text.",
    cause="filtered lists and search results that search engines may index[: {}]",
)
FILTERS_IN_THE_PATH = "filters in the path"
LIKE_THE_OTHERS = "Other views with these filters are duplicates, and one template sets the canonical of them all."
IS_LISTED = "It is in the sitemap, so the site may mean it to rank."
IS_NAMED = "Another page names it in a canonical or in hreflang, so the site may mean it to rank."
HAS_OWN_TITLE = "It has a title of its own, so the site may mean it to rank."
ONLY_BY_ITS_URL = "Only its URL suggests that."
_NAMES_SHOWN = 4


def has_clicks(clicks: int) -> str:
    return f"It has {counted(clicks, 'click')} from search, which it would lose."


def what_it_is(*, is_search: bool, is_empty: bool) -> str:
    page = "shows the results of the site's own search" if is_search else "is a filtered or sorted view of a list"
    return f"This page {page}{', and seems to have no items' if is_empty else ''}."


def may_be_indexed(reason: str) -> str:
    return f"{reason} Nothing keeps search engines from indexing it."


def filters(names: Sequence[str]) -> str:
    more = " and other filters" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(f"`?{name}=`" for name in names[:_NAMES_SHOWN]) + more


def search_at(pattern: str) -> str:
    return f"the search at `{pattern}`"
