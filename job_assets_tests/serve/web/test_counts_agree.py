"""Search, report, dashboard, CSV and API count the same openings for the same filters."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from job_assets_tests import markets
from job_assets_tests.serve.web.serving import postings_file, serving, until, until_current
from job_assets_tests.warehouses import FIXTURES, Warehouse

DRAWN = markets.market(6, per_day=1, employers=5)
VALUES = {
    "since": ["2024-03-01", "2024-07-15"],
    "until": ["2024-07-15", "2024-11-30"],
    "country": ["US", "de", "Sweden", "FR"],
    "region": ["Oregon", "TX", "maine"],
    "city": ["Portland, ME", "Portland, OR", "Portland", "Berlin", "Austin"],
    "occupation": ["15", "15-1252", "nurse", "13-0000"],
    "skill": ["python", "SQL", "k8s"],
    "seniority": ["senior", "junior"],
    "workplace": ["remote", "onsite"],
    "employer": sorted(set(DRAWN.company)),
    "source": ["custom", "indeed"],
}


def values_of(name):
    most = 1 if name in ("since", "until") else 2
    return st.lists(st.sampled_from(VALUES[name]), min_size=1, max_size=most, unique=True)


FILTERS = st.sets(st.sampled_from(sorted(VALUES)), min_size=1, max_size=3).flatmap(
    lambda names: st.fixed_dictionaries({name: values_of(name) for name in sorted(names)})
)


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("counts"))
    places = ("Remote - Worldwide", "Remote - Europe", "Berlin, Germany; Austin, TX")
    undated = [{"title": f"Baker {n}", "company": "Foghorn Works", "location": place} for n, place in enumerate(places)]
    files = markets.postings_file(warehouse.folder / "a.csv", DRAWN), postings_file(warehouse, "b.json", undated)
    assert warehouse.load(*files, FIXTURES / "indeed") == []
    with serving(warehouse) as client:
        until_current(client)
        yield warehouse, client


@given(FILTERS)
@settings(max_examples=15)
def test_every_way_in_gives_one_count(market, filters):
    warehouse, client = market

    def get(address, **more):
        return client.get(address, params=filters | more).raise_for_status()

    def on_the_page():
        page = LexborHTMLParser(get("/dashboards/pay").text)
        total = page.css_first(".totals dd")
        return not page.css_first("[data-pending]") and (total.text() if total else "0")

    download = get("/dashboards/pay/market-summary.csv").content.decode("utf-8-sig")
    counts = {
        "search": get("/api/search", status="all").json()["total"],
        "api": get("/api/dashboards/pay/market-summary").json()[0]["openings"],
        "csv": int(next(csv.DictReader(io.StringIO(download)))["openings"]),
        "dashboard": int(until(on_the_page)),
    }
    assert counts == dict.fromkeys(counts, warehouse.report("market-summary", **filters)[0]["openings"])


def test_filters_count_what_was_drawn(market):
    def summary(query):
        return market[1].get(f"/api/dashboards/market/market-summary?source=custom&{query}").json()[0]

    both = DRAWN.skills.map({"Python", "SQL"}.issubset) & DRAWN.location.str.contains("Germany|Sweden")
    assert summary("country=DE,SE&skill=python,sql")["openings"] == both.sum() > 0
    assert summary("title=NURSE,accountant")["openings"] == DRAWN.title.str.contains("Nurse|Accountant").sum()
    assert summary("country=JP&workplace=remote")["openings"] == 1
    assert [summary("year=2024")[name] for name in ("openings", "undated_openings")] == [len(DRAWN), 3]
    assert summary("year=2023")["openings"] == 0


def test_a_chart_has_the_rows_of_its_csv_and_tells_namesakes_apart(market):
    def table(report):
        page = LexborHTMLParser(market[1].get("/dashboards/market?source=custom").text)
        return [row.css_first("td").text() for row in page.css(f"#{report} tbody tr")]

    months = market[1].get("/api/dashboards/market/jobs-by-month?source=custom").json()
    assert until(lambda: table("jobs-by-month")) == [row["month"] for row in months]
    assert {"Portland, Oregon, US", "Portland, Maine, US"} <= set(until(lambda: table("pay-by-place")))
