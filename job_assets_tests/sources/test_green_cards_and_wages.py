import zipfile

import polars as pl
import pytest

from job_assets_tests.warehouses import FIXTURES, Warehouse

OLD_FORM = (FIXTURES / "perm/old_form.csv").read_text()
JOBS = 'title,company,location\nSoftware Developer,Teapot Dynamo,"San Diego, CA"\n'


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("green_cards"))
    header, row = OLD_FORM.splitlines()[:2]
    broken = [
        row.replace("00001", "00004") + ",Zarnow",
        row.replace("00001", "00005").replace("MASSACHUSETTS", "Zarnow").replace("Kettle Engineer", "Zarnow"),
        row.replace("00001", "00006").replace("Certified-Expired", "Lost").replace("Boston", "Zarnow"),
    ]
    damaged = warehouse.file("damaged.csv", "\n".join([header, *broken, row]))
    assert warehouse.load(FIXTURES / "perm", FIXTURES / "oews", damaged, warehouse.file("jobs.csv", JOBS)) == []
    return warehouse


def test_both_forms_become_green_card_filings(loaded):
    assert loaded.rows("""
        SELECT status, fiscal_year, company_id, current_occupation_code, worksite_state, wage_yearly_usd,
            prevailing_wage_yearly_usd
        FROM green_card_filings ORDER BY id
    """) == [
        ("certified-expired", 2024, "teapot-dynamo", "15-1252", "MA", 175_000, 102_669),
        ("denied", 2024, "teapot-dynamo", "31-1131", "OR", 37_440, 21_445),
        ("certified", 2024, None, "39-9011", "OR", 31_000, 30_000),
        ("certified", 2025, "dodo-revival-labs", "19-1029", None, 120_000, None),
    ]
    assert loaded.value("SELECT count(*) FROM visa_filings") == 0


def test_no_person_is_stored_past_raw(loaded):
    assert loaded.rows("SELECT count(*), count(record) FROM rejects") == [(3, 0)]
    lake = loaded.home.path / "lake"
    for path in (path for path in lake.rglob("*.*") if path.relative_to(lake).parts[0] != "raw"):
        text = str(pl.read_parquet(path).rows()) if path.suffix == ".parquet" else path.read_text()
        assert not [word for word in ("zarnow", "ruritania", "strelsau") if word in text.lower()], path


def test_a_certified_green_card_is_a_history_of_sponsoring(loaded):
    (job,) = loaded.report("sponsor-jobs", include_closed=True)
    assert job["employer_history"] == "1 certified green-card filing (latest 2024)"
    assert loaded.rows("""
        SELECT year, filings, green_card_filings, certified_green_card_filings
        FROM sponsor_history WHERE company_id = 'teapot-dynamo'
    """) == [(2024, None, 2, 1)]


def test_wages_have_each_code_once_and_no_invented_figure(loaded):
    assert loaded.rows("""
        SELECT year, area_type, state, occupation_code, occupation_level, employment, median_yearly_usd,
            p90_yearly_usd, is_capped
        FROM occupation_wages ORDER BY area_type, occupation_code
    """) == [
        (2025, "metropolitan", "OH", "15-1252", "detailed", 30, 91_520, 130_000, False),
        (2025, "nation", None, "13-1020", "detailed", 500, 60_320, 90_000, False),
        (2025, "nation", None, "15-1252", "detailed", 1000, 99_840, None, True),
        (2025, "state", "CA", "15-1252", "detailed", None, 141_440, 200_000, False),
        (2025, "state", "CA", "27-2011", "detailed", 200, None, None, False),
    ]


def test_wages_join_to_a_postings_occupation_and_place(loaded):
    assert loaded.rows("""
        SELECT w.median_yearly_usd
        FROM vacancy_occupations AS o
        JOIN vacancy_locations AS vl USING (vacancy_id)
        JOIN locations AS l ON l.id = vl.location_id
        JOIN occupation_wages AS w
            ON w.occupation_code = o.occupation_code AND w.region = l.region AND w.area_type = 'state'
    """) == [(141_440,)]


def test_older_wages_take_their_year_from_the_archive_and_none_is_guessed(warehouse):
    older = "AREA;ST;STATE;OCC_CODE;OCC_TITLE;OCC_GROUP;A_MEDIAN\n6;CA;California;Nov-11;Chief Executives;detailed;9\n"
    (reason,) = warehouse.load(warehouse.file("wages.csv", older))
    assert "--partition" in reason
    with zipfile.ZipFile(warehouse.folder / "oesm17st.zip", "w") as archive:
        archive.writestr("state.csv", older)
    assert warehouse.load(warehouse.folder / "oesm17st.zip") == []
    assert warehouse.rows("SELECT year, area_code, area_type, region, occupation_code FROM occupation_wages") == [
        (2017, "6", "state", "California", "11-1011")
    ]


def test_the_real_files(warehouse, shared):
    assert warehouse.load(shared / "data/people/perm", shared / "data/reference/oews") == []
    assert warehouse.rows("SELECT source, sum(rows_read), sum(rows_rejected) FROM loads GROUP BY 1 ORDER BY 1")[1] == (
        "perm",
        1_012,
        0,
    )
    assert warehouse.rows("""
        SELECT count(*), count(wage_yearly_usd), count(job_title), count(company_id)
        FROM green_card_filings WHERE fiscal_year > 2013
    """) == [(12, 12, 12, 12)]
    assert warehouse.rows("""
        SELECT count(*), max(median_yearly_usd) FILTER (occupation_code = '15-1252')
        FROM occupation_wages WHERE area_type = 'nation' AND occupation_level = 'detailed'
    """) == [(830, 135_980)]
    assert warehouse.value("SELECT count(DISTINCT area_code) FROM occupation_wages WHERE state IS NOT NULL") == 54
