from datetime import datetime

from job_assets.core import clock
from job_assets.storage.staged import all_staged
from job_assets_tests.warehouses import FIXTURES

CANDIDATES = FIXTURES / "candidates/candidates.csv"


def test_a_candidate_is_both_names_and_the_address_and_ranges_reject(warehouse):
    assert warehouse.load(CANDIDATES) == []
    assert warehouse.value("SELECT count(*) FROM dim_candidates") == 2
    assert warehouse.rows("SELECT record_number, reason FROM rejects ORDER BY 1") == [
        (4, "yoe is outside 0 to 50"),
        (5, "code_challenge_score is outside 0 to 10"),
    ]
    (totals,) = warehouse.report("hire-rate")
    assert (totals["applications"], totals["hires"], float(totals["hire_rate_percent"])) == (3, 2, 66.67)
    assert [(r["country_code"], r["hires"]) for r in warehouse.report("hires-by-country")] == [("US", 1)]
    assert [r["country"] for r in warehouse.report("hires-by-country", countries="sz, Brazil")] == ["Swaziland"]


def test_checks_of_private_rows_give_record_numbers_only(warehouse):
    warehouse.load(CANDIDATES)
    (staged,) = all_staged(warehouse.lake).values()
    assert [finding.samples for finding in staged.loads[0].findings] == [["record 4"], ["record 5"]]


def test_the_bar_for_a_hire_is_a_setting_that_applies_to_what_is_loaded(warehouse):
    warehouse.load(CANDIDATES)
    keys = warehouse.rows("SELECT application_id, candidate_id FROM fact_applications ORDER BY 1")
    warehouse.home.settings_file.write_text("[hiring]\nmin_score = 6\n")
    warehouse.catch_up()
    assert warehouse.report("hire-rate")[0]["hires"] == 3
    assert warehouse.rows("SELECT application_id, candidate_id FROM fact_applications ORDER BY 1") == keys


def test_the_real_applications(warehouse, shared):
    warehouse.load(shared / "data/people/candidates")
    assert warehouse.value("SELECT count(*) FROM dim_candidates") == 50_000
    assert list(map(float, warehouse.report("hire-rate")[0].values())) == [50_000, 6698, 13.40]
    assert [row["hires"] for row in warehouse.report("hires-by-year")] == [1409, 1524, 1485, 1485, 795]
    assert [r["hires"] for r in warehouse.report("hires-by-country") if r["country_code"] == "US"] == [5, 3, 4, 8, 5]


def test_the_survey_year_comes_from_the_columns_and_answers_are_unified(warehouse):
    assert warehouse.load(FIXTURES / "survey", partition="2020") == []
    columns = (
        "survey_year, country_code, roles, tags, salary_yearly_usd, years_professional, workplace, open_source_contrib"
    )
    assert warehouse.rows(f"SELECT {columns} FROM developers ORDER BY survey_year, person_id") == [
        (2019, "GE", "back-end developer,data engineer", "go,postgresql,python", 90_000, 0, "hybrid", False),
        (2019, None, None, None, None, None, None, True),
        (2025, "DE", "full-stack developer", "python,rust", 81_000, 8, "remote", None),
    ]
    assert warehouse.value("SELECT max(main_education) FROM developers") == "Bachelor’s degree"
    assert warehouse.rows("SELECT country_code, region FROM locations ORDER BY 1") == [("DE", None), ("GE", None)]


def test_a_column_cut_of_the_survey_needs_a_year(warehouse):
    cut = "ResponseId,Country,LanguageHaveWorkedWith\n1,Kenya,{}\n"
    assert "--partition" in warehouse.load(warehouse.file("cut.csv", cut.format("Go")))[0]
    warehouse.load(warehouse.file("cut-2022.csv", cut.format("C")))
    assert warehouse.rows("SELECT survey_year, tags FROM developers") == [(2022, "c")]


def test_the_survey_of_2017_leaves_2018_alone(warehouse):
    warehouse.load(
        warehouse.file("a.csv", "Respondent,Country,FormalEducation,Salary,ConvertedSalary\n1,Kenya,None,9,\n"),
        warehouse.file(
            "b.csv",
            "Respondent,ProgramHobby,Country,FormalEducation,HomeRemote,YearsCodedJob,DeveloperType,WebDeveloperType,"
            'HaveWorkedLanguage,Salary\n1,"Yes, both",Peru,NA,Never,9 to 10 years,Web developer,Back-end Web developer,'
            "Go; Rust,13e4\n",
        ),
    )
    columns = "survey_year, roles, tags, salary_yearly_usd, years_professional, workplace, hobby"
    assert warehouse.rows(f"SELECT {columns} FROM developers ORDER BY 1") == [
        (2017, "back-end developer", "go,rust", 130_000, 9, "onsite", True),
        (2018, None, None, None, None, None, None),
    ]


def test_a_survey_newer_than_every_layout_has_its_own_year(warehouse, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat("2028-06-01"))
    columns, answer = "ResponseId,Country,LanguageHaveWorkedWith,AIAgents", "1,Kenya,{},No"
    unnamed = warehouse.file("results.csv", f"{columns},Role,Q1,Q2,Q3,Q4\n{answer.format('C')},Back-end,,,,\n")
    assert "--partition" in warehouse.load(unnamed)[0]
    warehouse.load(unnamed, partition="2027")
    warehouse.load(
        warehouse.file("saved-2026-02-01.csv", f"{columns}\n{answer.format('Go')}\n"),
        warehouse.file("survey_2026.csv", f"{columns}\n{answer.format('Rust')}\n"),
    )
    assert warehouse.rows("SELECT survey_year, tags FROM developers ORDER BY 1") == [
        (2025, "go"),
        (2026, "rust"),
        (2027, "c"),
    ]


def test_the_real_survey_of_2017(warehouse, shared):
    assert warehouse.load(shared / "data/people/more-layouts/survey_2017.csv") == []
    counts = "SELECT survey_year, count(*), count(salary_yearly_usd) FROM developers GROUP BY 1"
    assert warehouse.rows(counts) == [(2017, 30, 6)]


def test_supply_against_demand(warehouse):
    answers = "".join(f"{n},Germany,Python{';Rust' if n == 0 else ''},Apples\n" for n in range(4))
    postings = "A,Berlin,rust\nB,Berlin,rust\nC,Berlin,python\nNurse,Berlin,nursing\n"
    warehouse.load(
        warehouse.file("survey.csv", f"ResponseId,Country,LanguageHaveWorkedWith,Check\n{answers}"),
        warehouse.file("jobs.csv", f"title,location,tags\n{postings}"),
    )
    rows = warehouse.report("supply-demand", min_sample=1)
    assert [(r["name"], r["market"], r["openings"], r["openings_sample"], r["developers"]) for r in rows] == [
        ("python", "saturated", 1, 3, 4),
        ("rust", "short", 2, 3, 1),
    ]


def test_the_real_survey_samples(warehouse, shared):
    assert warehouse.load(shared / "data/people/so-survey") == []
    assert warehouse.rows("SELECT layout, rows_loaded, rows_rejected FROM loads ORDER BY file") == [
        *(("2018", 99, 0), ("2019", 99, 0), ("2020", 99, 0), ("2021", 98, 0)),
        *(("2022", 98, 0), ("2023", 595, 1), ("2024", 3, 0)),
    ]
    assert warehouse.value("SELECT count(salary_yearly_usd) FROM developers WHERE survey_year = 2018") == 46
