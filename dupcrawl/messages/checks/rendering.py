"""What the checks in checks/rendering.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Rendering"


CANONICAL_CHANGED_BY_JS = Wording(
    "with render: a page whose canonical a script adds, changes or removes",
    "Serve the right canonical in the HTML, and do not change it with JavaScript. Not every crawler runs scripts.",
    cause="canonicals that JavaScript changes",
)

RENDER_INCOMPLETE = Wording(
    "with render: a page that hung or crashed the browser, never settled, or lacked a resource that the site "
    "failed to deliver; the text that it had by then is compared",
    "Open the page in a browser, and check the console for errors.",
    cause="pages that do not finish rendering",
    hint="If the page is only slow, raise `DUPCRAWL_RENDER_TIMEOUT`.",
    hints_by_evidence={"size limit": "To render larger pages and resources, raise `DOWNLOAD_MAXSIZE`."},
)

SCRIPTS_BLOCKED_BY_ROBOTS = Wording(
    "with render: a page that loses half of its text or more without the scripts or data that robots.txt "
    "blocks for Googlebot",
    "In robots.txt, allow Googlebot to fetch the scripts and data that the text comes from, or serve the "
    "text in the HTML.",
    cause="pages that Google cannot render, because robots.txt blocks their scripts or data[ in {}]",
    hints_by_evidence={
        "no text of its own": "Run with `-s ROBOTSTXT_OBEY=0` to compare the page with and without the blocked files."
    },
)


def loses_text(blocked: str, words_with: int, words_without: int) -> str:
    return (
        f"robots.txt blocks {blocked} for Googlebot. The page shows {words_with:,} words with the blocked "
        f"files, and {words_without:,} without."
    )


def shows_no_text(blocked: str) -> str:
    return f"robots.txt blocks {blocked} for Googlebot. Without the blocked files, the page shows no text of its own."
