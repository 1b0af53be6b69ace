from datetime import timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.core import clock
from job_assets.parsers.company.company import company_columns
from job_assets.serve.employers.directory import Directory, EmployerQuery

FILINGS = {
    "Tata Kettle Ltd": 1,
    "Big Data Teapots Inc": 900,
    "Moonbase Freight Limited": 500,
    "Moonbse Freight": 1,
    "Moon Inc": 2,
    "Old Moonbase Freightliners Ltd": 600,
    "Wal-Rus Stores, Inc.": 5,
    "Crème & Brûlée B.V.": 5,
    "O'Quill Analytics": 5,
}


@pytest.fixture(scope="module")
def directory():
    today, names = clock.now().date(), pl.Series(list(FILINGS))
    open_until = {"Moon Inc": [today, today - timedelta(1)], "Tata Kettle Ltd": [today - timedelta(1)]}
    companies = pl.DataFrame({"id": company_columns(names)["company_id"], "name": names}).with_columns(
        open_until=pl.Series([open_until.get(name, []) for name in names]),
        sponsored_in=pl.Series([["NL"] if name.endswith("B.V.") else ["US"] for name in names]),
        certified_filings=pl.Series(list(FILINGS.values())),
        **dict.fromkeys(["openings", "certified_green_card_filings", "approvals", "last_year"], pl.lit(0)),
    )
    return Directory(companies, [pl.DataFrame({"id": ["moonbase-freight"], "name": ["Lunar Parcel"]})])


def names(directory, q="", **filters):
    return [each.name for each in directory.find(EmployerQuery(q=q, **filters)).employers]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("moon", "Moon Inc"),
        ("moonb", "Moonbase Freight Limited"),
        ("freight MOONBASE", "Old Moonbase Freightliners Ltd"),
        ("Moonbase Freight Ltd", "Moonbase Freight Limited"),
        ("monobase", "Old Moonbase Freightliners Ltd"),
        ("frieghtli", "Old Moonbase Freightliners Ltd"),
        ("analitycs", "O'Quill Analytics"),
        ("oquill", "O'Quill Analytics"),
        ("walrus", "Wal-Rus Stores, Inc."),
        ("wal rus stores llc", "Wal-Rus Stores, Inc."),
        ("creme and brulee", "Crème & Brûlée B.V."),
        ("lunar", "Moonbase Freight Limited"),
    ],
)
def test_what_is_typed_finds_its_employer_first(directory, typed, first):
    assert names(directory, typed)[0] == first


def test_a_short_name_that_exists_is_no_slip_however_small_its_employer(directory):
    assert names(directory, "Tata") == ["Tata Kettle Ltd"]


def test_a_slip_that_someone_filed_does_not_hide_the_employer(directory):
    found = directory.find(EmployerQuery(q="moonbse freight")).employers
    assert [(each.name, each.is_corrected) for each in found if "Old" not in each.name] == [
        ("Moonbse Freight", False),
        ("Moonbase Freight Limited", True),
    ]


def test_another_name_is_given_only_if_it_found_the_employer(directory):
    for typed, other in {"lunar": "Lunar Parcel", "moonbase freight": None}.items():
        assert directory.find(EmployerQuery(q=typed)).employers[0].other_name == other


def test_names_of_one_record_are_listed_once_unless_they_have_open_jobs():
    listed = {"Zorb Bank": 9, "Zorb": 1, "Zorb Cards": 2, "Zorb Labs": 3, "Zorb Tea": 4}
    companies = pl.DataFrame({"name": list(listed), "openings": list(listed.values())}).with_columns(
        id=pl.col("name").str.to_lowercase().str.replace(" ", "-"),
        open_until=pl.Series([[clock.now().date()] if name == "Zorb Cards" else [] for name in listed]),
        sponsored_in=pl.lit(["US"]),
        **dict.fromkeys(["certified_filings", "certified_green_card_filings", "approvals", "last_year"], pl.lit(0)),
    )
    links = companies.select("id", legal_company_id=pl.Series(["zorb-bank"] * 4 + ["zorb-tea"]))
    directory = Directory(companies, links=links)
    assert names(directory) == ["Zorb Bank", "Zorb Tea", "Zorb Cards"]
    assert names(directory, "zorb") == ["Zorb", "Zorb Tea", "Zorb Cards"]
    assert names(directory, "zorb labs") == ["Zorb Labs"]


def test_filters_orders_and_pages(directory):
    assert names(directory, hiring=True) == ["Moon Inc"]
    assert names(directory, sponsors_in="nl") == ["Crème & Brûlée B.V."]
    assert names(directory, "moon", sponsors_in="NL") == []
    assert directory.find(EmployerQuery(sort="open_jobs")).employers[0].open_jobs == 1
    paged = [name for page in (1, 2, 3, 4) for name in names(directory, sort="name", page=page, page_size=4)]
    assert paged == sorted(FILINGS, key=str.lower)


@given(st.text(max_size=40))
def test_any_text_is_answered(directory, typed):
    assert set(names(directory, typed)) <= set(FILINGS)
    assert names(Directory(), typed) == []


def test_a_short_word_is_not_both_unfinished_and_mistyped(directory):
    assert names(directory, "anaxyt") == []


def test_of_the_spellings_that_share_a_record_the_one_with_most_jobs_is_shown():
    companies = pl.DataFrame(
        {"id": ["moon-base", "moonbase"], "name": ["Moon Base & Co.", "Moonbase"], "openings": [22, 1]}
    ).with_columns(
        open_until=pl.lit([], pl.List(pl.Date)),
        sponsored_in=pl.lit(["US"]),
        **dict.fromkeys(["certified_filings", "certified_green_card_filings", "approvals", "last_year"], pl.lit(0)),
    )
    directory = Directory(companies, links=companies.select("id", legal_company_id=pl.lit("moon-base")))
    assert names(directory, "Moon Base") == ["Moon Base & Co."]
