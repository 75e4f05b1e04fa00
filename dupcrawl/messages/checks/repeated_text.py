"""What the checks in checks/repeated_text.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Repeated text"

REPEATS_OTHER_PAGES = Wording(
    "a page that holds 80% of one or more pages of `min_words` and at most half its size, such as a one-page manual "
    "or a full-text archive",
    "If it only collects other pages, set it to noindex and keep it out of the sitemap; it stays online. "
    "If it has a subject of its own, link to those pages in place of repeating them.",
    cause="pages that hold the whole text of other pages",
)

LITTLE_OWN_TEXT = Wording(
    "a page of `min_words` outside any cluster, with 70% of its words in passages that no such container explains; "
    "not a list, a table of contents or a utility page",
    "Rewrite each page so that it says what is true of it alone, or merge the pages into one.",
    cause="pages that are mostly text which other pages have too[, such as {}]",
)
