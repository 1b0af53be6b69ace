from datetime import timedelta

import pytest

from job_assets.core import clock
from job_assets.operations.demo.world import write_csv
from job_assets_tests.warehouses import FIXTURES, Warehouse

YES, NO = "Visa sponsorship is available.", "We cannot sponsor visas."
TEXT = "You will build pipelines in Python that count the sheep of insomniacs, and keep them running through the night."
# Moonbase Freight has certified US filings under its legal name. Teapot Dynamo has a UK licence.
JOBS = {
    "us-history": ("Software Engineer", "Moonbase Freight", "Seattle, WA", "", "$150,000 a year"),
    "us-says-no": ("Accountant", "Moonbase Freight", "Seattle, WA", NO, ""),
    "us-both": ("Sock Matcher", "Moonbase Freight", "Austin, TX", YES, ""),
    "history-elsewhere": ("Data Engineer", "Moonbase Freight", "Berlin, Germany", "", "€90,000 a year"),
    "two-countries": ("Data Architect", "Moonbase Freight", "Berlin, Germany; Denver, CO", "", ""),
    "berlin": ("Data Engineer", "Marzipan Orbital", "Berlin, Germany", YES, "€90,000 a year"),
    "berlin-repost": ("Data Engineer", "Marzipan Orbital", "Berlin, Germany", YES, ""),
    "berlin-low-pay": ("Data Engineer", "Lilliput Outfitters", "Berlin, Germany", YES, "€50,000 a year"),
    "remote-anywhere": ("Data Engineer", "Jabberwock Mutual", "Remote", YES, "$120,000 a year"),
    "remote-us": ("Senior Data Engineer", "Moonbase Freight", "Remote, United States", "", "$160,000 a year"),
    "london": ("Kettle Tester", "Teapot Dynamo", "London, UK", "", ""),
    "london-other-route": ("Game Tester", "Snorkelwood Games", "London, UK", "", ""),
    "no-repost": ("Kite Designer", "Teapot Dynamo", "London, UK", NO, ""),
    "silent-repost": ("Kite Designer", "Teapot Dynamo", "London, UK", "", ""),
    "expired": ("Cloud Herder", "Moonbase Freight", "Seattle, WA", "", ""),
}


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    warehouse, today = Warehouse(tmp_path_factory.mktemp("market")), clock.now().date()
    rows = (
        {"id": name, "title": title, "company": company, "location": place, "description": f"{TEXT} {says}"}
        | {
            "salary": pay,
            "published_at": today - timedelta(9),
            "expires_at": today + timedelta(9 - 11 * (name == "expired")),
        }
        for name, (title, company, place, says, pay) in JOBS.items()
    )
    write_csv(warehouse.folder / "jobs.csv", rows)
    assert warehouse.load(warehouse.folder / "jobs.csv", FIXTURES / "h1b/fy2019.csv", FIXTURES / "uk_sponsors") == []
    return warehouse


def found(market, **parameters):
    return sorted(row["vacancy_id"].removeprefix("custom:") for row in market.report("sponsor-jobs", **parameters))


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        (
            {"title": "data engineer", "city": "berlin", "remote": True, "min_pay": 80_000},
            ["berlin", "remote-anywhere"],
        ),
        ({"city": "Berlin"}, ["berlin", "berlin-low-pay"]),
        ({"remote": True}, ["remote-anywhere", "remote-us"]),
        ({"remote": True, "country": "de"}, ["remote-anywhere"]),
        ({"country": "US"}, ["remote-us", "two-countries", "us-both", "us-history"]),
        ({"country": "US", "history_since": 2020}, ["us-both"]),
        ({"country": "GB", "skill": "Python"}, ["london"]),
        ({"skill": "pyth"}, []),
        ({"city": "Seattle", "include_closed": True}, ["expired", "us-history"]),
    ],
)
def test_which_jobs_are_listed(market, parameters, expected):
    assert found(market, **parameters) == expected


def test_each_job_shows_its_evidence_and_no_wage_from_a_single_filing(market):
    both, *_ = market.report("sponsor-jobs")
    assert (both["vacancy_id"], both["basis"], both["posting_says"]) == ("custom:us-both", "posting and history", YES)
    (job,) = market.report("sponsor-jobs", title="software")
    assert (job["basis"], job["employer_history"]) == ("history", "1 certified LCA filing (latest 2019)")
    assert job["median_filed_wage_usd"] is None


def test_a_brand_has_the_history_of_its_legal_entity_until_the_user_says_otherwise(market):
    history = "SELECT year, certified_filings FROM sponsor_history WHERE company_id = 'moonbase-freight'"
    assert market.rows(history) == [(2019, 1)]
    override = market.home.overrides / "employer_links.csv"
    override.parent.mkdir(exist_ok=True)
    override.write_text("brand,legal_name,linked\nMoonbase Freight,Moonbase Freight Services LLC,no\n")
    try:
        assert market.rows(history) == []
    finally:
        override.unlink()


def test_every_occupation_of_a_posting_is_in_the_dimension(market):
    query = "SELECT title FROM vacancy_occupations LEFT JOIN occupations ON code = occupation_code"
    titles = [title for (title,) in market.rows(query)]
    assert "Accountants and Auditors" in titles
    assert None not in titles
