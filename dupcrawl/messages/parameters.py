"""What URL parameters do, what to do about each, and which of their URLs were only sampled."""

from collections.abc import Sequence

from dupcrawl.messages.phrases import counted, some_of
from dupcrawl.model.parameters import Effect

NO_NAME = "(no name)"
OF_A_CALENDAR = (
    "The calendar links to ever more dates that have no entries. Link only to dates that have entries, and set the "
    "empty ones to noindex."
)
_ADVICE = {
    Effect.NONE: "{0} does not change the page. Remove it from internal links, and give each URL with it a canonical "
    "to the same URL without it.",
    Effect.REORDERS: "{0} shows the same list in another order. Give each URL with it a canonical to the unsorted "
    "list, and keep those URLs out of the sitemap.",
    Effect.NARROWS: "{0} filters a list. Keep only the filters that people search for indexable. Give the others, and "
    "all combinations, noindex or a canonical to the whole list.",
    Effect.PAGES: "{0} pages through a list. Keep those URLs crawlable, each with a self-referencing canonical.",
    Effect.SELECTS: "{0} selects other content. Keep it in the canonical of each URL that has it, and do not block it "
    "in robots.txt.",
    Effect.ACTS: "{0} does something when it is requested, so the audit requested no URL with it. Use a form with "
    "POST in place of the link, or disallow it in robots.txt.",
}


def advice(name: str, effect: Effect, *, is_mixed: bool, was_read: bool) -> str:
    subject = _spelled(name)
    if effect is Effect.UNKNOWN and was_read:
        return f"The pages that were read do not show what {subject} does. Compare the example with and without it."
    if effect is Effect.UNKNOWN:
        return f"No URL with {subject} was read. Compare the example with and without it."
    said = _ADVICE[effect].format(subject)
    return f"{said} On some other paths it only sorts or filters, so set any rule path by path." if is_mixed else said


def sampled(count: int, marks: Sequence[str]) -> str:
    return (
        f"dupcrawl did not request {counted(count, 'linked URL')}, as a sample showed that such URLs only sort, filter "
        f"or repeat a page, or are empty dates of a calendar: {some_of(list(map(_spelled, marks)), 5)}. "
        "See parameters.csv."
    )


def with_urls_seen(cause: str, read: int, unread: int) -> str:
    return f"{cause}: {read + unread:,} URLs seen, of which {read:,} were read as a sample"


def _spelled(name: str) -> str:
    if name == NO_NAME:
        return "A query without a name"
    if name.startswith("/"):
        return f"{name}/"
    return name if "://" in name else f"?{name}="
