"""Reads text and CSV files as people, Windows and spreadsheets save them."""

import re

from w3lib.encoding import read_bom

from dupcrawl.extract.tabular.delimited import read_rows
from dupcrawl.messages import inputs as say
from dupcrawl.model.errors import AuditError

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
DELIMITERS = ",;\t|"


def decode_text(data: bytes) -> str:
    encoding, bom = read_bom(data)
    if encoding and bom:
        return data[len(bom) :].decode(encoding, "replace").lstrip("\ufeff")
    opening = data[:400]
    if opening.count(b"\0") * 3 > len(opening):
        is_little_endian = opening[1::2].count(0) > opening[::2].count(0)
        return data.decode("utf-16-le" if is_little_endian else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, so that one line from another source does not garble the rest.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def table_text(data: bytes, name: str) -> str:
    """The text of a file that should be a list or a CSV; `name` is what messages call it."""
    if data.startswith(_WORKBOOKS):
        raise AuditError(say.not_text(name))
    return decode_text(data).replace("\0", "").rstrip("\x1a")


def split_rows(text: str, delimiter: str) -> list[list[str]]:
    return [row.cells for row in read_rows(text, delimiter)]


def column_name(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
