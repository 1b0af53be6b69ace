"""Keeps a stray cell from exhausting memory: a sheet is parsed into one array, from its first cell to its last."""

import re
import struct
import zipfile
from collections.abc import Iterator

from job_assets.core.errors import InputError
from job_assets.ingest.reading import limits

_ROW = re.compile(rb"""<(?:\w+:)?row\b[^>]*? r=["'](\d+)""")
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\b[^>]*? r=["']([A-Z]{1,3})(\d+)[^>]*(?<!/)>""")
_REFERENCE = re.compile(rb"""(<(?:\w+:)?(?:c|row)\b[^>]*? r=["'][A-Z]*)(\d+)""")
# How many columns have names of one, two and three letters at most.
_WIDTHS = {1: 26, 2: 702, 3: 16_384}
# The record in which an xlsb sheet states its first and last row and column.
_XLSB_BOUNDS = re.compile(rb"\x94\x01\x10(.{16})", re.DOTALL)
_VAST = "A sheet has a stray cell far from its table, near {}. Delete that cell, or save the table as CSV."


def within_bounds(sheet: bytes) -> bytes:
    """The XML of an xlsx sheet, without its gaps between rows if it would span too many cells."""
    allowed = max(limits.SHEET_SPAN_CELLS, len(sheet))
    if _is_plainly_within(sheet, allowed) or not (cells := _FILLED_CELL.findall(sheet)):
        return sheet
    column, row = max(cells, key=lambda cell: (len(cell[0]), cell[0]))
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(column)))
    rows = {number: b"%d" % new for new, number in enumerate(sorted({number for _, number in cells}, key=int), 1)}
    if len(rows) * width > allowed:
        raise InputError(_VAST.format((column + row).decode()))
    return _REFERENCE.sub(lambda found: found[1] + rows.get(found[2], b"1"), sheet)


def _is_plainly_within(sheet: bytes, allowed: int) -> bool:
    """Listing every cell would take as long as the parse."""
    first = _ROW.search(sheet)
    last = _ROW.match(sheet, max(0, sheet.rfind(b"<row ")))
    if not first or not last:
        return False
    height = int(last[1]) - int(first[1]) + 1
    letters = max((letters for letters, width in _WIDTHS.items() if 0 < width * height <= allowed), default=0)
    return letters == max(_WIDTHS) or not re.search(rb""" r=["'][A-Z]{%d}""" % (letters + 1), sheet)


def refuse_vast_sheets(archive: zipfile.ZipFile) -> None:
    """Of an xlsb or ods workbook. An xls sheet is small enough at its largest."""
    for entry in archive.infolist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.bin|content\.xml", entry.filename):
            with archive.open(entry) as part:
                sizes = _ods_sizes(part.read()) if entry.filename == "content.xml" else _xlsb_sizes(part.read(1024))
            for height, width in sizes:
                if height * width > max(limits.SHEET_SPAN_CELLS, entry.file_size):
                    raise InputError(_VAST.format(f"row {height:,} and column {width:,}"))


def _xlsb_sizes(start: bytes) -> Iterator[tuple[int, int]]:
    if bounds := _XLSB_BOUNDS.search(start):
        _, last_row, _, last_column = struct.unpack("<4I", bounds[1])
        yield last_row + 1, last_column + 1


def _ods_sizes(content: bytes) -> Iterator[tuple[int, int]]:
    def length(xml: bytes, element: bytes, what: bytes) -> int:
        """Up to the last value, with each element as often as it says that it repeats."""
        filled = xml.rpartition(b"office:value-type=")[0]
        repeats = re.findall(rb'number-%b-repeated="(\d{1,9})"' % what, filled)
        return filled.count(element) + sum(map(int, repeats)) - len(repeats)

    for sheet in content.split(b"<table:table ")[1:]:
        widths = (length(row, b"<table:table-cell", b"columns") for row in sheet.split(b"<table:table-row")[1:])
        yield length(sheet, b"<table:table-row", b"rows"), max(widths, default=0)
