import polars as pl
import pytest

from job_assets.parsers.occupation.occupation import built_in_occupations, classify_titles, current_code, explain
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

FILED = pl.DataFrame(
    [
        ("SOFTWARE ENGINEER", "15-1132", 900),
        ("SOFTWARE ENGINEER II", "15-1133.00", 300),
        ("BUSINESS ANALYST", "15-1121", 200),
        ("BUSINESS ANALYST", "13-1111", 20),
        ("QUILLBASE CONSULTANT", "15-1141", 30),
        ("ADMINISTRATOR", "15-1142", 50),
        ("CLOUD WRANGLER", "15-1142", 5),
        ("CLOUD WRANGLER", "Nov-31", 50),
    ],
    ["job_title", "occupation_code", "filings"],
    orient="row",
)


def code(title, filed=FILED, vocabularies=BUILT_IN):
    return classify_titles(pl.Series([title]), filed, vocabularies)["occupation_code"].item()


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Sr. Back-End Engineer (m/w/d)", "15-1252"),
        ("Engineer II, Mechanical", "17-2141"),
        ("Director of Marketing", "11-2021"),
        ("Assistant Professor of Physics", "25-1054"),
        ("Nurse Practitioner - Nights", "29-1171"),
        ("Lead Data Scientist", "15-2051"),
        ("Security Officer", "33-9032"),
        ("Software Engieer", "15-1252"),
        ("Budget Anlayst", "13-2031"),
        ("Trailer", None),
        ("Medical Assistent", None),
        ("Undersköterska till hemtjänsten", None),
        ("", None),
    ],
)
def test_the_built_in_table(title, expected):
    assert explain(title)["code"] == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Senior Business Analyst", "15-1211"),
        ("Lead Quillbase Migration Consultant", "15-1242"),
        ("Cloud Wrangler III", "15-1244"),
        ("Registered Nurse, Software Rollout", "29-1141"),
        ("Civil Engineer", "17-2051"),
        ("Erfaren administratör", None),
        ("Sound Engineer", "17-2199"),
        ("Cattle Wrangler", None),
        ("Lärare i matematik", None),
    ],
)
def test_filings_teach_their_own_roles_only(title, expected):
    assert code(title) == expected


def test_words_carry_over_to_a_title_without_a_known_role():
    filed = pl.DataFrame(
        {"job_title": ["Quillbase Tuner", "Quillbase Tamer"], "occupation_code": "15-1242", "filings": 90}
    )
    assert code("Tamer, Quillbase", filed) == "15-1242"
    assert code("Circus Lion Tamer", filed) is None


def test_evidence_counts_the_filings_in_any_order():
    titles = pl.Series(["Business Analyst", "Cook", "Business Analyst", None])
    answers = classify_titles(titles, FILED)
    assert answers["evidence"].to_list() == ['200 of 220 filings for "business analyst"', 'built-in rule "cook"']
    assert answers.equals(classify_titles(titles.reverse(), FILED.reverse()))


def test_a_listed_title_beats_the_filings():
    listed = Vocabularies({"occupation_titles": pl.DataFrame({"title": ["business analyst"], "code": ["13-1111"]})})
    assert code("Sr Business Analyst", vocabularies=listed) == "13-1111"


def test_older_codes_fold_onto_2018():
    codes = pl.Series(["15-1031", "15-1132.00", "15-1199.01", "15-1199.09", "17-2141", "Nov-31", "030", None])
    assert current_code(codes).to_list() == ["15-1252", "15-1252", "15-1253", "15-1299", "17-2141", None, None, None]


@pytest.mark.parametrize("table", ["occupation_rules", "occupation_successors", "occupation_titles"])
def test_every_built_in_code_is_current_and_named(table):
    codes = BUILT_IN.rows(table)["code"]
    assert set(codes) <= set(built_in_occupations()["code"])
    assert current_code(codes).to_list() == codes.to_list()


@pytest.mark.parametrize("rows", [0, 2])
def test_empty_and_null_input(rows):
    answers = classify_titles(pl.Series([None] * rows), pl.DataFrame({name: [None] * rows for name in FILED.columns}))
    assert answers.is_empty()
    assert answers.dtypes == [pl.String, pl.String, pl.Float64, pl.String]
