"""Parts a large xlsx workbook into small ones, since a sheet can only be parsed whole, at about 80 bytes a cell."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from job_assets.ingest.reading.limits import MEBIBYTE
from job_assets.ingest.reading.sheet_bounds import refuse_vast_sheets, within_bounds

# Of a sheet's XML. The first slice is small, since it is also read to find the header.
FIRST_SLICE_BYTES = 4 * MEBIBYTE
SLICE_BYTES = 48 * MEBIBYTE

_ROWS_START = re.compile(rb"<(\w+:)?sheetData>")
_ROWS_START_WITHIN = MEBIBYTE


def workbook_slices(path: Path) -> Iterator[bytes]:
    """Workbooks with the same sheets as the file. Each has the next rows of the large sheets, the first the others."""
    if not zipfile.is_zipfile(path):
        yield path.read_bytes()
        return
    with zipfile.ZipFile(path) as archive:
        sheets = [name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
        refuse_vast_sheets(archive)
        if not sheets:
            yield path.read_bytes()
            return
        shared = {name: archive.read(name) for name in archive.namelist() if name not in sheets}
        # The shared strings are parsed again for each slice, which must not outweigh the rows.
        size = max(SLICE_BYTES, 2 * sum(map(len, shared.values())))
        no_rows = b"<worksheet><sheetData></sheetData></worksheet>"
        for slices in zip_longest(*(_sheet_slices(archive, name, size) for name in sheets), fillvalue=no_rows):
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w") as workbook:
                for name, content in (*shared.items(), *zip(sheets, map(within_bounds, slices), strict=True)):
                    workbook.writestr(name, content)
            yield packed.getvalue()


def _sheet_slices(archive: zipfile.ZipFile, name: str, size: int) -> Iterator[bytes]:
    with archive.open(name) as sheet:
        xml = sheet.read(FIRST_SLICE_BYTES)
        if start := _ROWS_START.search(xml, 0, _ROWS_START_WITHIN):
            opening, prefix = xml[: start.end()], start[1] or b""
            row_end, closing = b"</%brow>" % prefix, b"</%bsheetData></%bworksheet>" % (prefix, prefix)
            while sheet.peek(1):  # type: ignore[attr-defined]
                whole_rows, found, rest = xml.rpartition(row_end)
                if found:
                    yield b"".join((whole_rows, found, closing))
                xml = b"".join((opening if found else b"", rest, sheet.read(size)))
        yield xml + sheet.read()
