import polars as pl
import pytest

from job_assets.parsers.place.location import place_columns
from job_assets.parsers.place.posting_places import posting_place_columns

UNKNOWN = dict.fromkeys(["location", "country_hint", "title", "description"]) | {"workplace": "remote"}


def read(*postings):
    frame = pl.DataFrame([UNKNOWN | posting for posting in postings], schema=dict.fromkeys(UNKNOWN, pl.String))
    return posting_place_columns(frame.hstack(place_columns(frame).drop("workplace"))).drop("places").rows()


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("USA, Canada", ("US", "CA,US", None)),
        ("Worldwide", (None, None, "Worldwide")),
        ("Anywhere in the World", (None, None, "Worldwide")),
        ("Remote (Global)", (None, None, "Worldwide")),
        ("Anywhere", (None, None, "Worldwide")),
        ("Berlin or anywhere", ("DE", None, "Worldwide")),
        ("Anywhere in the US", ("US", "US", None)),
        ("Anywhere in London", ("GB", None, None)),
        ("Remote", (None, None, None)),
        ("Remote - DACH, Benelux", (None, "AT,BE,CH,DE,LU,NL", "Benelux,DACH")),
        ("EMEA - Germany - Remote", ("DE", "DE", None)),
        ("Remote (except California)", ("US", "US", None)),
    ],
)
def test_the_location_says_where_one_may_live(location, expected):
    assert read({"location": location}) == [expected]


def test_worldwide_with_an_exception_lists_the_other_countries():
    ((_, countries, regions),) = read({"location": "Worldwide except Canada"})
    assert {"BR", "US", "JP"} <= set(countries.split(","))
    assert "CA" not in countries.split(",")
    assert regions is None


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("This is a remote position located in the United States, and reports to Ann.", ("US", "US", None)),
        ("The work can be done remotely (within the US).", ("US", "US", None)),
        ("You must be based in Spain or Portugal.", ("ES", "ES,PT", None)),
        ("We are seeking a Qualified Assessor based in the Philippines to help.", ("PH", "PH", None)),
        ("This is a UK-based, remote role.", ("GB", "GB", None)),
        ("Location:\nRemote (Benelux)\nSalary: good", (None, "BE,LU,NL", "Benelux")),
        ("Location: Dulles, VA Reports to: Paris Smith", ("US", None, None)),
        ("Work from anywhere in the world.", (None, None, "Worldwide")),
        ("Work from anywhere in the world for a month. You must live in Canada.", ("CA", "CA", None)),
        ("You may work from anywhere in the world for up to 30 days a year.", (None, None, None)),
        ("You must be authorized to work in the U.S. without help.", ("US", "US", None)),
        ("Teapot Dynamo is based in Germany and sells in France.", (None, None, None)),
        ("We cannot hire candidates based in Brazil.", (None, None, None)),
        ("You will work remotely within US time zones.", (None, None, None)),
        ("For candidates based in Colorado the range differs.", (None, None, None)),
        ("You are able to work in Java and Go.", (None, None, None)),
        ("Work remotely in Slack and Zoom.", (None, None, None)),
    ],
)
def test_the_description_completes_a_bare_remote(description, expected):
    assert read({"location": "Remote", "description": description}) == [expected]


@pytest.mark.parametrize(
    ("title", "country"),
    [
        ("Partnerships Manager Japan", "JP"),
        ("Writer (Remote, UK)", "GB"),
        ("Analyst - IT", None),
        ("Head of HR", None),
        ("Tester Finance New Jersey", "US"),
        ("Analyst - Payroll, HR", None),
    ],
)
def test_a_title_may_name_the_country(title, country):
    assert read({"title": title}) == [(country, country, None)]


def test_the_location_wins_and_only_a_remote_job_is_open_to_countries():
    text = {"description": "You must be based in Canada."}
    assert read(
        text | {"location": "Austin, TX"},
        text | {"location": "Mexico"},
        text | {"location": "Anywhere"},
        text | {"location": "Mexico", "workplace": "onsite"},
        text | {"workplace": None},
        {"location": "Fernwald", "country_hint": "DE", "workplace": None},
    ) == [
        ("US", "CA", None),
        ("MX", "MX", None),
        ("CA", "CA", None),
        ("MX", None, None),
        ("CA", None, None),
        ("DE", None, None),
    ]
