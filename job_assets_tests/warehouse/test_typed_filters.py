"""Filters as people type them mean the same in a search and in a report."""

import pytest

from job_assets.serve.search.indexing import update_index
from job_assets.serve.search.query import Query
from job_assets.serve.search.searcher import Searcher
from job_assets.warehouse.report_filters import region_names
from job_assets_tests.warehouses import Warehouse

POSTINGS = """title,company,location,date_posted
Cook,Teapot,"Munich, Germany",2024-04-03
Baker,Teapot Hotels,"Seattle, WA",2024-05-03
Head Cook,"Kettle Web Services, Inc.","Perth, Western Australia",2024-05-04
Diver,Kettle Studios LLC,"Fresno, CA",2023-05-05
"Manager, Sales",Kettlebell Gyms,"Fresno, CA",2024-05-06
Sales Clerk,Brewgroup,"Fresno, CA",2024-05-07
Pilot,Golden Samovar Airways,"Fresno, CA",2024-05-08
"""
FILERS = {
    "Tea-Pot Inc.": ("CA", "15-1252", 1),
    "Teapot Hotels LLC": ("NY", "15-1252", 2),
    "Kettle Web Services, Inc.": ("DC", "29-1141", 4),
    "Ernst & Young U.S. LLP": ("TX", "13-2011", 8),
    "Barley Partners": ("TX", "13-2011", 16),
}


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("typed"))
    rows = [
        f'I-{count}-{number},Certified,2024-05-01,"{name}",{state},{code}\n'
        for name, (state, code, count) in FILERS.items()
        for number in range(count)
    ]
    filings = "CASE_NUMBER,CASE_STATUS,DECISION_DATE,EMPLOYER_NAME,WORKSITE_STATE,SOC_CODE\n" + "".join(rows)
    warehouse.load(warehouse.file("jobs.csv", POSTINGS), warehouse.file("filings.csv", filings))
    update_index(warehouse.lake)
    return warehouse


@pytest.mark.parametrize(
    ("name", "typed", "titles"),
    [
        ("employer", "TEAPOT Ltd", {"Cook"}),
        ("employer", "kettle", {"Head Cook", "Diver"}),
        ("employer", "Kettle Web Services, Inc.", {"Head Cook"}),
        ("employer", "Brew Group", {"Sales Clerk"}),
        ("employer", "samovar", {"Pilot"}),
        ("employer", "teapot, kettlebell", {"Cook", "Manager, Sales"}),
        ("employer", "Unheard Of, Inc.", set()),
        ("employer", "pot", set()),
        ("region", "Bayern", {"Cook"}),
        ("region", "WA", {"Baker"}),
        ("until", "2023", {"Diver"}),
        ("until", "2024-04", {"Diver", "Cook"}),
    ],
)
def test_a_search_and_a_report_find_the_same(market, name, typed, titles):
    query = Query.from_parameters([("company" if name == "employer" else name, typed), ("status", "all")])
    assert {hit.posting.title for hit in Searcher(market.home).search(query).hits} == titles
    assert {row["title"] for row in market.report("newest-jobs", **{name: typed})} == titles


@pytest.mark.parametrize(
    ("typed", "titles"),
    [("baker, diver", {"Baker", "Diver"}), ('"manager, sales", pilot', {"Manager, Sales", "Pilot"})],
)
def test_commas_part_titles_unless_they_are_quoted(market, typed, titles):
    assert {row["title"] for row in market.report("newest-jobs", title=typed)} == titles


@pytest.mark.parametrize(
    ("filters", "filings"),
    [
        ({"employer": "Teapot"}, 1),
        ({"employer": "teapot; kettle"}, 5),
        ({"employer": "EY"}, 8),
        ({"employer": "ernst and young"}, 8),
        ({"employer": "arley"}, 16),
        ({"state": "California, ny"}, 3),
        ({"state": "Washington, DC"}, 4),
        ({"occupation": "software developers"}, 3),
        ({"occupation": "15-1,29"}, 7),
    ],
)
def test_filings_are_found_by_names_and_by_several_values(market, filters, filings):
    assert market.report("visa-summary", **filters)[0]["filings"] == filings


def test_a_region_is_known_by_a_code_that_is_not_among_its_aliases():
    assert region_names("vlg") == ["Flanders"]
