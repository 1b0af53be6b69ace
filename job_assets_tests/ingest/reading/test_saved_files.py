"""A file as people really save it gives the same rows as the clean one."""

import csv
import gzip
import io
import json
import unicodedata
import zipfile
from datetime import date, datetime
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter

from job_assets.ingest.intake import Intake, Options
from job_assets.ingest.reading import limits
from job_assets.ingest.reading.dates import DateOrder
from job_assets_tests.warehouses import FIXTURES, Warehouse

CLEAN = (FIXTURES / "custom/jobs.csv").read_text(encoding="utf-8")
HEADER, *ROWS = csv.reader(io.StringIO(CLEAN))
COMPARED = "SELECT * EXCLUDE (load_id, first_seen_on, last_seen_on, open_until) FROM job_vacancies ORDER BY id"


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def dated(spell):
    return table([HEADER, *([*row[:-1], spell(date.fromisoformat(row[-1]))] for row in ROWS)])


def zipped(**files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name.replace("_", "."), content)
    return archive.getvalue()


def workbook():
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        book.add_worksheet("Notes").write(0, 0, "Read the next sheet")
        sheet = book.add_worksheet("Jobs")
        sheet.write(0, 1, "Open jobs")
        sheet.write_row(2, 1, HEADER)
        for number, row in enumerate(ROWS, 3):
            sheet.write_row(number, 1, [int(row[0]), *row[1:-1]])
            sheet.write(number, len(row), date.fromisoformat(row[-1]), book.add_format({"num_format": "d/m/yy"}))
    return saved.getvalue()


def parquet(frame):
    saved = io.BytesIO()
    frame.write_parquet(saved)
    return saved.getvalue()


TYPED = pl.read_csv(CLEAN.encode(), try_parse_dates=True)
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "semicolons": table([HEADER, *ROWS], delimiter=";"),
    "tabs in UTF-16": table([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "bars, all quoted": table([HEADER, *ROWS], delimiter="|", quoting=csv.QUOTE_ALL),
    "separator line": "sep=;\n" + table([HEADER, *ROWS], delimiter=";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "header case and spacing": table([[f" {name.replace('_', ' ').title()} " for name in HEADER], *ROWS]),
    "columns reversed": table(row[::-1] for row in [HEADER, *ROWS]),
    "title rows": 'Open jobs\n"Exported on Monday, by us",,\n\n' + CLEAN,
    "blank rows": table([HEADER, [], ROWS[0], [""] * 9, [" "], ROWS[1], ["", ""], ROWS[2], [""] * 9]),
    "footnotes": CLEAN + "\nNotes:,,,,,,,,\n1. Pay is before tax.\n",
    "footnotes in another column": CLEAN + ",,,,,,,,Notes:\n,,,,,,,,1. Pay is before tax.\n",
    "a rule under the header": table([HEADER, ["---"] * 9, *ROWS]),
    "no-break spaces": table([HEADER, *([cell.replace(" ", "\xa0") for cell in row] for row in ROWS)]),
    "epoch with thousands marked": dated(lambda day: f"{(day - date(1970, 1, 1)).days * 86_400_000:,}"),
    "total row": CLEAN + "Total,,,,,3,,,\n",
    "repeated header": table([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "rows end with a separator": table([HEADER, *([*row, ""] for row in ROWS)]),
    "ids as floats and formulas": CLEAN.replace("\n1,", "\n1.0,").replace("\n2,", '\n"=""2""",'),
    "accents apart from their letters": unicodedata.normalize("NFD", CLEAN),
    "colour codes and tags": CLEAN.replace("Baker", "\x1b[32m<b>Baker</b>\x1b[0m"),
    "two files joined": (table([HEADER, ROWS[0]]) + "\ufeff" + table([HEADER, *ROWS[1:]])).encode("utf-8-sig"),
    "a space after each comma": "\n".join(
        [", ".join(HEADER), *(", ".join(table([[c]]).strip() if c else "" for c in row) for row in ROWS)]
    ),
    "job_id for id": CLEAN.replace("id,title,company,", "job_id,title,company_name,"),
    "pandas' columns": json.dumps({name: dict(enumerate(cells)) for name, *cells in zip(HEADER, *ROWS, strict=True)}),
    "employers as objects": json.dumps([record | {"company": {"name": record["company"]}} for record in RECORDS]),
    "NUL": CLEAN.replace("Baker", "Ba\0ker"),
    "day first": dated(lambda day: f"{day:%d/%m/%Y}"),
    "month first": dated(lambda day: f"{day.month}/{day.day}/{day:%y}"),
    "spaces": dated(lambda day: f"{day:%d %m %Y}"),
    "short year first": dated(lambda day: f"{day:%y-%m-%d}"),
    "short year last": dated(lambda day: f"{day:%d-%m-%y}"),
    "dotted": dated(lambda day: f"{day:%d.%m.%Y}"),
    "month names": dated(lambda day: f"{day:%b %d, %Y}"),
    "Excel serials": dated(lambda day: (day - date(1899, 12, 30)).days),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip with a read-me": zipped(jobs_csv=CLEAN, README_txt="Some jobs"),
    "workbook": workbook(),
    "xls": (Path(__file__).parent / "saved/jobs.xls").read_bytes(),
    "ods": (Path(__file__).parent / "saved/jobs.ods").read_bytes(),
    "Parquet": parquet(TYPED),
    "nested Parquet": parquet(
        TYPED.with_row_index("__index_level_0__").with_columns(
            pl.col("published_at").cast(pl.Datetime("ns", "UTC")),
            company=pl.struct(name="company"),
            location=pl.concat_list(pl.struct(name="location")),
        )
    ),
    "JSON": json.dumps(RECORDS, indent=2),
    "JSON Lines": "\n\n".join(map(json.dumps, RECORDS)),
}


@pytest.fixture(scope="module")
def clean_rows(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("clean"))
    warehouse.load(FIXTURES / "custom/jobs.csv")
    return warehouse.records(COMPARED)


def test_the_clean_file(clean_rows):
    first = clean_rows[0]
    assert (first["company_name"], first["salary"], first["currency_code"]) == ("Åkesson Bygg AB", 85_000, "EUR")
    assert first["description"] == "Build pipelines.\n\n- Python\n- SQL"
    assert [row["published_on"] for row in clean_rows] == [date(2024, 3, 25), date(2024, 4, 3), date(2024, 5, 6)]


@pytest.mark.parametrize("how", SAVED)
def test_saved_another_way(warehouse, clean_rows, how):
    refused = warehouse.load(warehouse.file("jobs", SAVED[how]))
    assert len(refused) == (how == "zip with a read-me")
    assert warehouse.records(COMPARED) == clean_rows
    assert warehouse.rows("SELECT rows_read, rows_loaded FROM loads") == [(3, 3)]


def test_ambiguous_dates_name_the_option_that_settles_them(warehouse):
    path = warehouse.file("jobs.csv", "title,published_at\nBaker,03/04/2021\n")
    (reason,) = warehouse.load(path)
    assert "03/04/2021" in reason
    assert "--date-order" in reason
    assert warehouse.load(path, date_order=DateOrder.DAY_FIRST) == []
    assert warehouse.value("SELECT published_at FROM job_vacancies") == datetime.fromisoformat("2021-04-03")


def test_files_that_load_together_settle_their_dates_apart(warehouse):
    british = warehouse.file("a-2021.csv", "title,published_at\nA,03/04/2021\nB,25/04/2021\n")
    american = warehouse.file("b-2021.csv", "title,published_at\nC,03/04/2021\nD,04/25/2021\n")
    warehouse.load(british, american)
    assert warehouse.rows("SELECT month(published_on) FROM job_vacancies ORDER BY title") == [(4,), (4,), (3,), (4,)]


@pytest.mark.parametrize(
    ("fixture", "old", "new", "query", "expected"),
    [
        ("linkedin/postings.csv", "90000.0,,", "90000.0,NULL,", "SELECT max(salary) FROM job_vacancies", 90_000),
        ("linkedin/postings.csv", "90000.0,,", "90000.0, ,", "SELECT max(salary) FROM job_vacancies", 90_000),
        ("greenhouse/jobs.json", "7000000", '"7000000"', "SELECT max(salary) FROM job_vacancies", 70_000),
        ("greenhouse/jobs.json", "7000000", '"n/a"', "SELECT count(*) FROM job_vacancies", 2),
        ("uscis_hub/by-basis.tsv", "2024", "2024.0", "SELECT partition_key FROM loads", "2024"),
        (
            "canada_lmia/positive.csv",
            "Prov",
            "Exported: 2023\nProv",
            "SELECT max(year) FROM sponsor_records",
            2018,
        ),
    ],
)
def test_one_cell_written_another_way(warehouse, fixture, old, new, query, expected):
    text = (FIXTURES / fixture).read_text(encoding="utf-8")
    assert old in text
    assert warehouse.load(warehouse.file("saved", text.replace(old, new))) == []
    assert warehouse.value(query) == expected


@pytest.mark.parametrize("content", ["title,company\n*Nurse*,-\nBaker,-\n", "id,title,company\n,Notes,\n,Baker,\n"])
def test_sparse_rows_are_no_footnotes(warehouse, content):
    warehouse.load(warehouse.file("jobs.csv", content))
    assert warehouse.rows("SELECT rows_read, rows_loaded FROM loads") == [(2, 2)]


def test_no_break_spaces_leave_a_posting_its_id(warehouse):
    warehouse.load(warehouse.file("jobs.csv", "title,company\nPastry Cook,Teapot\nPastry\xa0Cook,Teapot\n"))
    assert warehouse.rows("SELECT rows_loaded, rows_repeated FROM loads") == [(1, 1)]


GOOD = "title,company,description\nA,Teapot,One\nB,Teapot,Two\n"
GOOD_LINES = '{"title": "A"}\n{"title": "B"}\n'


@pytest.mark.parametrize(
    ("content", "number", "reason"),
    [
        (GOOD.replace("\nB", "\nC,Tea,pot,Three\nB"), 2, "has 4 fields where the header has 3"),
        (GOOD + "C,Tea", 3, "has 2 fields where the header has 3"),
        (GOOD + 'C,Teapot,"Cut in the\nmid', 3, "is cut off inside a quoted field"),
        (GOOD + 'C,"Tea', 3, "is cut off inside a quoted field"),
        (GOOD + ",Teapot,No title\n", 3, "title is missing"),
        (GOOD + f"C,Teapot,{'x' * (limits.FIELD_BYTES + 1)}\n", 3, "has a field larger than 1 MiB"),
        (GOOD_LINES + '{"title": "C', 3, "is not whole JSON"),
        (GOOD_LINES + json.dumps({"title": "C", "id": "x" * 2000}), 3, "id is longer than 1,024 bytes"),
        ('tle": "C"}\n' + GOOD_LINES, 1, "is not whole JSON"),
        ("<!-- saved on Monday -->\n" + GOOD_LINES, 1, "is not whole JSON"),
        ("[1]\n" + GOOD_LINES, 1, "is not a JSON object"),
        (json.dumps({"title": "x" * 5 * limits.RECORD_BYTES}) + "\n" + GOOD_LINES, 1, "is larger than 8 MiB"),
        (GOOD_LINES + "[1]\n", 3, "is not a JSON object"),
        (GOOD_LINES + "[" * 100_000, 3, "is not whole JSON"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_one_bad_record_is_rejected_and_the_rest_load(warehouse, content, number, reason):
    assert warehouse.load(warehouse.file("jobs", content)) == []
    assert warehouse.rows("SELECT title FROM job_vacancies ORDER BY title") == [("A",), ("B",)]
    assert warehouse.rows("SELECT record_number, reason FROM rejects") == [(number, reason)]
    assert warehouse.rows("SELECT rows_read, rows_loaded, rows_rejected FROM loads") == [(3, 2, 1)]


def test_a_line_past_the_limit_is_never_cut_into_rows(warehouse, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 20_000)
    monkeypatch.setattr(limits, "BLOCK_BYTES", 4000)
    (reason,) = warehouse.load(warehouse.file("jobs.csv", GOOD + "C,Teapot," + "x" * 100_000 + "\n"))
    assert "A record is larger" in reason


def test_malformed_rows_keep_their_numbers_across_batches(warehouse, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 2000)
    monkeypatch.setattr(limits, "BLOCK_BYTES", 4000)
    rows = (f"Job {n},Teapot" + (",extra" if n % 97 == 0 else "") for n in range(1, 801))
    warehouse.load(warehouse.file("jobs.csv", "title,company\n" + "\n".join(rows)))
    assert warehouse.rows("SELECT record_number FROM rejects ORDER BY 1") == [(n,) for n in range(97, 801, 97)]
    assert warehouse.value("SELECT count(*) FROM job_vacancies WHERE title = 'Job ' || record_number") == 792


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        ("title,company\n", "no rows"),
        (gzip.compress(CLEAN.encode())[:-30], "cut short"),
        (zipped(jobs_csv=CLEAN)[:-30], "cut short"),
        (json.dumps(RECORDS)[:-30], "cut short"),
        (parquet(TYPED)[:-30], "cut short"),
        (zipped(jobs_csv=b"0" * (80 << 20)), "expands"),
        ("[" * 100_000, "nested too deeply"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a text file"),
        ("<html>" + "<div>" * 200_000, "nests more than"),
        ("<html><body>Please sign in</body></html>", "no records"),
        ("title,author\nEmma,Austen\n", "nothing shows that they are of jobs"),
        ("Organisation Name,Town/City,County,Type & Rating\nA,B,C,D\n", "missing: Route"),
        (GOOD + 'C,Teapot,"Open\n' + "D,Teapot,Four\n" * 5, "never closed"),
        (GOOD + 'C,"Teapot,Three\nD,Teapot,Four\nE,"Teapot",Five\n', "never closed"),
        (GOOD + ",Teapot,No title\n" * 5, "5 of its 7 rows cannot be used"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_unusable_file_says_why_and_leaves_the_star_alone(warehouse, content, message):
    (reason,) = warehouse.load(warehouse.file("jobs", content))
    assert message in reason
    assert not any(warehouse.tables().values())


@pytest.mark.parametrize("currency", ["EUR.", "(eur)", "ＥＵＲ"])
def test_a_currency_as_it_is_typed(warehouse, currency):
    warehouse.load(warehouse.file("jobs.csv", f"title,company,min_salary,currency\nBaker,Teapot,40000,{currency}\n"))
    assert warehouse.value("SELECT currency_code FROM job_vacancies") == "EUR"


def test_rows_that_begin_like_a_footnote_or_a_total_are_rows(warehouse):
    warehouse.load(warehouse.file("a.csv", "title,company,location\nA,B,C\nPrinted Circuit Designer,,\nNurse,,\n"))
    warehouse.load(warehouse.file("b.csv", "company,title,location,salary,url\nA,B,,,\nTotal,Driller,,,\n"))
    assert warehouse.rows("SELECT rows_loaded FROM loads ORDER BY file") == [(3,), (2,)]


def test_every_sheet_with_the_same_columns_is_read(warehouse):
    with xlsxwriter.Workbook(warehouse.folder / "jobs.xlsx") as book:
        for top, (month, title) in enumerate((("Jan", "Baker"), ("Feb", "Cook"))):
            book.add_worksheet(month).write_column(top, 0, ["title", title])
    warehouse.load(warehouse.folder / "jobs.xlsx")
    assert warehouse.rows("SELECT record_number, title FROM job_vacancies ORDER BY 1") == [(1, "Baker"), (2, "Cook")]


def test_files_in_a_zip_keep_their_own_times_and_their_refusals(warehouse):
    with zipfile.ZipFile(warehouse.folder / "jobs.zip", "w") as archive:
        for month in range(1, 7):
            archive.writestr(zipfile.ZipInfo(f"{month}.csv", (2024, month, 1, 0, 0, 0)), f"id,title\n1,Cook {month}\n")
        archive.writestr("licensed_sponsors.txt", "Organisation Name\nTeapot\n")
        archive.writestr("README.txt", "Some jobs")
    outcomes = Intake(warehouse.lake, Options()).take([warehouse.folder / "jobs.zip"])
    assert [outcome.is_harmless for outcome in outcomes[-2:]] == [False, True]
    warehouse.catch_up()
    assert warehouse.value("SELECT title FROM job_vacancies") == "Cook 6"


def test_a_refusal_does_not_quote_a_row_of_data(warehouse):
    (reason,) = warehouse.load(warehouse.file("people.csv", "Pip;Sample;pip@mail.example;Junior;Senior\n" * 2))
    assert "Pip" not in reason


def test_short_years_that_come_first_date_the_file_too(warehouse):
    warehouse.load(warehouse.file("jobs.csv", "title,published_at\nA,24-03-15\nB,24-04-02\n"))
    assert warehouse.rows("SELECT partition_key, CAST(observed_at AS DATE) FROM loads") == [("2024", date(2024, 4, 2))]
