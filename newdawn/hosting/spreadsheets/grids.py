"""Files as grids of text, whatever saved them."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator

from msgspec import Struct
from python_calamine import CalamineError, CalamineWorkbook

from newdawn.atlas.hexes import column_and_row, label_at
from newdawn.core.decoding import decode

MAX_BYTES = 2_000_000
MAX_UNPACKED = 30_000_000
MAX_ROWS = 9_999
MAX_COLUMNS = 100

_DELIMITERS = ",;\t|"
_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]{0,200}?)\bt=["']e["']""")


class UnreadableError(ValueError):
    pass


class Grid(Struct):
    name: str
    rows: list[list[str]]
    decimal: str
    """The mark that whatever saved it would put before a fraction."""


def cell_name(row: int, column: int) -> str:
    """Both from 0. Columns are lettered as the map's are."""
    return f"{(label_at(column, 0) or '').rstrip('0123456789')}{row + 1}"


def read_file(name: str, data: bytes) -> list[Grid]:
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"A file has at most {MAX_BYTES:,} bytes.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError("This is an old .xls file, or has a password. Save it as .xlsx or CSV.")
    grids = list(_read_workbook(data)) if data.startswith(b"PK\x03\x04") else [_read_csv(name, data)]
    for grid in grids:
        grid.rows = [_trimmed([_plain(cell) for cell in row]) for row in grid.rows]
        while grid.rows and not grid.rows[-1]:
            grid.rows.pop()
        _require_size(len(grid.rows), max(map(len, grid.rows), default=0))
    return grids


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(decode(cell).split()))


def _trimmed(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row.pop()
    return row


def _require_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise UnreadableError(f"A sheet has at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")


def _read_csv(name: str, data: bytes) -> Grid:
    text = decode(data)
    if not text.strip():
        raise UnreadableError("This file is empty.")
    if "\0" in text:
        raise UnreadableError("This is neither CSV nor .xlsx.")
    # The header is the first line that names a faction or a hex, and no title or cell can mislead it.
    heading = r"""^(?=.*[,;\t|]).*(?:^|[,;\t|])[\s"']*(?:faction|nation|hex)[\s"']*(?:[,;\t|].*)?$"""
    header = re.search(heading, "\n".join(line[:2000] for line in text.split("\n")[:50]), re.I | re.M)
    delimiter = max(_DELIMITERS, key=(header[0] if header else text).count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        return Grid(name, list(reader), "," if delimiter == ";" else ".")
    except csv.Error as fault:
        raise UnreadableError(f"Line {reader.line_num} cannot be read as CSV: {fault}.") from None


def _read_workbook(data: bytes) -> Iterator[Grid]:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data))
        _require_modest(parts)
        book = CalamineWorkbook.from_filelike(_with_errors_as_text(parts))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield Grid(name, [[_as_text(cell) for cell in row] for row in rows], ".")
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as fault:
        raise UnreadableError(f"This .xlsx file is damaged: {fault}.") from None


def _require_modest(book: zipfile.ZipFile) -> None:
    """The reader makes room for every cell up to the last, so one far corner could take all memory."""
    if "xl/workbook.xml" not in book.namelist():
        raise UnreadableError("This is not an .xlsx workbook. Save it as .xlsx or CSV.")
    if sum(each.file_size for each in book.infolist()) > MAX_UNPACKED:
        raise UnreadableError(f"A workbook unpacks to at most {MAX_UNPACKED:,} bytes.")
    for name in book.namelist():
        for letters, digits in set(_CELL.findall(book.read(name))):
            column = column_and_row(f"{letters.decode().upper()[:3]}1")[0]
            _require_size(int(digits[:9]), column + 1)


def _with_errors_as_text(book: zipfile.ZipFile) -> io.BytesIO:
    """The reader would give a failed formula, such as #DIV/0!, as an empty cell."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in set(book.namelist()):
            copy.writestr(name, _ERROR_TYPE.sub(rb'\1t="str"', book.read(name)))
    file.seek(0)
    return file


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # Four places, so that 1.125 is never taken for a number with its thousands marked.
        return str(round(cell)) if abs(cell - round(cell)) < 1e-6 else f"{cell:.4f}"
    return str(cell)
