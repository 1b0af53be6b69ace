"""Tables without a header or in groups, values spread over columns, and pay with three digits after a point."""

import json
from datetime import date

import polars as pl
import pytest

ROWS = [
    ("Job Coach", "Teapot Ltd", "Leeds", "£31,000", "2024-03-11", "https://a.example/1"),
    ("Night Nurse", "Kettle", "London", "£35,000", "2024-03-12", "https://a.example/2"),
    ("Welder", "Urn Inc", "Bristol", "£29,000", "2024-03-13", "https://a.example/3"),
    ("Data Engineer", "Caddy", "Glasgow", "£52,000", "2024-03-14", "https://a.example/4"),
]


def column(warehouse, content, names, **options):
    assert warehouse.load(warehouse.file("jobs.csv", content), **options) == []
    return warehouse.rows(f"SELECT {names} FROM job_vacancies ORDER BY record_number")


@pytest.mark.parametrize("saved_as", [";", "\t", "xlsx"])
def test_a_table_without_a_header_loads_with_its_first_job(warehouse, saved_as):
    path = warehouse.file("jobs", "\ufeff" + "\n".join(map(saved_as.join, ROWS)))
    if saved_as == "xlsx":
        pl.DataFrame(ROWS, orient="row").write_excel(path := path.with_suffix(".xlsx"), include_header=False)
    assert warehouse.load(path) == []
    names = "title, company_name, location, salary_text, published_on::text, remote_url"
    assert warehouse.rows(f"SELECT {names} FROM job_vacancies ORDER BY record_number") == ROWS


@pytest.mark.parametrize(
    "content",
    [
        "Data Engineer,Berlin\nNurse,London\n",
        "Ada Lee,Data Engineer,Teapot Ltd,Berlin\nBo Chan,Nurse,Urn Inc,London\n",
        '"LEE, ADA",Data Engineer,Water Council,$80000\n"CHAN, BO",Nurse,City Hospital,$70000\n',
        "ada@example.org,Data Engineer,Teapot Ltd,Berlin\nbo@example.org,Nurse,Urn Inc,London\n",
        "1,2,3\n4,5,6\n",
        json.dumps(ROWS),
    ],
)
def test_without_a_header_only_plain_postings_load(warehouse, content):
    (reason,) = warehouse.load(warehouse.file("a.csv", content))
    assert "needs a header row" in reason


def test_columns_without_a_header_are_chosen_by_number_for_that_file_alone(warehouse):
    chosen = {"title": "field 2", "company": "field 1"}
    rows = column(warehouse, "Teapot,Sommelier\nUrn,Farrier\n", "title, company_name", corrections=chosen)
    assert rows == [("Sommelier", "Teapot"), ("Farrier", "Urn")]
    assert len(warehouse.load(warehouse.file("b.csv", "Oslo,Norway\nLima,Peru\n"))) == 1


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("Remote,Hybrid,On-site", ("x,,", ",x,", ",,x", ",,"), ["remote", "hybrid", "onsite", None]),
        ("is_remote,is_hybrid", ("true,false", "true,true", "false,false"), ["remote", "hybrid", "onsite"]),
        ("Remoto,Híbrido,Presencial", ("Sim,Não,Não", "Não,Sim,Não", "Não,Não,Sim"), ["remote", "hybrid", "onsite"]),
        ("onsite_gym,hybrid_cloud", ("1,0", "0,1"), [None, None]),
    ],
)
def test_a_yes_or_no_for_each_workplace(warehouse, header, rows, expected):
    content = f"Role,Firm,{header}\n" + "".join(f"Baker,Teapot {n},{row}\n" for n, row in enumerate(rows))
    assert column(warehouse, content, "workplace") == [(each,) for each in expected]


def test_a_yes_or_no_for_each_kind_of_contract(warehouse):
    content = (
        "Role,Firm,job_type_Full-time,is_part_time,Internship\nBaker,Urn,1,0,0\nCook,Urn,0,1,0\nWelder,Urn,1,0,1\n"
    )
    assert column(warehouse, content, "employment_type") == [("full_time",), ("part_time",), ("internship",)]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Year,Month,Day", "2024,3,5", date(2024, 3, 5)),
        ("posted_day,posted_month,posted_year", "5.0,3.0,2024.0", date(2024, 3, 5)),
        ("Tag,Monat,Jahr", "5,März,2024", date(2024, 3, 5)),
        ("start_year,start_month,start_day", "2024,3,5", None),
        ("Year,Month,Openings", "2024,3,5", None),
    ],
)
def test_a_date_in_three_columns(warehouse, header, cells, expected):
    assert column(warehouse, f"Role,Firm,{header}\nBaker,Teapot,{cells}\n", "published_on") == [(expected,)]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Hourly Rate", ("15.125", "17.250"), [15.125, 17.25]),
        ("Pay;Pay Period", ("15.125;Hour", "85.000;Year"), [15.125, 85_000]),
        ("Pay", ("$15.125 per hour", "$16.250 - $18.375/hr"), [15.125, 16.25]),
        ("Pay", ("15.125", "18"), [15.125, 18]),
        ("Pay", ("15.125", "42.000"), [15_125, 42_000]),
        ("Pay;Pay Period;Currency", ("15.125;Hour;COP", "9.250;Hour;COP"), [15_125, 9_250]),
    ],
)
def test_three_digits_after_a_point(warehouse, header, cells, expected):
    content = f"Role;{header}\n" + "".join(f"Baker {n};{cell}\n" for n, cell in enumerate(cells))
    assert [pay for (pay,) in column(warehouse, content, "salary::double")] == pytest.approx(expected, abs=0.006)


BAKER, COOK, WELDER = ({"role": role, "town": "Leeds"} for role in ("Baker", "Cook", "Welder"))


@pytest.mark.parametrize(
    "document",
    [
        [{"company": "Pot Ltd", "id": 1, "jobs": [BAKER, COOK]}, {"company": "Urn Inc", "id": 2, "jobs": [WELDER]}],
        {"companies": [{"name": "Pot Ltd", "jobs": [BAKER, COOK]}, {"name": "Urn Inc", "jobs": [WELDER]}]},
        {"Pot Ltd": [BAKER, COOK], "Urn Inc": [WELDER]},
        [[BAKER | {"firm": "Pot Ltd"}, COOK | {"firm": "Pot Ltd"}], [WELDER | {"firm": "Urn Inc"}]],
    ],
)
def test_jobs_in_groups_all_load_with_their_employer(warehouse, document):
    rows = column(warehouse, json.dumps(document), "title, company_name")
    assert rows == [("Baker", "Pot Ltd"), ("Cook", "Pot Ltd"), ("Welder", "Urn Inc")]


def test_json_lines_may_hold_a_page_each(warehouse):
    pages = [{"company": "Pot Ltd", "jobs": [BAKER, COOK]}, {"company": "Urn Inc", "jobs": [WELDER]}]
    content = "".join(f"{json.dumps(page)}\n" for page in pages) + '{"company": "Cut'
    rows = column(warehouse, content, "title, company_name")
    assert rows == [("Baker", "Pot Ltd"), ("Cook", "Pot Ltd"), ("Welder", "Urn Inc")]
    assert warehouse.rows("SELECT reason FROM rejects") == [("is not whole JSON",)]


def test_pay_that_nothing_settles_is_called_ambiguous(warehouse):
    result = warehouse.run("load", warehouse.file("jobs.csv", "Role,Pay\nBaker,15.125\nCook,17.375\n"))
    assert "15.125 (decimals or thousands?)" in result.stderr
    assert warehouse.rows("SELECT salary FROM job_vacancies") == [(None,), (None,)]
