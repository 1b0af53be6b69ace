"""Saved replies of the hiring systems and of Hacker News."""

import json
from datetime import date
from unittest.mock import ANY

import pytest

from job_assets_tests.warehouses import FIXTURES, Warehouse

SAID = "company_name, country_code, workplace, published_on::TEXT, salary::INT, salary_max::INT, salary_frequency"
NO_PAY, YEARLY = (None, None, None), (90_000, 120_000, "yearly")
# The postings of each system, the start of one's title, words of its text, and what it says.
RECORDED = {
    "workday": (20, "Senior Software Golang", "NVIDIA Networking", ("Nvidia", "IL", None, "2026-04-24", *NO_PAY)),
    "smartrecruiters": (5, "Female Locker", "OUR STORY", ("Equinox", "US", "onsite", "2026-07-10", *NO_PAY)),
    "workable": (14, "Customer Success", "About the Role", ("CrewAI", "BR", "remote", "2026-06-30", *NO_PAY)),
    "recruitee": (17, "Team-Assistenz", "", ("GermanZero e.V.", "DE", "hybrid", "2026-07-27", 3500, 3800, "monthly")),
    "personio": (11, "Copy of Junior", "visa", ("Parent Ltd.", "GB", None, "2024-09-24", 100_000, None, "yearly")),
    "teamtailor": (5, "Full Stack", "building the cloud", ("UpCloud", "FI", "remote", "2026-06-23", *NO_PAY)),
    "bamboohr": (21, "Vessel Chef", "Location:", ("Curtinmaritime", "US", "onsite", "2025-04-22", 300, 425, "daily")),
    "breezy": (10, "Deep Learning Engineer", "", ("Matroid", "US", None, "2026-07-10", 170_000, 300_000, "yearly")),
    # Only its text speaks of the workplace.
    "rippling": (12, "DevOps Engineer", "Pythian", ("Pythian", "IN", ANY, "2026-06-25", *NO_PAY)),
    "oracle": (4, "Senior Analyst", "Bachelor's degree", (None, "US", None, "2026-07-14", *NO_PAY)),
    "successfactors": (25, "Developer Associate", "Job Profile T1", ("SAP", "IN", None, "2026-07-13", *NO_PAY)),
    "icims": (3, "Senior Product", "Overview", ("BusPatrol", "US", None, "2025-12-05", 190_000, 200_000, "yearly")),
    "hackernews": (4, "Full-Stack", "open-source", ("PrairieLearn", "US", "remote", "2026-07-01", *NO_PAY)),
}
FICTIONAL = {
    "workday": ("hybrid", NO_PAY, "CA,US"),
    "smartrecruiters": ("hybrid", YEARLY, "US"),
    "workable": ("remote", NO_PAY, "CA,US"),
    "recruitee": ("hybrid", YEARLY, "US"),
    "personio": ("remote", YEARLY, "US"),
    "teamtailor": ("onsite", NO_PAY, "US"),
    "bamboohr": ("remote", YEARLY, "US"),
    "breezy": ("hybrid", YEARLY, "US"),
    "rippling": (None, YEARLY, "CA,US"),
    "oracle": ("onsite", NO_PAY, "CA,US"),
    "successfactors": (None, NO_PAY, "US"),
    "icims": ("remote", YEARLY, "US"),
    "hackernews": ("hybrid", YEARLY, "US"),
}


def loaded(tmp_path_factory, folder):
    warehouse = Warehouse(tmp_path_factory.mktemp("systems"))
    assert warehouse.load(*(folder / source for source in RECORDED)) == []
    assert warehouse.value("SELECT count(*) FROM rejects") == 0
    return warehouse


@pytest.fixture(scope="module")
def recorded(shared, tmp_path_factory):
    return loaded(tmp_path_factory, shared / "data/employer-systems")


@pytest.fixture(scope="module")
def fictional(tmp_path_factory):
    return loaded(tmp_path_factory, FIXTURES)


@pytest.mark.parametrize("source", RECORDED)
def test_recordings(recorded, source):
    count, title, words, said = RECORDED[source]
    assert recorded.value(f"SELECT count(*) FROM job_vacancies WHERE source = '{source}'") == count
    (text, *found), *_ = recorded.rows(
        f"SELECT coalesce(description, ''), {SAID} FROM job_vacancies "
        f"WHERE source = '{source}' AND starts_with(title, '{title}') ORDER BY description"
    )
    assert (words in text, tuple(found)) == (True, said)


@pytest.mark.parametrize("source", FICTIONAL)
def test_a_list_and_its_detail_are_one_posting(fictional, source):
    workplace, pay, countries = FICTIONAL[source]
    own = f"FROM job_vacancies WHERE source = '{source}'"
    assert fictional.rows(f"SELECT title, {SAID} {own}") == [
        ("Kettle Engineer", "Teapot", "US", workplace, "2025-02-03", *pay)
    ]
    assert fictional.value(f"SELECT coalesce(description LIKE '%Build kettles in Python.', source = 'breezy') {own}")
    places = f"SELECT location_id FROM vacancy_locations WHERE vacancy_id IN (SELECT id {own})"
    found = fictional.rows(f"SELECT DISTINCT country_code FROM locations WHERE id IN ({places}) ORDER BY 1")
    assert ",".join(code for (code,) in found) == countries


def test_a_list_that_is_saved_later_does_not_take_the_details_text(warehouse):
    warehouse.load(FIXTURES / "icims/detail.html")
    warehouse.load(warehouse.file("2025-03-01.html", (FIXTURES / "icims/list.html").read_bytes()))
    assert warehouse.rows("SELECT description, last_seen_on FROM job_vacancies") == [
        ("Build kettles in Python.", date(2025, 3, 1))
    ]


def test_cut_xml_is_refused(warehouse):
    (reason,) = warehouse.load(warehouse.file("cut.xml", (FIXTURES / "personio/list.xml").read_bytes()[:-20]))
    assert "cut short" in reason


def test_the_first_line_of_a_comment_is_read_in_any_order(warehouse):
    lines = {
        "Pots GmbH | Senior Backend Engineer | Berlin, Germany | ONSITE | €70-90k": (
            ("Pots GmbH", "Senior Backend Engineer", "DE", "onsite", 70_000)
        ),
        'Kiln (<a href="x">https:&#x2F;&#x2F;kiln.example</a>) | REMOTE (Canada) | AI&#x2F;ML | SRE': (
            ("Kiln", "SRE", "CA", "remote", None)
        ),
        "Data Scientist | Urn Labs | London, UK": ("Urn Labs", "Data Scientist", "GB", None, None),
        "Glaze is hiring in our lab.": ("Glaze", "Glaze is hiring in our lab.", None, None, None),
        "We are hiring.": (None, "We are hiring.", None, None, None),
    }
    hits = [
        {"objectID": str(number), "comment_text": f"{line}<p>More.", "parent_id": 1, "story_id": 1}
        for number, line in enumerate(lines, 2)
    ]
    reply = {"objectID": "9", "comment_text": "Still open?", "parent_id": 2, "story_id": 1}
    assert warehouse.load(warehouse.file("hits.json", json.dumps({"hits": [*hits, reply]}))) == []
    found = warehouse.rows("SELECT company_name, title, country_code, workplace, salary FROM job_vacancies ORDER BY id")
    assert found == list(lines.values())


def test_saved_lists_of_two_employers_keep_jobs_with_one_id_and_title(warehouse):
    own = [{"departmentId": "18418"}, {"departmentId": "18533"}, {"location": {"city": "Reno"}}, {}]
    for number, fields in enumerate(own):
        reply = {"result": [{"id": "1", "jobOpeningName": "Accountant", **fields}]}
        assert warehouse.load(warehouse.file(f"{number}.json", json.dumps(reply))) == []
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == len(own)
