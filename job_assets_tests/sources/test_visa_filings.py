import csv
from datetime import UTC, date, datetime

import polars as pl
import pytest
import xlsxwriter

from job_assets.ingest.filings.layouts import LAYOUTS
from job_assets.ingest.filings.values import soc_code_of
from job_assets.ingest.filings.wages import with_yearly_wages
from job_assets.ingest.recognition import unknown_columns
from job_assets.storage.staged import Check, all_staged
from job_assets_tests.warehouses import FIXTURES, Warehouse

HEADER = "CASE_NUMBER,CASE_STATUS,DECISION_DATE,EMPLOYER_NAME,SOC_CODE,WORKSITE_STATE,WAGE_RATE_OF_PAY_FROM\n"


@pytest.fixture(scope="module")
def filed(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("filings"))
    assert warehouse.load(FIXTURES / "h1b") == []
    return warehouse


def test_each_layout_gives_the_same_columns(filed):
    assert filed.rows("""
        SELECT fiscal_year, status, visa_class, company_id, occupation_code, worksite_state, wage_yearly_usd
        FROM visa_filings ORDER BY case_number
    """) == [
        (2008, "certified", "H-1B", "teapot-dynamo", None, "MA", 52_000),
        (2008, "certified-withdrawn", "E-3 Australian", "teapot-dynamo", None, "MA", 50_000),
        (2010, "certified", None, "dodo-revival-labs", "15-1021", "GA", 60_000),
        (2010, "certified", None, "dodo-revival-labs", "11-3031", "GA", None),
        (2015, "certified", "H-1B", "pumpernickel-cloud", "15-1121", "MA", 72_218),
        (2015, "certified", "H-1B", "pumpernickel-cloud", "15-1121", "MA", 85_000),
        (2015, "certified", "H-1B", "pumpernickel-cloud", "15-1121", "TX", None),
        (2019, "certified", None, "moonbase-freight-services", "15-1132", "WA", 130_000),
        (2025, "certified-withdrawn", "H-1B1 Chile", "quillfeather-analytics", "15-1243", "CA", 120_000),
    ]
    findings = [f for partition in all_staged(filed.lake).values() for load in partition.loads for f in load.findings]
    assert [finding for finding in findings if finding.check is Check.COLUMNS] == []


def test_spreadsheet_damage_is_repaired(filed):
    assert filed.rows("""
        SELECT decided_on, workers, wage_max, wage_level, worksite_postal_code, wage_is_suspect
        FROM visa_filings WHERE fiscal_year = 2015 ORDER BY case_number
    """) == [
        (date(2015, 2, 5), 1, 92_000, 2, "02110", False),
        (date(2015, 2, 5), 1, None, 1, "02110", False),
        (date(2015, 2, 5), 1, None, None, "73301", True),
    ]


def test_shifted_rows_are_rejects_whatever_their_length(filed):
    assert filed.rows("SELECT record_number, reason, record FROM rejects ORDER BY 1") == [
        (4, "has 19 fields where the header has 18", None),
        (5, "has shifted columns: its worksite state is no state", None),
    ]


def test_contacts_never_leave_raw(filed):
    files = [path for layer in ("staged", "star") for path in (filed.home.path / "lake" / layer).rglob("*.*")]
    # The official names of occupations include private detectives.
    files = [path for path in files if path.parent.name != "occupations"]
    texts = [str(pl.read_parquet(path).rows()) if path.suffix == ".parquet" else path.read_text() for path in files]
    assert "PUMPERNICKEL" in "".join(texts)
    assert "private" not in "".join(texts).lower()


def test_reports_join_spellings_and_leave_out_suspect_wages(filed):
    (occupation,) = filed.report("visa-occupations", year=2015, current_codes=False)
    assert [*occupation.values()][:5] == [2015, "15-1121", "COMPUTER SYSTEMS ANALYSTS", 3, 100]
    assert filed.report("visa-occupations", year=2015)[0]["occupation_code"] == "15-1211"
    assert filed.report("visa-occupations", year=2008)[0]["occupation"] == "OCCUPATIONS IN PROGRAMMING"
    states = filed.report("visa-states", year=2015)
    assert [(row["state"], float(row["percent"])) for row in states] == [("MA", 66.7), ("TX", 33.3)]
    assert [*filed.report("top-sponsors", min_sample=1)[0].values()][1:5] == [3, 3, 78_609, "pumpernickel-cloud"]
    for by, code in (("employer", "pumpernickel-cloud"), ("occupation", "15-1211"), ("state", "MA")):
        (wages,) = filed.report("visa-wages", by=by, employer="pumpernickel", occupation="15-12", min_sample=1)
        assert (wages["code"], wages["filings"], wages["median_yearly_usd"]) == (code, 2, 78_609)
        assert (wages["subject"] == code) == (by == "state")


def test_the_latest_decision_stays_whatever_was_observed_last(warehouse):
    def load(name, text, year):
        assert warehouse.load(warehouse.file(name, text), as_of=datetime(year, 1, 1, tzinfo=UTC)) == []

    load(
        "later.csv", HEADER + "A,Certified - Withdrawn,2024-11-05,Dodo,15-1252,CA,1\nD,Withdrawn,2024-03-01,,,,\n", 2021
    )
    load("whole.csv", HEADER + "".join(f"{case},Certified,2024-03-01,Dodo,15-1252,CA,2\n" for case in "ABCDE"), 2022)
    load("corrected.csv", HEADER + "E,Certified,2024-03-01,Dodo,15-1252,CA,3\n", 2023)
    load("cut.csv", "CASE_NUMBER,CASE_STATUS,DECISION_DATE\nB,Certified,\nC,Certified,2024-03-01\n", 2024)
    assert warehouse.rows("SELECT case_number, fiscal_year, status, wage FROM visa_filings ORDER BY 1") == [
        ("A", 2025, "certified-withdrawn", 1),
        ("B", 2024, "certified", 2),
        ("C", 2024, "certified", 2),
        ("D", 2024, "withdrawn", None),
        ("E", 2024, "certified", 3),
    ]


def test_a_padded_workbook_without_case_numbers_keeps_identical_rows(warehouse):
    path = warehouse.folder / "disclosure.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "mmm-yy"}) as workbook:
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sheet.write_row(0, 0, ["CASE_STATUS", "DECISION_DATE", "SOC_CODE", "WORKSITE_POSTAL_CODE"])
        for row in (1, 2):
            sheet.write_row(row, 0, ["Certified", date(2019, 10, 1), date(3031, 11, 1), 2110])
        for row in range(3, 500):
            sheet.write_blank(row, 0, None, bold)
            sheet.write_string(row, 1, "")
    assert warehouse.load(path) == []
    assert warehouse.rows("SELECT partition_key, rows_read, rows_loaded FROM loads") == [("2020", 2, 2)]
    rows = warehouse.rows("SELECT case_number, occupation_code, worksite_postal_code FROM visa_filings")
    assert rows == [(None, "11-3031", "02110")] * 2


def test_green_card_cases_are_not_taken_for_h1b_filings(warehouse):
    (reason,) = warehouse.load(warehouse.file("perm.csv", HEADER + "G-100-24001-000001,Certified,2024-03-01,Dodo,,,\n"))
    assert "another program" in reason


@pytest.mark.parametrize(
    ("text", "title", "code"),
    [
        ("15-1199.01", None, "15-1199.01"),
        ("15--1132", None, "15-1132"),
        ("21-Nov", "Marketing Managers", "11-2021"),
        ("21-Nov", "COMPUTER AND INFORMATION SYSTEMS MANAGERS", "11-3021"),
        ("11-Nov", "Administrative Services Managers", "11-3011"),
        ("21-Nov", None, None),
        ("11/1/9041", None, "11-9041"),
        ("44501", None, "11-2021"),
        ("65409", None, None),
        ("030", None, None),
    ],
)
def test_soc_codes(text, title, code):
    assert soc_code_of(text, title) == code


@pytest.mark.parametrize(
    ("wage", "period", "prevailing", "prevailing_period", "yearly", "is_suspect"),
    [
        (50, "hourly", 90_000, "yearly", 104_000, False),
        (50, "yearly", None, None, None, True),
        (35_000, "monthly", 34_000, "yearly", None, True),
        (9_000, "yearly", 100_000, "yearly", None, True),
        (900_000, "yearly", 60_000, "yearly", 900_000, False),
        (90_000, "yearly", 90_000, "hourly", 90_000, False),
        (90_000, None, None, None, None, None),
    ],
)
def test_yearly_wages(wage, period, prevailing, prevailing_period, yearly, is_suspect):
    schema = {"wage": float, "wage_frequency": str, "prevailing_wage": float, "prevailing_wage_frequency": str}
    frame = pl.DataFrame([(wage, period, prevailing, prevailing_period)], schema, orient="row")
    assert with_yearly_wages(frame).select("wage_yearly_usd", "wage_is_suspect").row(0) == (yearly, is_suspect)


def test_the_real_files_load_with_few_rejects(warehouse, shared):
    layouts = shared / "data/people/h1b-layouts"
    files = [*shared.glob("data/people/h1b-insight/*/input.csv"), *layouts.iterdir()]
    assert warehouse.load(*files, partition="2020") == ["It has a header but no rows."]
    assert warehouse.rows("SELECT count(*), sum(rows_rejected), sum(rows_repeated) FROM loads") == [(19, 7, 203)]
    assert warehouse.value("SELECT count(*) FROM visa_filings WHERE case_number IS NULL AND wage_is_suspect") == 13
    dates = "SELECT count(*), count(occupation_code) FROM visa_filings WHERE occupation_code_text LIKE '%Nov%'"
    assert warehouse.rows(dates) == [(46, 46)]


def test_every_column_of_the_full_modern_header_is_known(shared):
    with (shared / "data/people/h1b-layouts/fy2020_96cols_HEADER_ONLY.csv").open() as file:
        assert unknown_columns(LAYOUTS[0], next(csv.reader(file))) == []
