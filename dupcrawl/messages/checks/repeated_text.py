"""What the checks in checks/repeated_text.py say."""

from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import counted, percent

TITLE = "Repeated text"

FIX_SHOW_EXCERPTS = "Show excerpts on the page instead of the full text. The page stays indexable."
FIX_NOINDEX_HEADER = (
    "If the pages should rank instead of the PDF, serve the PDF with `X-Robots-Tag: noindex`. It stays online."
)
FIX_TRANSLATE = "Translate the rest of the page, and link its language versions with hreflang."

REPEATS_OTHER_PAGES = Wording(
    "a page that contains 80% of one or more other pages, each of at least `min_words` and at most half its "
    "size, such as a one-page manual or a full-text archive",
    "If the page only collects other pages, set it to noindex and keep it out of the sitemap; it stays "
    "online. If it has a subject of its own, link to those pages instead of repeating them.",
    cause="pages that contain the whole text of other pages",
)

LITTLE_OWN_TEXT = Wording(
    "a page of at least `min_words` outside any cluster, with 70% of its words in passages that other pages "
    "have too, apart from pages that contain it; not a list, a table of contents or a utility page",
    "Rewrite each page with content that is unique to it, or merge the pages into one.",
    cause="pages whose text is mostly on other pages too[, such as {}]",
)


def contains(pages: int, examples: str) -> str:
    return f"The page contains all or most of the text of {counted(pages, 'other page')}: {examples}."


def also_elsewhere(share: float, words: int, other: str) -> str:
    return f"{percent(share)} of its {words:,} words are also on other pages, such as {other}."
