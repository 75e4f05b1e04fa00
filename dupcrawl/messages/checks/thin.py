"""What the checks in checks/thin.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Thin pages"

THIN_PAGE = Wording(
    "a listed, indexable page with under `thin_words` words of main text; "
    "not a PDF, a list of links, a chapter's contents, or a list's later page",
    "Write its text. If it is a placeholder, set it to noindex and keep it out of the sitemap until then.",
    cause="listed pages with hardly any text",
)
