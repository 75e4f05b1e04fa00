"""Checks of what scripts do to a page."""

from collections.abc import Iterator

from dupcrawl.checks.check import Hit, Topic
from dupcrawl.model.facts import Facts
from dupcrawl.model.options import Options
from dupcrawl.model.signals import CanonicalFault
from dupcrawl.model.tables import Severity

TOPIC = Topic("Rendering")


def _renders(options: Options) -> bool:
    return options.render != "never"


@TOPIC.check(
    Severity.WARNING,
    "with render: a page whose canonical a script adds, changes or removes",
    "Serve the right canonical in the HTML and let scripts leave it alone. Not every crawler runs them.",
    _renders,
)
def canonical_changed_by_js(facts: Facts) -> Iterator[Hit]:
    for page in facts.pages.values():
        signals = page.signals
        if signals.served and (evidence := dict(signals.canonical_faults).get(CanonicalFault.CHANGED_BY_JS)):
            yield Hit(page.url, evidence, signals.canonical or signals.served.canonical)


@TOPIC.check(
    Severity.WARNING,
    "with render: a page that hung or crashed the browser, never settled, or lacked a resource that the site failed "
    "to deliver; it is compared by the text that there was",
    "Open the page in a browser and look at its console. If it is only slow, raise DUPCRAWL_RENDER_TIMEOUT.",
    _renders,
)
def render_incomplete(facts: Facts) -> Iterator[Hit]:
    return (Hit(page.url, page.signals.render_problem) for page in facts.pages.values() if page.signals.render_problem)
