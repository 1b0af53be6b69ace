from datetime import date

import polars as pl
import pytest
import xlsxwriter

from job_assets.core.errors import InputError
from job_assets.ingest.reading import workbook_slices
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import possible_headers
from job_assets.ingest.reading.tables import table_rows
from job_assets.ingest.reading.workbooks import sheets_of

# The first column falls blank and the last begins late, so slices differ in the columns that they hold.
ROWS = [
    (f"a{n}" if n < 90 else None, f"<{n}> </row>", "2020-01-02 00:00:00", str(n) if n > 150 else None)
    for n in range(200)
]


@pytest.fixture(autouse=True)
def _small_slices(monkeypatch):
    monkeypatch.setattr(workbook_slices, "FIRST_SLICE_BYTES", 2000)
    monkeypatch.setattr(workbook_slices, "SLICE_BYTES", 2000)


def written(path, **options):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd", **options}) as workbook:
        workbook.add_worksheet().write(0, 0, "About these data")
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sheet.write_row(2, 1, ["a", "b", "c", "d"])
        for number, (first, second, _, last) in enumerate(ROWS, 3):
            sheet.write_row(number, 1, [first, second, date(2020, 1, 2), last and int(last)])
        for number in range(300, 1500):
            sheet.write_blank(number, 1, None, bold)
    return path


def rows_of(path):
    document = Document(path)
    header = next(header for header in possible_headers(document) if header.names == ("a", "b", "c", "d"))
    return pl.concat(table_rows(document, header, range(4))).select("0", "1", "2", "3").rows()


@pytest.mark.parametrize("has_inline_strings", [False, True])
def test_a_sheet_read_in_slices_has_each_row_once(tmp_path, has_inline_strings):
    path = written(tmp_path / "large.xlsx", constant_memory=has_inline_strings)
    assert len(list(workbook_slices.workbook_slices(path))) >= 3
    assert rows_of(path) == ROWS
    assert sheets_of(Document(path))[1].rows()[1:] == ROWS


def test_damage_far_into_a_sheet_is_refused(tmp_path):
    path = written(tmp_path / "large.xlsx")
    content = bytearray(path.read_bytes())
    content[content.index(b"xl/worksheets/sheet2.xml") + 8000] ^= 0xFF
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        rows_of(path)
