"""What the checks in checks/pdfs.py say."""

from dupcrawl.messages.checks import Wording

TITLE = "PDFs"

PDF_UNREADABLE = Wording(
    "with `pdf`: a PDF that is damaged or encrypted; a notice for one that is scanned or past a limit; "
    "not one that is noindex or canonicalised",
    "It depends on [the cause](pdfs.md#pdfs-that-are-not-read), which the finding names.",
    cause="PDFs whose text was not read[: {}]",
)
