import polars as pl
import pytest

from job_assets.parsers.role.role import explain, role_columns
from job_assets.parsers.vocabulary import Vocabularies


@pytest.mark.parametrize(
    ("title", "seniority", "employment_type"),
    [
        ("Sr. Data Engineer (Contract)", "senior", "contract"),
        ("Senior Engineering Manager", "manager", None),
        ("Senior Product Manager", "senior", None),
        ("Staff Software Engineer", "lead", None),
        ("Staff Accountant", None, None),
        ("Account Executive", None, None),
        ("VP, Sales", "executive", None),
        ("Analyst II", "mid", None),
        ("Product Manager Intern", "intern", "internship"),
        ("International Internal Auditor", None, None),
        ("Cook, Senior Living", None, None),
        ("Smart Contract Developer", None, None),
        ("Säljchef, vikariat", "manager", "temporary"),
        ("Werkstudent:in Vertrieb (m/w/d)", "intern", "part_time"),
        ("PA to the Managing Director", None, None),
        ("Assistenz der Geschäftsleitung", None, None),
        ("Senior Consultant - CIO Advisory", "senior", None),
        ("Junior Analyst, Manager Research", "junior", None),
        ("Graduate Admissions Counselor", None, None),
        ("Apprenticeship Coach", None, None),
        ("Engineer II - Summer Intern", "intern", "internship"),
        ("Lead Risk Assessor", None, None),
        ("Pharmacy Technician, IV Room", None, None),
        ("Teacher, Title I", None, None),
        ("Clerk 1 (Nights)", "junior", None),
        ("Contract Compliance Auditor", None, None),
        ("Staff Threat Researcher", "lead", None),
        ("Entry Level Staff Engineer", "junior", None),
        ("", None, None),
    ],
)
def test_reads_a_title(title, seniority, employment_type):
    assert explain(title) == {"seniority": seniority, "employment_type": employment_type}


def test_the_titles_level_and_the_sources_contract_come_first():
    rows = {
        ("Senior Tester (Contract)", "Entry level", "FULL_TIME"): ("senior", "full_time"),
        ("Senior Tester", "Mid-Senior level", "Full Time, C2H W2"): ("senior", "contract"),
        ("Tester", "Mid-Senior level", "Deltid"): ("mid", "part_time"),
        ("Junior Tester in Teilzeit", "Not Applicable", "Other"): ("junior", "part_time"),
        (None, "berufserfahren", "fulltime, internship"): ("mid", "internship"),
        (None, None, None): (None, None),
    }
    frame = pl.DataFrame(list(rows), schema=["title", "seniority", "employment_type"], orient="row")
    assert role_columns(frame).rows() == list(rows.values())
    assert role_columns(frame.clear()).schema == role_columns(frame).schema


def own_words(value):
    return Vocabularies({"role_words": pl.DataFrame([{"attribute": "seniority", "value": value, "phrases": "Lead"}])})


def test_a_users_word_wins():
    assert explain("Lead Tester", own_words("senior"))["seniority"] == "senior"


def test_an_unknown_value_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"'boss' is no seniority\. Use one of intern"):
        explain("Lead Tester", own_words("boss"))
