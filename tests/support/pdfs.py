"""Writes small PDFs."""

import importlib.util
import os
import zlib

import pytest

needs_pdf = pytest.mark.skipif(
    not importlib.util.find_spec("pypdfium2") and not os.environ.get("CI"),
    reason='pypdfium2 not installed: pip install ".[pdf]"',
)
PICTURE = b"q 500 0 0 700 40 60 cm BI /W 2 /H 1 /BPC 8 /CS /G ID \x10\xf0 EI Q\n"
TOP, BOTTOM = 810, 30

_FONT = b"<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >> >>"
_LOCK = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%b> /U <%b> >> /ID [<00> <00>]" % (b"ab" * 32, b"cd" * 32)


def line(text, y, x=50):
    return b"BT /F 9 Tf %d %d Td <%b> Tj ET\n" % (x, y, text.encode("cp1252").hex().encode())


def body(lines):
    return b"".join(line(text, 760 - 14 * number) for number, text in enumerate(lines))


def document(sheets, title=None, locked=False, padding=0, turned=False):
    """Each of `sheets` is a content stream. `padding` is in bytes."""
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(sheets)))
    box, turn = (b"842 595] /Rotate 90", b"0 1 -1 0 842 0 cm\n") if turned else (b"595 842]", b"")
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%b] /Count %d >>" % (kids, len(sheets)),
        b"<< /Title <feff%b> >>" % (title or "").encode("utf-16-be").hex().encode(),
        b"(%b)" % (b"x" * padding),
    ]
    for content in sheets:
        packed = zlib.compress(turn + content, 1)
        page = b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %b /Resources %b /Contents %d 0 R >>"
        objects.append(page % (box, _FONT, len(objects) + 2))
        objects.append(b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (len(packed), packed))
    file, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R /Info 3 0 R %b >>\n" % (len(objects) + 1, _LOCK * locked)
    return file + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(file)


def typeset(words, header="Harbour Supply Ltd", **more):
    """Ten words a line and eight lines a sheet, with a header and page numbers that are drawn first."""
    lines = [" ".join(words[start : start + 10]) for start in range(0, len(words), 10)]
    sheets = [lines[start : start + 8] for start in range(0, len(lines), 8)]
    return document(
        [
            line(f"Page {number} of {len(sheets)}", BOTTOM) + line(header, TOP) + body(sheet)
            for number, sheet in enumerate(sheets, 1)
        ],
        **more,
    )
