"""What the checks in checks/thin.py say."""

from dupcrawl.messages.checks import Wording
from dupcrawl.messages.phrases import counted

TITLE = "Thin pages"

FIX_HOME = "Say in a few sentences what the site offers. The home page stays indexable."
FIX_KEEPER = "Give the page text of its own. It stays indexable, because it is the page to keep among its duplicates."
FIX_UTILITY = "Set the page to noindex and keep it out of the sitemap. It stays online, and links to it can stay."
FIX_ATTACHMENT = "Switch attachment pages off, or set them to noindex. Keep all of them out of the sitemap."
FIX_PRODUCT = "Write a description of the product. The page stays online and indexable."
FIX_LIST = "Add items or an introduction to the list. While it has no items, keep it out of the sitemap."
FIX_EMPTY_LIST = (
    "Add items to the list. While it has none, set it to noindex and keep it out of the sitemap. If it will stay "
    "empty, delete it."
)
FIX_ARCHIVE = "Show excerpts on the archive page, or set it to noindex and keep it out of the sitemap."
FIX_FORM = (
    "No change is needed if the form is all that visitors need. If the page should rank, say what the form is for."
)
FIX_MEDIA = "Add captions, a description or a transcript of what the page shows. It stays online and indexable."

THIN_PAGE = Wording(
    "an indexable page in the sitemap that is an empty category, or has under `thin_words` words of main text; "
    "not a PDF, a list of links, a chapter's contents, or a list's later page",
    "Write content for the page. If it is a placeholder, set it to noindex and keep it out of the sitemap "
    "until it has content.",
    cause="pages in the sitemap with hardly any text",
)


def few_words(words: int) -> str:
    return f"The page has {counted(words, 'word')} of main text, not counting the site's template."
