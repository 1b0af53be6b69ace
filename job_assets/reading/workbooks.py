"""The cells of an Excel or OpenDocument workbook, as text."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import polars as pl

from job_assets.errors import InputError
from job_assets.reading.document import Document
from job_assets.reading.headers import Header
from job_assets.reading.workbook_slices import workbook_slices

if TYPE_CHECKING:
    import fastexcel

BATCH_ROWS = 25_000

# The parse that finds the header also serves the first rows.
_parsed: WeakKeyDictionary[Document, list[pl.DataFrame]] = WeakKeyDictionary()


def sheet_tops(document: Document) -> list[pl.DataFrame]:
    """Each sheet, or the top of a large one."""
    if document not in _parsed:
        _parsed[document] = next(_parsed_slices(document, 0))
    return _parsed[document]


def sheets_of(document: Document) -> list[pl.DataFrame]:
    """Each sheet whole."""
    return [pl.concat(slices, how="diagonal") for slices in zip(*_parsed_slices(document, 0), strict=True)]


def workbook_cells(document: Document, header: Header, positions: Sequence[int]) -> Iterator[pl.DataFrame]:
    """The rows below the header, in columns named by their position."""
    top = sheet_tops(document)[header.sheet]

    def batches(cells: pl.DataFrame) -> Iterator[pl.DataFrame]:
        blank = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
        wanted = {str(position): cells.get_column(top.columns[position], default=blank) for position in positions}
        return pl.DataFrame(wanted).iter_slices(BATCH_ROWS)

    yield from batches(top.slice(header.rows_above + 1))
    for sheets in _parsed_slices(document, 1):
        yield from batches(sheets[header.sheet])


def _cells(workbook: "fastexcel.ExcelReader", index: int) -> pl.DataFrame:
    """Columns are named by their place in the sheet, since blank ones at its left are left out."""
    sheet = workbook.load_sheet(index, header_row=None, dtypes="string")
    return pl.DataFrame(sheet).rename({column.name: str(column.absolute_index) for column in sheet.selected_columns})


def _parsed_slices(document: Document, first: int) -> Iterator[list[pl.DataFrame]]:
    import fastexcel

    try:
        for workbook in map(fastexcel.read_excel, islice(workbook_slices(document.path), first, None)):
            yield [_cells(workbook, index) for index in range(len(workbook.sheet_names))]
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError("The workbook is damaged or has a password. Save it again, or as CSV.") from error
