"""Every line of a table is a row, a reject, or a line that is counted as skipped."""

import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from job_assets.core.errors import InputError
from job_assets.ingest.reading import limits
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import possible_headers
from job_assets.ingest.reading.rows import LeftOut
from job_assets.ingest.reading.tables import read_small_table, table_rows
from job_assets.storage.staged import all_staged

JOBS = "SELECT title, company_name, location FROM job_vacancies ORDER BY record_number"


def read(path):
    document, left_out = Document(path), LeftOut()
    header = next(h for h in possible_headers(document) if h.names[:2] == ("title", "company"))
    return [row[:2] for batch in table_rows(document, header, [0, 1], left_out) for row in batch.rows()], left_out


def workbook(path, stray=None, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row.split(","))
            if stray:
                sheet.write(stray, "x")
    return path


def only_load(warehouse):
    ((load,),) = (staged.loads for staged in all_staged(warehouse.lake).values())
    return load


@pytest.mark.parametrize(
    "line", ["#1 Sales Rep,", "*** Urgent Nurse ***,", "*NEW* Head of sales,", "* Night Nurse,", "Total,CEO", "Sum,3M"]
)
def test_a_last_row_that_looks_like_a_remark_is_a_row(warehouse, line):
    rows, left_out = read(warehouse.file("jobs.csv", f"title,company\nBaker,Teapot\n{line}\n"))
    assert rows == [("Baker", "Teapot"), tuple(line.split(","))]
    assert left_out.lines == []


@pytest.mark.parametrize(
    "line", ["* Pay is before tax", "* = estimate", "*Source: us", "# end", "© Teapot", "Total,12 EUR"]
)
def test_a_remark_is_skipped_and_kept(warehouse, line):
    rows, left_out = read(warehouse.file("jobs.csv", f"title,company\nBaker,Teapot\n{line}\n"))
    assert rows == [("Baker", "Teapot")]
    assert left_out.lines == [line.replace(",", ", ")]


def test_load_counts_and_prints_the_lines_that_it_skips(warehouse):
    path = warehouse.file("jobs.csv", "Open jobs\n\ntitle,company\nBaker,Teapot\ntitle,company\nCook,Teapot\nTotal,2\n")
    printed = warehouse.run("load", path).output
    assert warehouse.rows("SELECT rows_read, lines_skipped FROM loads") == [(2, 3)]
    assert all(line in printed for line in ("Open jobs", "title, company", "Total, 2"))


def test_a_table_of_overrides_may_hold_comments(warehouse):
    path = warehouse.file("names.csv", "name,tag\n#mine\n#C,csharp\n*old,\n")
    assert read_small_table(path, ["name", "tag"]).rows() == [("#C", "csharp")]


def test_ids_are_text(warehouse):
    ids = ["1", "1,000", "1.000", "2.0", "3", "3.0", "03"]
    warehouse.load(warehouse.file("jobs.csv", "id;title;company\n" + "".join(f"{n};Cook {n};Teapot\n" for n in ids)))
    loaded = warehouse.rows("SELECT remote_id_on_provider FROM job_vacancies ORDER BY record_number")
    assert [remote_id for (remote_id,) in loaded] == ["1", "1,000", "1.000", "2", "3", "3.0", "03"]


def test_sheets_with_reordered_or_added_columns_are_read_and_the_others_named(warehouse):
    path = workbook(
        warehouse.folder / "jobs.xlsx",
        Jan=["title,company", "Baker,Teapot"],
        Feb=["February", "Company,TITLE", "Kettle,Cook"],
        Mar=["location,title,company", "Oslo,Nurse,Clinic"],
        Firms=["company,location", "Teapot,Lund"],
        Empty=[],
    )
    assert warehouse.load(path) == []
    assert warehouse.rows(JOBS) == [("Baker", "Teapot", None), ("Cook", "Kettle", None), ("Nurse", "Clinic", "Oslo")]
    assert list(map(str, only_load(warehouse).findings)) == ["The sheet Firms is left out, since it has other columns"]


@pytest.mark.parametrize("batch_bytes", [20, 1000])
@pytest.mark.parametrize(
    ("later", "unread"),
    [
        ("company,title\nKettle,Cook", set()),
        ('\ufeff"Company","Title"\r\nKettle,Cook', set()),
        ("TITLE,COMPANY\nCook,Kettle", set()),
        ("company,floor,title\nKettle,2,Cook", {"floor"}),
    ],
)
def test_joined_files_are_each_read_by_their_own_header(warehouse, monkeypatch, later, unread, batch_bytes):
    monkeypatch.setattr(limits, "BLOCK_BYTES", batch_bytes)
    first = 'title,company\nBaker,"Tea\npot"\n'
    rows, left_out = read(warehouse.file("jobs.csv", f"{first}{later}\n" * 3))
    assert rows == [("Baker", "Tea\npot"), ("Cook", "Kettle")] * 3
    assert (len(left_out.lines), left_out.columns) == (5, unread)


def test_tables_below_each_other_on_a_sheet(tmp_path):
    path = workbook(tmp_path / "jobs.xlsx", Jobs=["title,company", "Baker,Teapot", "company,title", "Kettle,Cook"])
    assert read(path)[0] == [("Baker", "Teapot"), ("Cook", "Kettle")]


def test_a_stray_cell_in_the_far_corner_of_a_short_sheet_does_no_harm(tmp_path):
    path = workbook(tmp_path / "jobs.xlsx", "XFD1048576", Jobs=["title,company", "Baker,Teapot"])
    assert read(path)[0] == [("Baker", "Teapot")]


def test_a_stray_cell_that_would_exhaust_memory_is_named(tmp_path):
    with pytest.raises(InputError, match=r"stray cell .* XFD9"):
        read(workbook(tmp_path / "jobs.xlsx", "XFD9", Jobs=["title,company", *["Baker,Teapot"] * 2000]))
    with zipfile.ZipFile(Path(__file__).parent / "saved/jobs.ods") as saved:
        parts = {name: saved.read(name) for name in saved.namelist()}
    stray = b'<table:table-cell table:number-columns-repeated="999"/><table:table-cell office:value-type="float"/>'
    parts["content.xml"] = parts["content.xml"].replace(
        b"</table:table>", b"<table:table-row>%b</table:table-row></table:table>" % stray
    )
    with zipfile.ZipFile(tmp_path / "jobs.ods", "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    with pytest.raises(InputError, match=r"stray cell .* row 1,048,005"):
        read(tmp_path / "jobs.ods")
