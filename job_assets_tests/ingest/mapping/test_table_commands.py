"""Seeing and correcting a mapping, the columns that it leaves, and the tables that are refused."""

import json

import pandas as pd
import polars as pl
import pytest

import job_assets
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.storage.lake import Lake
from job_assets.storage.raw import read_inputs
from job_assets.warehouse.snapshot import Snapshot

TWO_TITLES = "Role,Position,Firm,Notes\nBaker,Cook,Teapot,Ask Pip\n"


def test_a_dry_run_shows_the_mapping_and_rows_and_stores_nothing(warehouse):
    path = warehouse.file("jobs.csv", "Puesto,Empresa,Salario,Notas\nPanadero,Tetera,28.000 € al año,Llamar\n")
    output = warehouse.run("load", path, "--dry-run").stdout
    assert ["title", "Puesto"] in map(str.split, output.splitlines())
    assert all(text in output for text in ("Notas", "Panadero", "28000.00", "EUR"))
    assert read_inputs(warehouse.lake) == []


def test_a_correction_is_kept_and_used_for_the_same_header(warehouse):
    (reason,) = warehouse.load(warehouse.file("a.csv", TWO_TITLES))
    assert "'Position' and 'Role' could be the title" in reason
    assert warehouse.load(warehouse.file("a.csv", TWO_TITLES), corrections={"title": "role"}) == []
    assert warehouse.load(warehouse.file("b.csv", "FIRM;POSITION;ROLE;NOTES\nTeapot;Chef;Host;\n")) == []
    assert warehouse.rows("SELECT title FROM job_vacancies ORDER BY 1") == [("Baker",), ("Host",)]
    assert warehouse.load(warehouse.file("a.csv", TWO_TITLES), corrections={"title": "Position"}) == []
    assert warehouse.rows("SELECT title FROM job_vacancies ORDER BY 1") == [("Cook",), ("Host",)]


@pytest.mark.parametrize(
    ("corrections", "message"), [({"tittle": "Role"}, "no field 'tittle'"), ({"title": "Job"}, "no column 'Job'")]
)
def test_a_wrong_correction_says_what_there_is(warehouse, corrections, message):
    (reason,) = warehouse.load(warehouse.file("a.csv", TWO_TITLES), corrections=corrections)
    assert message in reason


def test_other_columns_can_be_queried_and_go_nowhere_else(warehouse):
    note = 'Ask "Pip" first. ' * 30
    warehouse.load(warehouse.file("a.json", json.dumps([{"title": "Baker", "company": "Teapot", "notes": note}])))
    assert warehouse.value("SELECT other_columns ->> 'notes' FROM job_vacancies") == note.strip()
    assert warehouse.value("SELECT description FROM job_vacancies") is None
    with Snapshot(warehouse.lake).connect([JOB_VACANCIES]) as connection:
        assert "Pip" not in str(connection.execute("SELECT * FROM job_vacancies").fetchall())
    assert "other_columns" not in [column.name for column in JOB_VACANCIES.public_columns]


@pytest.mark.parametrize(
    "content",
    [
        "First Name,Last Name,Email,Application Date,Job Title,Location,Description\n"
        "Pip,Sample,pip@mail.example,2024-03-25,Baker,Reno,Keen\n",
        "Name,E-Mail,Title,Company\nPip Sample,pip@mail.example,Baker,Teapot\n",
        "Name,Title,Company,Location\nPip Sample,Baker,Teapot,Reno\n",
        "Vorname;Nachname;Position;Firma\nPip;Sample;Bäcker;Teapot\n",
        "EmployeeName,JobTitle,BasePay,Year\nPip Sample,Baker,50000,2014\n",
        "Who,Job Title,Company\npip@mail.example,Baker,Teapot\n",
        json.dumps([{"candidate": {"firstName": "Pip"}, "job": {"title": "Baker"}}]),
    ],
)
def test_a_table_of_people_is_refused(warehouse, content):
    (reason,) = warehouse.load(warehouse.file("people", content))
    assert "table of people" in reason
    assert "Pip" not in reason
    assert read_inputs(warehouse.lake) == []


def test_a_posting_may_name_a_contact(warehouse):
    content = "Job Title,Company,Contact Person,Recruiter Email\nBaker,Teapot,Pip Sample,pip@mail.example\n"
    assert warehouse.load(warehouse.file("jobs.csv", content)) == []
    assert "Pip" not in str(warehouse.rows("SELECT * EXCLUDE (other_columns) FROM job_vacancies"))


@pytest.mark.parametrize(
    "content",
    [
        "show_id,title,country,date_added,description\ns1,Night Tide,Peru,2021-09-25,A keeper tends a light.\n",
        "SOC Code,Title,Description\n51-3011,Bakers,Mix and bake ingredients to produce breads.\n",
        "case_status,employer_name,job_info_job_title,pw_amount\nCertified-Expired,Teapot,Baker,50000\n",
        "name,description,price\nKettle,Boils water quickly,20\n",
        "name,industry,location\nTeapot Inc.,Food,Reno\n",
    ],
)
def test_a_table_of_other_things_is_refused(warehouse, content):
    assert len(warehouse.load(warehouse.file("things.csv", content))) == 1
    assert read_inputs(warehouse.lake) == []


def test_reported_salaries_are_never_open(warehouse):
    warehouse.load(warehouse.file("pay.csv", "Age,Gender,Job Title,Salary\n32,F,Baker,90000\n41,M,Baker,90000\n"))
    assert warehouse.rows("SELECT salary, open_until FROM job_vacancies") == [(90_000, None)] * 2


def test_python_loads_frames_and_paths(warehouse, monkeypatch):
    monkeypatch.setenv("JOB_ASSETS_HOME", str(warehouse.home.path))
    monkeypatch.setattr("job_assets.defs.runs.Runner.catch_up", lambda _: warehouse.catch_up())
    frame = pd.DataFrame({"Role": ["Baker", "Cook"], "Pay": [50_000, "$20 an hour"], "Firm": ["Teapot", None]})
    assert job_assets.load(frame)["rows_loaded"].tolist() == [2]
    job_assets.load(pl.DataFrame({"What": ["Host"], "Firm": [{"name": "Kettle"}]}), {"title": "What"})
    job_assets.load(str(warehouse.file("jobs.csv", "title,company\nMaid,Urn\n")))
    assert warehouse.rows("SELECT title, company_name, salary FROM job_vacancies ORDER BY 1") == [
        ("Baker", "Teapot", 50_000),
        ("Cook", None, 20),
        ("Host", "Kettle", None),
        ("Maid", "Urn", None),
    ]


def test_a_correction_that_was_killed_once_stored_still_reaches_the_star(warehouse, monkeypatch):
    path, write = warehouse.file("a.csv", TWO_TITLES), Lake.write
    warehouse.load(path, corrections={"title": "Role"})

    def die_after_the_record(lake, key, value):
        write(lake, key, value)
        if key.startswith("raw/"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Lake, "write", die_after_the_record)
        warehouse.load(path, corrections={"title": "Position"})
    warehouse.catch_up()
    assert warehouse.value("SELECT title FROM job_vacancies") == "Cook"


def test_load_names_fields_as_the_manual_does_and_tells_of_a_reject_once(warehouse):
    said = warehouse.run("load", warehouse.file("a.csv", "Job ID,Role,Firm\n71,Baker,Teapot\n93,,Teapot\n")).output
    assert all(row in map(str.split, said.splitlines()) for row in (["id", "Job", "ID"], ["company", "Firm"]))
    assert said.count("title is missing") == 1


@pytest.mark.parametrize(
    "first", ["Data Engineer,Teapot,Berlin", "Software Engineer,Teapot Company,Remote", "Sommelier,Teapot,Berlin"]
)
def test_a_table_without_a_header_does_not_lose_its_first_job(warehouse, first):
    assert warehouse.load(warehouse.file("a.csv", f"{first}\nNurse,Care Ltd,London\nEngineer,Urn Inc,Paris\n")) == []
    first_row = "SELECT title, company_name FROM job_vacancies WHERE record_number = 1"
    assert warehouse.rows(first_row) == [tuple(first.split(",")[:2])]
