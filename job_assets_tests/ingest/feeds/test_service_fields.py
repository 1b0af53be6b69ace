"""Fields whose meaning a service documents. All cases are loaded once, into one warehouse."""

import json

import pytest

from job_assets_tests.warehouses import Warehouse

NEW_YORK = {"name": "HQ", "location": "New York, New York, United States"}
PAY = "salary, salary_frequency, salary_yearly_usd"
PLACES = """workplace, (
    SELECT list(coalesce(city, locations.country_code) ORDER BY city) FROM vacancy_locations
    JOIN locations ON locations.id = location_id WHERE vacancy_id = job_vacancies.id)"""


def ashby(interval, amount):
    pay = {"compensationType": "Salary", "interval": interval, "currencyCode": "USD", "minValue": amount}
    return "ashby", PAY, {"compensation": {"summaryComponents": [pay]}}


def lever(interval, amount):
    return "lever", PAY, {"salaryRange": {"interval": interval, "currency": "USD", "min": amount}}


def ranges(*titled):
    listed = [{"title": t, "min_cents": 100 * n, "max_cents": 100 * n, "currency_type": "USD"} for t, n in titled]
    return "greenhouse", PAY, {"pay_input_ranges": listed}


def offices(location, *listed):
    return "greenhouse", PLACES, {"location": {"name": location}, "offices": listed}


def arbeitnow(location):
    return "arbeitnow", "country_code", {"location": location}


def jobtech(label):
    return "jobtech", "workplace", {"workplace_model": {"label": label}}


CASES = [
    (ashby("1 TIME", 400), (400, None, None)),
    (ashby("3 MONTH", 45_000), (45_000, None, None)),
    (ashby("6 MONTH", 60_000), (60_000, None, None)),
    (ashby("0.5 MONTH", 90), (90, None, None)),
    (ashby("2 WEEK", 2_000), (2_000, "biweekly", 52_000)),
    (ashby("1 HOUR", 200), (200, "hourly", 416_000)),
    (lever("one-time", 50_000), (50_000, None, None)),
    (lever("semi-month-salary", 40_000), (40_000, None, None)),
    (lever("bi-month-salary", 40_000), (40_000, None, None)),
    (lever("bi-week-salary", 2_000), (2_000, "biweekly", 52_000)),
    (ranges(("US Hourly Range", 150)), (150, "hourly", 312_000)),
    (ranges(("Zone 1 (per month):", 5_000)), (5_000, "monthly", 60_000)),
    (ranges(("Sign-on Bonus", 40_000), ("OTE", 200_000), ("Base Salary", 100_000)), (100_000, "yearly", 100_000)),
    (ranges(("Annual Equity", 40_000), ("On-Target Earnings", 200_000)), (200_000, "yearly", 200_000)),
    (ranges(("Pay range, excluding bonus", 90_000)), (90_000, "yearly", 90_000)),
    (ranges(("Hourly Rate (40 hours per week)", 150)), (150, "hourly", 312_000)),
    (ranges(("Annual Bonus", 40_000)), (None, None, None)),
    (offices("N/A", {"name": "Canada Locations", "location": None}), (None, ["CA"])),
    (offices("Multiple Locations", NEW_YORK, {"name": "Dublin, Ireland"}), (None, ["Dublin", "New York City"])),
    (offices("Hybrid", NEW_YORK), ("hybrid", ["New York City"])),
    (offices("United States", NEW_YORK), (None, ["New York City"])),
    (offices("Canada", NEW_YORK), (None, ["CA"])),
    (offices("Remote - US", NEW_YORK), ("remote", ["US"])),
    (offices("Remote - EMEA", NEW_YORK), ("remote", None)),
    (offices("Seattle", NEW_YORK), (None, ["Seattle"])),
    (offices("Little Teapotham", NEW_YORK), (None, None)),
    (arbeitnow("Baden"), ("AT",)),
    (arbeitnow("London"), ("GB",)),
    (arbeitnow("Hanover"), ("DE",)),
    (arbeitnow("Hanover, NH"), ("US",)),
    (("remoteok", PAY, {"salary_min": 90_000, "salary_max": 110_000}), (90_000, "yearly", 100_000)),
    (("remoteok", "currency_code", {"salary_min": 0, "salary_max": 0}), (None,)),
    (jobtech("Hybridarbete"), ("hybrid",)),
    (jobtech("Distansarbete"), ("remote",)),
    (jobtech("Arbete på plats"), ("onsite",)),
]
# The key of the list in each reply, that of the id, and what else a record must have.
REPLIES = {
    "ashby": ("jobs", "id", {"title": "Cook", "jobUrl": "https://jobs.ashbyhq.com/tea/1"}),
    "lever": (None, "id", {"text": "Cook", "hostedUrl": "https://jobs.lever.co/tea/1"}),
    "greenhouse": ("jobs", "id", {"title": "Cook", "absolute_url": "https://tea.example/1"}),
    "arbeitnow": ("data", "slug", {"title": "Koch", "company_name": "Teekanne"}),
    "remoteok": (None, "id", {"position": "Cook", "epoch": 1_770_000_000}),
    "jobtech": ("hits", "id", {"headline": "Kock", "employer": {"name": "Tekanna"}}),
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    warehouse, files = Warehouse(tmp_path_factory.mktemp("fields")), []
    for source, (key, id_name, common) in REPLIES.items():
        jobs = [
            common | fields | {id_name: f"case-{n}"} for n, ((of, _, fields), _) in enumerate(CASES) if of == source
        ]
        files.append(warehouse.file(f"{source}.json", json.dumps({key: jobs} if key else jobs)))
    assert warehouse.load(*files) == []
    return warehouse


@pytest.mark.parametrize("number", range(len(CASES)))
def test_a_field_means_what_its_service_says(loaded, number):
    (_, columns, fields), expected = CASES[number]
    found = loaded.rows(f"SELECT {columns} FROM job_vacancies WHERE remote_id_on_provider = 'case-{number}'")
    assert found == [expected], fields
