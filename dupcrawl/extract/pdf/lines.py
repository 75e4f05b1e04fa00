"""The lines of a PDF and where they stand. Only this module uses pypdfium2, and imports it when it is first needed."""

import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from typing import Any, NamedTuple

from dupcrawl.messages import reading as say
from dupcrawl.model.pdfs import PdfState

MOST_CHARACTERS = 10_000_000

_AFTER_A_LINE = re.compile(r"(?<=[\n\ufffe])")
_FEW_CHARACTERS = 60
"""A scanner's stamp or a page number has no more."""
_LONGEST_TITLE = 1000


class TextLine(NamedTuple):
    text: str
    """PDFium writes most hyphens at a line's end as U+FFFE."""
    depth: float
    """From 0 at the top of its sheet to 1 at the bottom."""


class Sheet(NamedTuple):
    """A page of a PDF. Elsewhere a page is what a URL shows."""

    lines: list[TextLine]
    is_a_picture: bool


class Sheets(NamedTuple):
    title: str | None
    sheets: list[Sheet]


class PdfNotRead(Exception):
    def __init__(self, state: PdfState, detail: str) -> None:
        super().__init__(state, detail)
        self.state, self.detail = state, detail


def read_sheets(body: bytes) -> Sheets:
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(body)) as document:
            return Sheets(_title(document), list(_sheets(document)))
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise PdfNotRead(PdfState.ENCRYPTED, say.PDF_NEEDS_PASSWORD) from None
        if error.err_code == pdfium.raw.FPDF_ERR_SECURITY:
            raise PdfNotRead(PdfState.ENCRYPTED, say.PDF_ENCRYPTED) from None
        raise PdfNotRead(PdfState.DAMAGED, say.pdf_damaged(_damage(body))) from None


def _damage(body: bytes) -> str:
    if not body:
        return say.EMPTY_FILE
    if b"%PDF-" not in body[:1024]:
        return say.NOT_A_PDF
    if b"%%EOF" not in body[-1024:]:
        return say.FILE_CUT_SHORT
    return say.PAGES_DO_NOT_OPEN


def _title(document: Any) -> str | None:
    try:
        return " ".join(document.get_metadata_value("Title").split())[:_LONGEST_TITLE] or None
    except UnicodeDecodeError:
        return None


def _sheets(document: Any) -> Iterator[Sheet]:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    characters = 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            count = text.count_chars()
            characters += count
            if characters > MOST_CHARACTERS:
                detail = say.pdf_too_long(MOST_CHARACTERS, number + 1)
                raise PdfNotRead(PdfState.TOO_LONG, detail)
            is_a_picture = count < _FEW_CHARACTERS and any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
            yield Sheet(list(_lines(page, text)), is_a_picture)


def _lines(page: Any, text: Any) -> Iterator[TextLine]:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex, FPDFText_GetCharOrigin

    left, bottom, right, top = page.get_bbox()
    rotation, x, y = page.get_rotation(), c_double(), c_double()
    offset = 0
    for line in _AFTER_A_LINE.split(text.get_text_range(errors="replace")):
        if line.strip():
            FPDFText_GetCharOrigin(text, FPDFText_GetCharIndexFromTextIndex(text, offset), x, y)
            down, across = (top - y.value) / max(1, top - bottom), (x.value - left) / max(1, right - left)
            depth = {0: down, 90: across, 180: 1 - down, 270: 1 - across}[rotation]
            yield TextLine(" ".join(line.split()), depth)
        # PDFium counts in UTF-16.
        offset += len(line.encode("utf-16-le")) // 2
