"""A PDF's text as paragraphs, with the words that were broken at a line's end made whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dupcrawl.extract.pdf.lines import PdfNotRead, Sheet, read_sheets
from dupcrawl.extract.pdf.margins import running_lines
from dupcrawl.messages import reading as say
from dupcrawl.model.pdfs import PdfState

_BREAK = "\ufffe"
_BROKEN_WORD = re.compile(rf"\b(\w*){_BREAK}(\w*)")
_ENDS_BROKEN = re.compile(rf"(?:(?<=\w)[-‐\xad]|{_BREAK})$")
_WORD = re.compile(r"\w+")
_COMPOUND = re.compile(r"\b(\w+)-(?=(\w+))")
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\uffff]")
_FULL_LINE = 0.7
_ENDS_A_SENTENCE = tuple(".!?:。！？")
_LONG_PARAGRAPH = 600


class PdfText(NamedTuple):
    title: str | None
    paragraphs: list[str]
    running: list[str]
    """The headers, footers and page numbers that were left out."""


def read_pdf(body: bytes) -> PdfText:
    """Raises PdfNotRead."""
    title, sheets = read_sheets(body)
    _demand_text(sheets)
    kept: list[str] = []
    running: list[str] = []
    for sheet, places in zip(sheets, running_lines(sheets), strict=True):
        for place, line in enumerate(sheet.lines):
            (running if place in places else kept).append(_NOT_TEXT.sub(" ", line.text))
    # Labels or tickets repeat all that they say on every sheet.
    if not kept:
        kept, running = running, []
    paragraphs = _with_whole_words("\n".join(_paragraphs(kept))).split("\n")
    return PdfText(title, paragraphs, [line.replace(_BREAK, "-") for line in running])


def _demand_text(sheets: Sequence[Sheet]) -> None:
    """Scans behind one typed cover sheet would otherwise be duplicates of each other."""
    pictures = sum(sheet.is_a_picture for sheet in sheets)
    if pictures * 2 > len(sheets):
        raise PdfNotRead(PdfState.SCANNED, say.scanned(pictures, len(sheets)))
    if not any(_WORD.search(line.text) for sheet in sheets for line in sheet.lines):
        raise PdfNotRead(PdfState.SCANNED, say.PDF_WITHOUT_TEXT)


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    lengths = sorted(map(len, lines))
    full = _FULL_LINE * lengths[len(lengths) * 3 // 4]
    pieces: list[str] = []
    length = 0
    for line in lines:
        marked, is_broken = _ENDS_BROKEN.subn(_BREAK, line)
        pieces.append(marked if is_broken else f"{line} ")
        length += len(line)
        if not is_broken and (len(line) < full or (length > _LONG_PARAGRAPH and line.endswith(_ENDS_A_SENTENCE))):
            yield "".join(pieces).rstrip()
            pieces, length = [], 0
    if pieces:
        yield "".join(pieces).rstrip()


def _with_whole_words(text: str) -> str:
    """A hyphen stays where the rest of the document writes the word with it, or where no typesetter would break."""
    if _BREAK not in text:
        return text
    lower = text.lower()
    words, compounds = Counter(_WORD.findall(lower)), Counter(_COMPOUND.findall(lower))

    def whole(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        with_hyphen, without = compounds[start.lower(), end.lower()], words[(start + end).lower()]
        is_a_seam = not (start[-1:].isalpha() and end[:1].isalpha()) or (start[-1].islower() and end[0].isupper())
        if with_hyphen > without or (is_a_seam and not without):
            return f"{start}-{end}"
        return start + end

    # A word that is broken twice has a mark left.
    return _BROKEN_WORD.sub(whole, text).replace(_BREAK, "")
