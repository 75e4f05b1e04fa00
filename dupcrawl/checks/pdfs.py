"""Checks of PDFs."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.facts.extras import PdfReadings
from dupcrawl.messages.checks import pdfs as say
from dupcrawl.model.page import Page
from dupcrawl.model.pdfs import PdfState
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)

_NOT_READ = {
    PdfState.DAMAGED: (Severity.WARNING, say.FIX_DAMAGED),
    PdfState.ENCRYPTED: (
        Severity.WARNING,
        say.FIX_ENCRYPTED,
    ),
    PdfState.SCANNED: (Severity.NOTICE, say.FIX_SCANNED),
    PdfState.TOO_LARGE: (Severity.NOTICE, say.FIX_TOO_LARGE),
    PdfState.TOO_LONG: (Severity.NOTICE, say.FIX_TOO_LONG),
    PdfState.TOO_COSTLY: (
        Severity.NOTICE,
        say.FIX_TOO_COSTLY,
    ),
}


@TOPIC.check(About.PAGE, Severity.WARNING, say.PDF_UNREADABLE)
def pdf_unreadable(page: Page, _readings: PdfReadings) -> Iterator[Hit]:
    state = page.signals.pdf
    if state is None or state not in _NOT_READ or page.signals.noindex or page.canonicalised_to:
        return
    severity, fix = _NOT_READ[state]
    yield Hit(page.url, page.signals.detail, fix=fix, severity=severity, subject=state.replace("_", " "))
