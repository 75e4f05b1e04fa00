"""The tables in a CSV file, a workbook, or a zip of either."""

import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath

from python_calamine import CalamineError, CalamineWorkbook

from dupcrawl.extract.tabular.tables import splittings, table_text
from dupcrawl.messages import inputs as say
from dupcrawl.model.errors import AuditError

Cells = list[str]

LARGEST = 250 * 2**20
_ZIP, _OLD_WORKBOOK = b"PK", b"\xd0\xcf\x11\xe0"
_IN_A_WORKBOOK = {"[Content_Types].xml", "mimetype"}
_TABLES = (".csv", ".tsv", ".txt", ".xlsx")


def sheets_in(data: bytes, name: str) -> Iterator[list[Cells]]:
    _check_size(len(data), name)
    try:
        if data.startswith(_OLD_WORKBOOK):
            yield from _of_workbook(data)
        elif data.startswith(_ZIP) and data[2:4] in (b"\x03\x04", b"\x05\x06"):
            yield from _of_archive(data, name)
        else:
            _, rows = next(splittings(table_text(data, name)))
            yield [row.cells for row in rows]
    except (zipfile.BadZipFile, zlib.error, CalamineError, EOFError, RuntimeError) as error:
        raise AuditError(say.damaged(name, error)) from None


def _check_size(size: int, name: str) -> None:
    if size > LARGEST:
        raise AuditError(say.too_large(name, LARGEST))


def _of_archive(data: bytes, name: str) -> Iterator[list[Cells]]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()), name)
        if _IN_A_WORKBOOK.intersection(archive.namelist()):
            yield from _of_workbook(data)
            return
        for member in map(PurePosixPath, archive.namelist()):
            if member.suffix.lower() in _TABLES and not member.name.startswith("."):
                yield from sheets_in(archive.read(str(member)), name)


def _of_workbook(data: bytes) -> Iterator[list[Cells]]:
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        yield [list(map(_as_text, row)) for row in sheet.iter_rows()]


def _as_text(value: object) -> str:
    """Four decimals, since three could be taken for thousands."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return str(value).strip()
