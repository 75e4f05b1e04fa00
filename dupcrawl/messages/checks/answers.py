"""What the check in checks/answers.py says."""

from dupcrawl.messages.checks import Wording

TITLE = "Decisions"


DECISION_OUTDATED = Wording(
    "a page with a decision that is not applied, because the page to keep is gone or no longer indexable, or the two "
    "texts are no longer alike",
    "Decide again what should happen to this page, or restore the page that was to be kept.",
    cause="earlier decisions that no longer apply",
    hint="Record the new answer with `dupcrawl decide`. The action `forget` only takes the old one out.",
)
IS_NOT_FOUND = "is not among the site's pages"


def kept_page_fails(why: str | None) -> str:
    return f"It was decided to keep this page, but it now {why or 'is not indexable'}."


def target_fails(target: str, why: str | None) -> str:
    return f"It was decided to move this page to {target}, but that page now {why or 'is to be set to noindex'}."


def other_text(target: str) -> str:
    return f"It was decided to move this page to {target}, but the texts of the two pages are not alike now."


def leads_back(target: str) -> str:
    return f"It was decided to move this page to {target}, but that now leads back to this page."
