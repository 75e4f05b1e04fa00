"""What is read from a PDF, and why one is not read."""

import random

import pytest

from dupcrawl.extract.pdf import lines
from dupcrawl.extract.pdf.lines import PdfNotRead
from dupcrawl.extract.pdf.text import read_pdf
from dupcrawl.model.pdfs import PdfState
from pdfs import BOTTOM, PICTURE, TOP, body, document, line, needs_pdf, typeset
from sites import prose

pytestmark = needs_pdf
WORDS = prose("manual", 400)


def words_of(file):
    return " ".join(read_pdf(file).paragraphs).split()


def sentence(topic):
    return " ".join(prose(topic, 12))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("count", [160, 400])
def test_headers_footers_and_page_numbers_are_left_out(count, turned):
    assert words_of(typeset(WORDS[:count], turned=turned)) == WORDS[:count]


@pytest.mark.parametrize(
    "margins",
    [
        ["i", "ii", "iii", "iv", "1", "2"],
        ["Knots 17", "18 Ropes", "Sails 19", "20 Masts", "Oars 21", "22 Tides"],
        ["Manual", "Knots", "Manual", "Knots", "Manual", "Knots"],
        [f"https://shop.example/manual {n}/6" for n in range(1, 7)],
    ],
)
def test_what_changes_from_sheet_to_sheet_is_left_out_too(margins):
    sheets = [line(margin, TOP) + body([sentence(n)]) for n, margin in enumerate(margins)]
    assert read_pdf(document(sheets)).running == margins


@pytest.mark.parametrize("number", ["1", "- 1 -", "Page 1 of 1", "Seite 1 von 1", "1/1"])
def test_a_single_sheet_loses_its_number_only(number):
    sheet = line("Price list 2026", TOP) + body([sentence(1)]) + line(number, BOTTOM)
    assert words_of(document([sheet])) == f"Price list 2026 {sentence(1)}".split()


def test_rows_of_figures_and_a_heading_that_recurs_stay():
    rows = [[f"Rope {100 + 40 * sheet + row} {row + 7 * sheet}.50" for row in range(40)] for sheet in range(8)]
    rows[2][0] = rows[5][0] = "Special offers"
    assert words_of(document(list(map(body, rows)))) == " ".join(row for sheet in rows for row in sheet).split()


def test_sheets_that_are_all_the_same_keep_their_text():
    assert words_of(document([body(["Admit one"])] * 3)) == ["Admit", "one"] * 3


def test_broken_words_are_joined_and_compounds_keep_their_hyphen():
    first = ["A well-known work-", "shop by the har-", "bour is well-", "known in North-", "Holland for its re-"]
    sheets = [body(first) + line("1", BOTTOM), body(["pairs, from 9-", "12 daily."]) + line("2", BOTTOM)]
    whole = "A well-known workshop by the harbour is well-known in North-Holland for its repairs, from 9-12 daily."
    assert words_of(document(sheets)) == whole.split()


def test_the_title():
    titles = [read_pdf(typeset(WORDS, title=title)).title for title in (" Größe\n帆 ", None)]
    assert titles == ["Größe 帆", None]


@pytest.mark.parametrize(
    ("file", "state", "said"),
    [
        (document([PICTURE]), PdfState.SCANNED, "a picture"),
        (document([PICTURE + line("Scanned with Snap", BOTTOM)] * 2), PdfState.SCANNED, "2 of the PDF's 2"),
        (document([body([sentence(1)] * 5), PICTURE, PICTURE]), PdfState.SCANNED, "2 of the PDF's 3"),
        (document([b"0 0 m 9 9 l S"]), PdfState.SCANNED, "no text"),
        (typeset(WORDS, locked=True), PdfState.ENCRYPTED, "password"),
        (typeset(WORDS)[:700], PdfState.DAMAGED, "breaks off"),
        (b"<h1>Error</h1>", PdfState.DAMAGED, "does not begin like one"),
        (b"", PdfState.DAMAGED, "empty"),
        (document([]), PdfState.DAMAGED, "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_why_it_is_not_read(file, state, said):
    with pytest.raises(PdfNotRead) as refusal:
        read_pdf(file)
    assert (refusal.value.state, said in refusal.value.detail) == (state, True)


def test_a_scan_with_recognised_text_is_read():
    assert words_of(document([PICTURE + body([sentence(1)])])) == sentence(1).split()


def test_the_limit_on_text(monkeypatch):
    monkeypatch.setattr(lines, "MOST_CHARACTERS", 1000)
    with pytest.raises(PdfNotRead, match="on page 2"):
        read_pdf(typeset(WORDS))


def test_any_damage_gives_text_or_a_cause():
    chance, file, outcomes = random.Random(1), typeset(WORDS, title="Manual"), set()
    for _ in range(150):
        start = chance.randrange(len(file))
        damaged = file[:start] + chance.randbytes(chance.randrange(40)) + file[start + chance.choice((1, 40, 4000)) :]
        try:
            outcomes.add(bool(words_of(damaged)))
        except PdfNotRead as refusal:
            outcomes.add(refusal.state)
    assert {True, PdfState.DAMAGED} <= outcomes <= {True, PdfState.DAMAGED, PdfState.SCANNED}
