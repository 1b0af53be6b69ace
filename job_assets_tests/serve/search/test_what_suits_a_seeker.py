import csv
import io

import pytest

from job_assets.serve.search.indexing import update_index
from job_assets.serve.search.query import Query
from job_assets.serve.search.searcher import Searcher
from job_assets_tests.warehouses import Warehouse

JOBS = {
    "Baker": ("Remote, Worldwide", "You must have 5+ years of experience."),
    "Cook": ("Remote, Europe", "A master's degree is required."),
    "Diver": ("Austin, TX; Remote - Germany", "Fluent German and English are required."),
    "Editor": ("Munich, Germany", "A bachelor's degree is required. You must have 2 years of experience."),
    "Florist": ("Remote, US", "Fluent English is required."),
    "Secretary": ("Tokyo, Japan", "Take notes."),
    "Nurse": ("Oslo, Norway", "Take pulses."),
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    warehouse, text = Warehouse(tmp_path_factory.mktemp("suits")), io.StringIO()
    rows = ((title, f"{title} Firm", *job) for title, job in JOBS.items())
    csv.writer(text).writerows([("title", "company", "location", "description"), *rows])
    assert warehouse.load(warehouse.file("jobs.csv", text.getvalue())) == []
    update_index(warehouse.lake)
    return Searcher(warehouse.home).index()


def initials(results):
    return "".join(sorted(hit.posting.title[0] for hit in results.hits))


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"max_years": "0"}, "CDFNS"),
        ({"max_years": "2"}, "CDEFNS"),
        ({"degree": "none"}, "BDFNS"),
        ({"degree": "Bachelor"}, "BDEFNS"),
        ({"language": "English"}, "BCEFNS"),
        ({"language": "en,de"}, "BCDEFNS"),
        ({"country": "DE"}, "CDE"),
        ({"country": "DE", "workplace": "remote"}, "BCD"),
        ({"country": "KE", "workplace": "remote"}, "B"),
        ({"q": "editor München"}, "E"),
        ({"q": "Muenchen"}, "E"),
        ({"q": "Norwegen"}, "N"),
        ({"q": "secretaries"}, "S"),
        ({"q": "nursing"}, "N"),
    ],
    ids=str,
)
def test_filters_and_words(index, filters, expected):
    assert initials(index.search(Query.from_parameters(filters.items()))) == expected


@pytest.mark.parametrize(
    "filters", [{"country": "DE"}, {"workplace": "remote"}, {"country": "KE", "workplace": "remote"}]
)
def test_counts_include_the_jobs_that_are_open_worldwide(index, filters):
    facets = index.search(Query.from_parameters(filters.items())).facets
    for name in ("country", "workplace"):
        assert facets[name]
        for value in facets[name]:
            assert index.search(Query.from_parameters((filters | {name: value.value}).items())).total == value.count


def test_nothing_is_said_of_an_employer_without_a_record(index):
    assert {hit.posting.has_sponsored for hit in index.every(Query())} == {None}
