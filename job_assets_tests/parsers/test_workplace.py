import polars as pl
import pytest

from job_assets.parsers.parts.statements import statements_of
from job_assets.parsers.workplace.workplace import workplace_column
from job_assets_tests.parsers.cases import read_cases

COLUMNS = ["workplace", "location_workplace", "title", "description"]


def workplaces(*rows):
    frame = pl.DataFrame(list(rows), schema=COLUMNS, orient="row")
    return workplace_column(frame, statements_of(frame["description"])).to_list()


@pytest.mark.parametrize(
    ("column", "text", "expected"),
    [
        ("workplace", "OnSite", "onsite"),
        ("workplace", "TELECOMMUTE", "remote"),
        ("workplace", "Telecommuting not available|Travel not required", "onsite"),
        ("workplace", "Telecommuting available|Travel not required", "remote"),
        ("workplace", True, "remote"),
        ("workplace", False, None),
        ("workplace", "unspecified", None),
        ("title", "Data Engineer (Remote)", "remote"),
        ("title", "Analyst - Hybrid", "hybrid"),
        ("title", "Nurse (On-site)", "onsite"),
        ("title", "Developer, not remote", "onsite"),
        ("title", "Remote Sensing Scientist", None),
        ("title", "Hybrid Cloud Architect", None),
        ("title", "Cook, Remote Mining Camp", None),
        ("title", "Remote Site Reliability Engineer", "remote"),
        ("title", "Underwriter - Hybrid Remote", "hybrid"),
    ],
)
def test_one_clue(column, text, expected):
    assert workplaces(dict.fromkeys(COLUMNS) | {column: text}) == [expected]


def test_reads_descriptions():
    expected = {text: workplace for text, (workplace,) in read_cases("workplace")}
    answers = workplaces(*([None, None, None, text] for text in expected))
    assert dict(zip(expected, answers, strict=True)) == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (["remote", None, "Cook", "This is a hybrid role."], "hybrid"),
        ([None, "remote", "Cook", "This job is 100% on-site."], "onsite"),
        (["remote", None, "Cook (Hybrid)", None], "hybrid"),
        (["hybrid", None, "Cook", "This role is on-site in Leeds."], "hybrid"),
        (["remote", None, "Cook", "Staff near a hub enjoy our hybrid work model."], "remote"),
        (["onsite", None, "Cook", "We are a remote-first company."], "onsite"),
        ([None, None, "Cook (Remote)", "Work Location: In person"], "remote"),
    ],
)
def test_only_a_statement_about_this_job_corrects_the_source(row, expected):
    assert workplaces(row) == [expected]


def test_no_postings_give_no_answers():
    assert workplaces() == []
