import polars as pl
import pytest

from job_assets.parsers.workplace.workplace import workplace_column

COLUMNS = ["workplace", "location_workplace", "title", "description"]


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
        ("description", "Café perks. This is a fully remote position.", "remote"),
        ("description", "Sorry, this is not a remote role.", "onsite"),
        ("description", "This is not a hybrid role: it is fully remote.", "remote"),
        ("description", "Location: RemoteSalary: negotiable", "remote"),
        ("description", "Full time (Not remote)", "onsite"),
        ("description", "We do not offer remote work.", "onsite"),
        ("description", "You will spend 3 days a week in the office.", "hybrid"),
        ("description", "Work on remote sensing in a hybrid cloud, with an on-site gym.", None),
    ],
)
def test_one_clue(column, text, expected):
    assert workplace_column(pl.DataFrame([dict.fromkeys(COLUMNS) | {column: text}])).to_list() == [expected]


def test_earlier_columns_win():
    clues = ["onsite", "hybrid", "Cook (Remote)", "This is an on-site role."]
    rows = [[None] * blanks + clues[blanks:] for blanks in range(5)]
    frame = pl.DataFrame(rows, schema=COLUMNS, orient="row")
    assert workplace_column(frame).to_list() == ["onsite", "hybrid", "remote", "onsite", None]
    assert workplace_column(frame.clear()).to_list() == []
