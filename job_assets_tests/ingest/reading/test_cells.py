"""What a file's own types and its unread columns tell about its cells."""

import json

import openpyxl
import polars as pl
import pytest

from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import possible_headers
from job_assets.ingest.reading.records import record_frame
from job_assets.ingest.reading.rows import LeftOut
from job_assets.ingest.reading.tables import table_rows
from job_assets.ingest.reading.values import number


def saved(path, rows):
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(path)
    else:
        frame = pl.DataFrame(rows[1:], schema=rows[0], orient="row")
        getattr(frame, f"write_{path.suffix[1:]}")(path)
    return Document(path)


@pytest.mark.parametrize("suffix", ["json", "parquet", "xlsx"])
@pytest.mark.parametrize(("cell", "amount"), [(15.125, 15.125), ("15.125", 15_125)])
def test_a_number_has_decimals_where_the_same_text_has_thousands(tmp_path, suffix, cell, amount):
    if suffix == "json":
        texts = record_frame(json.loads(json.dumps([{"pay": cell}])), {"1": ("pay",)})["1"]
    else:
        document = saved(tmp_path / f"jobs.{suffix}", [["title", "pay"], ["Baker", cell]])
        texts = next(table_rows(document, possible_headers(document)[0], [1]))["1"]
    assert number(texts, pl.Series(["input"])).item() == amount


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_a_row_that_is_filled_only_in_unread_columns_is_counted(tmp_path, suffix):
    rows = [["title", "pay", "note"], ["Baker", "20", None], [None, None, "Ask"], [None] * 3, ["Cook", "21", None]]
    document, left_out = saved(tmp_path / f"jobs.{suffix}", rows), LeftOut()
    read = pl.concat(table_rows(document, possible_headers(document)[0], [0, 1], left_out))
    assert read["0"].to_list() == ["Baker", "Cook"]
    assert left_out.lines == ["A row that is filled only in columns that are not read: note"]
