"""The traps in each feed's replies. All fixtures are loaded once, into one warehouse."""

import json
from datetime import date, datetime
from decimal import Decimal

import pytest

from job_assets.ingest.registry import sources
from job_assets_tests.warehouses import FIXTURES, Warehouse

FEEDS = [name for name, source in sources().items() if source.feed]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("replies"))
    assert warehouse.load(*(FIXTURES / name for name in FEEDS), as_of=datetime.fromisoformat("2026-07-30")) == []
    return warehouse


@pytest.fixture
def check(loaded):
    def has(posting, **expected):
        (record,) = loaded.records("SELECT * FROM job_vacancies WHERE id = $id", {"id": posting})
        assert {name: record[name] for name in expected} == expected

    return has


def at(text):
    return datetime.fromisoformat(text)


def cities(warehouse, posting):
    query = "SELECT city FROM vacancy_locations JOIN locations ON id = location_id WHERE vacancy_id = $id ORDER BY 1"
    return [record["city"] for record in warehouse.records(query, {"id": posting})]


def test_greenhouse_has_long_ids_escaped_text_cents_and_local_times(check, loaded):
    first = "greenhouse:5101832008"
    check(first, description="Brew tea & data.\n\n- Python", published_at=at("2026-01-30 13:57:16"))
    check(first, salary=70_000, salary_max=Decimal("90000.50"), currency_code="EUR")
    check(first, board="teapotdynamo", requisition_id="77", visa_sponsorship=None, workplace=None)
    check("greenhouse:5101832009", board=None, requisition_id=None)
    assert cities(loaded, first) == ["Berlin", "London"]


def test_lever_keeps_its_requirements_in_lists_and_names_no_company(check, loaded):
    check("lever:aaaa-1", description="Ship to the moon.\n\nYou know\n\n- Kubernetes\n\nSoup on Thursdays.")
    check("lever:aaaa-1", company_name="Moonbase Freight", workplace="onsite", published_on=date(2026, 5, 19))
    check("lever:aaaa-1", salary=150_000, salary_frequency="yearly")
    assert cities(loaded, "lever:aaaa-1") == ["Austin", "Denver"]


def test_ashby_calls_hybrid_jobs_remote_and_lists_equity_among_the_pay(check, loaded):
    check("ashby:b-1", title="Robot Tamer", workplace="hybrid", country_code="GB", employment_type="full_time")
    check("ashby:b-1", salary=4000, salary_frequency="monthly", currency_code="GBP")
    check("ashby:b-2", workplace=None, salary=None)
    assert loaded.value("SELECT count(*) FROM job_vacancies WHERE source = 'ashby'") == 2


def test_ashbys_secondary_places_keep_their_own_countries(warehouse):
    def place(name, country):
        return {"location": name, "address": {"postalAddress": {"addressCountry": country}}}

    others = [place("Vancouver", "Canada"), place("Dublin", "Ireland"), place("Denver, CO", "USA")]
    job = {"id": "1", "title": "Tamer", "jobUrl": "https://jobs.ashbyhq.com/x/1", "secondaryLocations": others}
    warehouse.load(warehouse.file("board.json", json.dumps({"jobs": [job | place("Cambridge", "United States")]})))
    found = warehouse.rows("SELECT city, country_code FROM vacancy_locations JOIN locations ON id = location_id")
    assert sorted(found) == [("Cambridge", "US"), ("Denver", "US"), ("Dublin", "IE"), ("Vancouver", "CA")]


def test_arbeitnow_marks_only_the_jobs_under_its_visa_filter(check):
    check("arbeitnow:entwickler-1", visa_sponsorship="yes", description="Tee kochen.", country_code="DE")
    check("arbeitnow:entwickler-1", seniority="junior", employment_type="full_time")
    check("arbeitnow:entwickler-2", visa_sponsorship=None, workplace=None, published_on=date(2026, 5, 17))


def test_remotive_pay_is_free_text(check):
    check("remotive:1", salary=18, salary_frequency="hourly", workplace="remote", remote_countries="US")
    check("remotive:2", salary=31_200, salary_max=52_000, employment_type="contract")
    check("remotive:3", salary=None)


def test_remote_ok_has_a_notice_zeros_misread_text_and_the_callers_address(check, loaded):
    check("remoteok:1", title="Café Designer", description="Draw cafés.", salary=None, location=None)
    check("remoteok:2", salary=114, currency_code="USD", salary_yearly_usd=None)
    check("remoteok:2", remote_url="https://remoteok.com/remote-jobs/job-2")
    assert loaded.rows("SELECT rows_read, rows_rejected FROM loads WHERE source = 'remoteok'") == [(2, 0)]


def test_we_work_remotely_has_the_company_in_the_title_and_a_state_that_is_not_the_jobs(check):
    engineer = "weworkremotely:pumpernickel-engineer"
    check(engineer, company_name="Pumpernickel Cloud", title="Engineer: Rain", description="Make it rain.")
    check(engineer, country_code=None, open_until=date(2026, 8, 9), employment_type="contract")
    check("weworkremotely:pumpernickel-writer", expires_at=None, open_until=date(2026, 8, 29))


def test_stack_overflow_has_two_kinds_of_guid_and_titles_with_several_ats(check):
    check("stackoverflow_jobs:101", title="Engineer at Night", company_name="Tea at Five", tags="python,ruby")
    check("stackoverflow_jobs:101", published_at=at("2016-02-05 19:07:58"), country_code="DE")
    check("stackoverflow_jobs:102", title="Tester", workplace="remote", remote_url="http://so.example/jobs/102/tester")


def test_a_closed_services_saved_jobs_are_not_open_today(check):
    check("github_jobs:cccc-1", title="Tiny Developer", published_on=date(2020, 12, 24), open_until=date(2021, 2, 22))


def test_landing_jobs_names_the_company_in_its_url_or_in_its_list_of_companies(check, loaded):
    check("landing_jobs:1", company_name="Atlantis Ledgerworks", has_relocation_package=True, visa_sponsorship=None)
    check("landing_jobs:1", description="Keep ledgers.\n\nRequirements\n\n- SQL", salary=50_000)
    check("landing_jobs:2", company_id="marzipan-orbital", description="Dive for ledgers.", currency_code=None)
    assert cities(loaded, "landing_jobs:1") == ["Lisbon", "Munich"]


def test_jobstream_removals_have_integer_ids_and_swedish_times_and_are_no_postings(check, loaded):
    check("jobtechdevse:1", title="Tekokare", closed_on=date(2020, 2, 28), country_code="SE")
    check("jobtechdevse:2", closed_on=None)
    assert loaded.value("SELECT count(*) FROM job_vacancies WHERE source = 'jobstream'") == 2
    assert loaded.rows("SELECT vacancy_id, reason FROM vacancy_closings") == [("jobtechdevse:1", "removed")]


def test_json_ld_as_pages_really_write_it(check, loaded):
    tuner = "career_page:https://wobblegong.example/jobs/1"
    check(tuner, description="Tune gongs ¯\\_(ツ)_/¯", salary=55_000, salary_frequency="yearly")
    check(tuner, workplace="remote", remote_countries="CA", visa_sponsorship=None, published_on=date(2020, 10, 20))
    check("career_page:Wobblegong Health/7", salary=30, salary_frequency="hourly", employment_type="full_time")
    assert cities(loaded, "career_page:Wobblegong Health/7") == ["Boston", "Denver"]


def test_wellfounds_three_layouts_and_equity_that_is_no_pay(check):
    check("angel_co:46574", salary=50_000, salary_max=70_000, location="San Francisco", workplace="remote")
    check("angel_co:46574", category="Software Engineer", tags="python", published_at=None, open_until=None)
    check("angel_co:31", company_name="Dodo Revival Labs", description="Build nests.", salary=None)
    check("angel_co:32", salary=800_000, currency_code="INR", workplace="onsite")


def test_jboard_takes_each_envelope_and_checks_addresses(check, loaded):
    check("jboard:1", salary=51_000, currency_code="USD", salary_frequency="yearly", location="Chicago, IL")
    check("jboard:1", remote_url=None, tags="sql", company_id="jabberwock-mutual")
    check("jboard:2", salary=None, currency_code=None)
    assert loaded.rows("SELECT website, logo_url, featured FROM jboard.employers ORDER BY id") == [
        ("https://jabberwock.example", "https://jabberwock.example/logo.png", True),
        (None, None, None),
    ]
    assert loaded.rows("SELECT id, parent_id FROM jboard.categories ORDER BY id") == [("1", None), ("2", "1")]
    assert loaded.rows("SELECT email, tags FROM jboard.alert_subscriptions") == [("reader@example.com", '["sql", "r"]')]
    assert loaded.rows("SELECT reason FROM rejects") == [("email is not in the expected form",)]


def test_terms_that_forbid_republishing_are_in_providers(loaded):
    barred = loaded.rows("SELECT id FROM providers WHERE NOT may_republish AND attribution IS NOT NULL ORDER BY id")
    assert barred == [("angel_co",), ("arbeitnow",), ("landing_jobs",), ("remotive",)]


RSS = (FIXTURES / "weworkremotely/remote-jobs.rss").read_text()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (RSS[: RSS.rindex("<item>")], "cut short"),
        ('<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY tea "pot">]><rss><channel/></rss>', "declares entities"),
        ("<html><body>Bad gateway</body></html>", "no records"),
        ('{"ok": false, "error": "Document not found"}', "not known"),
    ],
)
def test_a_saved_reply_that_is_no_whole_list_is_refused(warehouse, content, said):
    (reason,) = warehouse.load(warehouse.file("reply", content))
    assert said in reason


def test_a_company_name_in_the_settings_restages_its_board(warehouse):
    warehouse.load(FIXTURES / "ashby")
    warehouse.run("add", "ashby", "gingerbread", "--company", "Gingerbread Robotics")
    warehouse.catch_up()
    assert warehouse.rows("SELECT id FROM companies") == [("gingerbread-robotics",)]
