"""What the checks in checks/pdfs.py say."""

from dupcrawl.messages import downloads, reading
from dupcrawl.messages.checks import Wording

TITLE = "PDFs"

FIX_DAMAGED = "Export or upload the file again, or remove it and the links to it."
FIX_ENCRYPTED = (
    "Search engines cannot open the PDF either. Publish it without encryption, or serve it with "
    "`X-Robots-Tag: noindex`."
)
FIX_SCANNED = "If the PDF should be found in search by its words, run text recognition (OCR) on it."
FIX_TOO_LARGE = "Make the file smaller."
FIX_TOO_LONG = (
    "No change is needed if the PDF is meant to be that long. To have its text compared, split it into parts."
)
FIX_TOO_COSTLY = "Check that the PDF opens in a viewer, and export it again if it does not."

PDF_UNREADABLE = Wording(
    "with `pdf`: a PDF that is damaged or encrypted; a notice for one that is scanned or past a limit; not "
    "one that is noindex or canonicalised",
    "The fix depends on [the cause](pdfs.md#pdfs-that-are-not-read), which the finding gives.",
    cause="PDFs whose text was not read[: {}]",
    hints_by_evidence={
        downloads.OVER_THE_SIZE_LIMIT: "To read larger files, raise `DOWNLOAD_MAXSIZE`.",
        reading.COULD_NOT_BE_READ: "If a sound PDF needs more time, raise `DUPCRAWL_READ_TIMEOUT`.",
    },
)
