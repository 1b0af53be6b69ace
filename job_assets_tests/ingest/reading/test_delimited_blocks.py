import csv
import io

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.ingest.reading import limits
from job_assets.ingest.reading.delimited import delimited_cells
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import Header
from job_assets.ingest.reading.rows import REASON

CELL = st.text('ab é😀;"\n', max_size=16)
ROWS = st.lists(st.tuples(CELL, CELL, CELL), min_size=1, max_size=8)


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, delimiter=";", lineterminator="\n", **options).writerows(rows)
    return text.getvalue().encode()


@given(ROWS, st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), st.integers(1, 40))
def test_well_formed_rows_are_read_as_written(tmp_path_factory, rows, quoting, block_bytes):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes("ü;x;y\n".encode("utf-8-sig") + as_csv(rows, quoting=quoting))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "BLOCK_BYTES", block_bytes)
        read = delimited_cells(Document(path), Header(("ü", "x", "y"), delimiter=";"), [0, 1, 2])
        assert pl.concat(read).rows() == rows


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("block_bytes", [1, 13, 40, 1000])
def test_where_blocks_end_makes_no_difference(tmp_path, monkeypatch, block_bytes, line_end):
    monkeypatch.setattr(limits, "BLOCK_BYTES", block_bytes)
    text = b'a;b\n1;5" disk\n2;"two\nlines; and\nmore"\n3;x;y\n4;"say ""hi"""\n5;3" disk\n6;last'
    path = tmp_path / "rows.csv"
    path.write_bytes(text.replace(b"\n", line_end))
    rows = pl.concat(delimited_cells(Document(path), Header(("a", "b"), delimiter=";"), [0, 1]), how="diagonal")
    assert rows["1"].to_list() == ['5" disk', "two\nlines; and\nmore", None, 'say "hi"', '3" disk', "last"]
    assert rows[REASON].drop_nulls().to_list() == ["has 3 fields where the header has 2"]


def test_a_damaged_byte_far_into_a_file_costs_one_character(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_bytes(b"a;b\n" + "Malmö;Göteborg\n".encode() * 3856 + b"x;y\n" * 9000 + b"caf\xe9;z\n")
    (rows,) = delimited_cells(Document(path), Header(("a", "b"), delimiter=";"), [0, 1])
    assert (rows.row(0), rows.row(-1)) == (("Malmö", "Göteborg"), ("caf\ufffd", "z"))
