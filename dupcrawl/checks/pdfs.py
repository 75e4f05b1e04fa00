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
    PdfState.DAMAGED: (Severity.WARNING, "Export or upload the file again, or remove it and the links to it."),
    PdfState.ENCRYPTED: (
        Severity.WARNING,
        "Search engines cannot open it either. Publish it without encryption, or send `X-Robots-Tag: noindex` with it.",
    ),
    PdfState.SCANNED: (Severity.NOTICE, "If it should be found by its words, run text recognition (OCR) on it."),
    PdfState.TOO_LARGE: (Severity.NOTICE, "Make the file smaller, or raise DOWNLOAD_MAXSIZE to have it read."),
    PdfState.TOO_LONG: (Severity.NOTICE, "Nothing, if it is meant to be that long. Split it to have it compared."),
    PdfState.TOO_COSTLY: (
        Severity.NOTICE,
        "See whether it opens in a viewer, and export it again if not. If it needs time, raise DUPCRAWL_READ_TIMEOUT.",
    ),
}


@TOPIC.check(About.PAGE, Severity.WARNING, say.PDF_UNREADABLE)
def pdf_unreadable(page: Page, _readings: PdfReadings) -> Iterator[Hit]:
    state = page.signals.pdf
    if state is None or state not in _NOT_READ or page.signals.noindex or page.canonicalised_to:
        return
    severity, fix = _NOT_READ[state]
    yield Hit(page.url, page.signals.detail, fix=fix, severity=severity, subject=state.replace("_", " "))
