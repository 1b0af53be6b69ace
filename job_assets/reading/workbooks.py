"""The cells of an Excel workbook, as text."""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

import polars as pl

from job_assets.errors import InputError
from job_assets.reading.document import Document
from job_assets.reading.headers import Header

BATCH_ROWS = 25_000

# A sheet can only be parsed whole, so the parse that finds the header also serves the rows.
_parsed: WeakKeyDictionary[Document, list[pl.DataFrame]] = WeakKeyDictionary()


def sheets_of(document: Document) -> list[pl.DataFrame]:
    import fastexcel

    if document not in _parsed:
        try:
            workbook = fastexcel.read_excel(document.path.read_bytes())
            _parsed[document] = [
                pl.DataFrame(workbook.load_sheet(index, header_row=None, dtypes="string", eager=True))
                for index in range(len(workbook.sheet_names))
            ]
        except fastexcel.FastExcelError as error:
            raise InputError("The workbook is damaged or has a password. Save it again, or as CSV.") from error
    return _parsed[document]


def workbook_cells(document: Document, header: Header, positions: Sequence[int]) -> Iterator[pl.DataFrame]:
    """The rows below the header, in columns named by their position."""
    sheet = sheets_of(document)[header.sheet].slice(header.rows_above + 1)
    yield from sheet.select(pl.nth(position).alias(str(position)) for position in positions).iter_slices(BATCH_ROWS)
