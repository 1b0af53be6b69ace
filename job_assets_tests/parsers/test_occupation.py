import polars as pl
import pytest

from job_assets.parsers.occupation.codes import built_in_occupations, code_of_name, current_code
from job_assets.parsers.occupation.occupation import explain, occupation_columns
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies


def code(title, vocabularies=BUILT_IN, **fields):
    posting = pl.DataFrame([{"title": title, **fields}])
    return occupation_columns(posting, vocabularies)["occupation_code"].item()


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Sr. Back-End Engineer (m/w/d)", "15-1252"),
        ("Engineer II, Mechanical", "17-2141"),
        ("Director of Marketing", "11-2021"),
        ("Assistant Professor of Physics", "25-1054"),
        ("Nurse Practitioner - Nights", "29-1171"),
        ("Registered Nurse, Software Rollout", "29-1141"),
        ("Executive Assistant to the CFO", "43-6011"),
        ("Lead Data Scientist", "15-2051"),
        ("Security Officer", "33-9032"),
        ("Elevator Mechanic", "47-4021"),
        ("Software Engieer", "15-1252"),
        ("Budget Anlayst", "13-2031"),
        ("Vi söker en thaikock till Quillby", "35-2014"),
        ("Quillby Butik söker bagare", "51-3011"),
        ("Redovisningsekonom på heltid", "13-2011"),
        ("Fractional CFO", "11-3031"),
        ("Zahnärztin in Teilzeit", "29-1021"),
        ("Boulanger H/F", "51-3011"),
        ("Fontanero", "47-2152"),
        ("Quillfeather Xyzzy", None),
        ("General Application", None),
        ("", None),
    ],
)
def test_titles(title, expected):
    assert explain(title)["code"] == expected


def test_the_sources_own_code_decides_what_the_title_leaves_open():
    assert code("Vill du bli en av oss?") is None
    assert code("Vill du bli en av oss?", source_occupation="SSYK 5120") == "35-2014"
    assert code("Analyst", category="15-1132.00 Software Developers, Applications") == "15-1252"
    assert code("Registered Nurse", category="Engineering") == "29-1141"
    assert code("Registered Nurse", category="Requisition 99-1234") == "29-1141"


def test_an_answer_does_not_depend_on_the_other_postings():
    postings = pl.DataFrame({"title": ["Cook", None, "Manager, Sales", "Byggingenjörer", "Intern", "Cook", "Lead"]})
    alone = pl.concat(map(occupation_columns, postings.iter_slices(1)))
    assert occupation_columns(postings).equals(alone)
    assert alone["evidence"][2] == 'title read as "manager sales"'


def test_listed_titles_and_rules_beat_the_model():
    overrides = Vocabularies(
        {
            "occupation_titles": pl.DataFrame({"title": ["business analyst"], "code": ["15-1121"]}),
            "occupation_rules": pl.DataFrame(
                {"code": ["45-2093", "15-1244"], "role": "wrangler|tamer", "field": [None, "cloud|server room"]}
            ),
        }
    )
    titles = ["Sr Business Analyst", "Tamer, Server Room", "Quill Wrangler", "Accountant, Wrangler Jeans"]
    assert [code(title, overrides) for title in titles] == ["15-1211", "15-1244", "45-2093", "13-2011"]


def test_older_codes_fold_onto_2018():
    codes = pl.Series(["15-1031", "15-1132.00", "15-1199.01", "15-1199.09", "17-2141", "Nov-31", "030", None])
    assert current_code(codes).to_list() == ["15-1252", "15-1252", "15-1253", "15-1299", "17-2141", None, None, None]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("SOFTWARE DEVELOPERS, APPLICATIONS", "15-1132"),
        ("Software Developer", "15-1252"),
        ("Accountants & Auditors", "13-2011"),
        ("Market Research Analysts and Marketing Spec", "13-1161"),
        ("Business Intelligence Analysts", "15-1199.08"),
        ("First-Line Supervisors of", None),
        ("", None),
    ],
)
def test_an_official_name_gives_its_code(name, expected):
    assert code_of_name(name) == expected


@pytest.mark.parametrize("table", ["occupation_rules", "occupation_successors", "occupation_titles"])
def test_every_built_in_code_is_current_and_named(table):
    codes = BUILT_IN.rows(table)["code"]
    assert set(codes) <= set(built_in_occupations()["code"])
    assert current_code(codes).to_list() == codes.to_list()


@pytest.mark.parametrize("rows", [0, 2])
def test_empty_and_null_input(rows):
    answers = occupation_columns(pl.DataFrame({"title": [None] * rows}))
    assert answers.rows() == [(None, None, None)] * rows
    assert answers.dtypes == [pl.String, pl.Float64, pl.String]
