"""What the checks in checks/rendering.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "Rendering"

CANONICAL_CHANGED_BY_JS = Wording(
    "with render: a page whose canonical a script adds, changes or removes",
    "Serve the right canonical in the HTML and let scripts leave it alone. Not every crawler runs them.",
    cause="canonicals that a script changes",
)

RENDER_INCOMPLETE = Wording(
    "with render: a page that hung or crashed the browser, never settled, or lacked a resource that the site failed "
    "to deliver; it is compared by the text that there was",
    "Open the page in a browser and look at its console. If it is only slow, raise DUPCRAWL_RENDER_TIMEOUT.",
    cause="pages that do not finish rendering",
)

SCRIPTS_BLOCKED_BY_ROBOTS = Wording(
    "with render: a page that loses half of its text or more without the scripts or data that robots.txt forbids "
    "Googlebot",
    "In robots.txt, allow Googlebot the scripts and data that the text comes from, or serve the text in the HTML.",
    cause="pages that Google cannot render, as robots.txt forbids their scripts or data[ in {}]",
)
