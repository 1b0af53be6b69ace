"""The cells of an Excel or OpenDocument workbook, as text."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import polars as pl

from job_assets.core.errors import InputError
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import Header
from job_assets.ingest.reading.joined import has_column_name, header_notice, in_first_order, is_another_header
from job_assets.ingest.reading.rows import LIKE_THOUSANDS
from job_assets.ingest.reading.workbook_slices import workbook_slices

if TYPE_CHECKING:
    import fastexcel

BATCH_ROWS = 25_000

# The parse that finds the header also serves the first rows.
_parsed: WeakKeyDictionary[Document, dict[str, pl.DataFrame]] = WeakKeyDictionary()


def sheet_tops(document: Document) -> dict[str, pl.DataFrame]:
    """Each sheet by its name, or the top of a large one."""
    if document not in _parsed:
        _parsed[document] = next(_parsed_slices(document, 0))
    return _parsed[document]


def sheets_of(document: Document) -> list[pl.DataFrame]:
    """Each sheet whole."""
    slices = list(_parsed_slices(document, 0))
    return [pl.concat((sheets[name] for sheets in slices), how="diagonal") for name in slices[0]]


def workbook_cells(document: Document, header: Header, positions: Sequence[int]) -> Iterator[pl.DataFrame]:
    """The rows below the header, in columns named by their position."""
    name, top = list(sheet_tops(document).items())[header.sheet]
    every = range(top.width)
    slices = chain([top.slice(header.rows_above + 1)], (sheets[name] for sheets in _parsed_slices(document, 1)))
    current = header

    def batches(rows: pl.DataFrame) -> Iterator[pl.DataFrame]:
        return in_first_order(rows, current, header, positions).select(map(str, positions)).iter_slices(BATCH_ROWS)

    for cells in slices:
        blank = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
        rows = pl.DataFrame({str(p): cells.get_column(column, default=blank) for p, column in enumerate(top.columns)})
        rows, start = rows.remove(pl.all_horizontal(pl.all().is_null())), 0
        for number in has_column_name(rows, header, every).arg_true():
            names = tuple(cell or "" for cell in rows.row(number))
            if is_another_header(names, current):
                yield from batches(rows[start:number])
                current, start = replace(header, names=names), number + 1
                yield header_notice(current, header)
        yield from batches(rows[start:])


def _cells(workbook: "fastexcel.ExcelReader", index: int) -> pl.DataFrame:
    """Columns are named by their place in the sheet, since blank ones at its left are left out."""
    sheet = workbook.load_sheet(index, header_row=None, dtypes="string")
    cells = pl.DataFrame(sheet)
    is_unclear = cells.select(pl.all().str.head(len("-100.0000")).str.contains(LIKE_THOUSANDS))
    if unclear := [column.name for column in is_unclear if column.any()]:
        # A number can be read as true or false, and a text cannot.
        numbers = pl.DataFrame(workbook.load_sheet(index, header_row=None, dtypes="boolean"))
        cells = cells.with_columns(
            pl.when(is_unclear[name] & numbers[name]).then(pl.col(name) + "0").otherwise(name) for name in unclear
        )
    return cells.rename({column.name: str(column.absolute_index) for column in sheet.selected_columns})


def _parsed_slices(document: Document, first: int) -> Iterator[dict[str, pl.DataFrame]]:
    import fastexcel

    try:
        for workbook in map(fastexcel.read_excel, islice(workbook_slices(document.path), first, None)):
            yield {name: _cells(workbook, index) for index, name in enumerate(workbook.sheet_names)}
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError("The workbook is damaged or has a password. Save it again, or as CSV.") from error
