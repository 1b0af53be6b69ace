import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.parsers.parts.parts import parts_of

POSTING = """Teapot Dynamo is a leading maker of kettles, founded in 1990 and headquartered in Tulsa.

What you'll do
- Design heating elements
- Review drawings

Requirements:
- Five years of experience with CAD
- Welding is a plus

Nice to have
- Spanish

Perks
- Home care for your parents

All qualified applicants are considered without regard to race, religion or national origin.
"""


def read(text):
    return {passage.strip(" \n-"): part for passage, part in parts_of(pl.Series([text]))["passage", "part"].rows()}


def test_headings_and_wording_tell_the_parts():
    assert list(read(POSTING).values()) == [
        "company",
        *["role"] * 3,
        *["required"] * 2,
        *["preferred"] * 3,
        *["benefits"] * 2,
        "legal",
    ]


@pytest.mark.parametrize(
    ("heading", "part"),
    [
        ("Deine Aufgaben", "role"),
        ("Das bringst du mit:", "required"),
        ("VI ERBJUDER", "benefits"),
        ("Meriterande", "preferred"),
        ("Profil recherché", "required"),
        ("¿Qué ofrecemos?", "benefits"),
        ("Wat ga je doen?", "role"),
        ("Über uns", "company"),
        ("How to apply", "application"),
    ],
)
def test_a_heading_covers_its_list(heading, part):
    assert read(f"{heading}\n- Zork\n- Frob")["Frob"] == part


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Wir freuen uns auf Ihre Bewerbung per E-Mail.", "application"),
        ("Nous offrons une mutuelle et des tickets restaurant.", "benefits"),
        ("Somos una empresa líder con presencia en veinte países.", "company"),
        ("Je hebt drie jaar ervaring met Java.", "required"),
        ("Experience with a database, preferably Oracle.", "required"),
        ("Experience with Oracle is preferred.", "preferred"),
    ],
)
def test_wording_alone_tells_a_part(text, part):
    assert read(text) == {text: part}


def test_an_item_is_no_heading():
    assert read("Requirements\nStrong SQL skills\nKnowledge of employee benefits\nJava")["Java"] == "required"


def test_lost_line_breaks_are_found_again():
    text = "Qualifications:Strong JavaScript and SQLExperience with U.S. tax lawBenefits:Dental insurance"
    parts = read(text)
    assert parts["Strong JavaScript and SQL"] == parts["Experience with U.S. tax law"] == "required"
    assert parts["Dental insurance"] == "benefits"


def test_a_perk_does_not_take_its_neighbours_along():
    parts = read("You will build apps in Java. We offer dental insurance and paid time off. You know SQL.")
    assert list(parts.values()) == ["role", "benefits", "required"]


PIECES = st.sampled_from(["Benefits", "Requirements", ":", "\n", "\n\n", "- ", ". ", "We offer pay", "Java", "。", "é"])


@given(st.lists(st.lists(PIECES, max_size=12).map("".join), max_size=4))
def test_passages_add_up_and_no_posting_bears_on_another(texts):
    together = parts_of(pl.Series(texts, dtype=pl.String))
    for row, text in enumerate(texts):
        own = together.filter(row=row).drop("row", "number")
        assert "".join(own["passage"]) == text
        assert own.equals(parts_of(pl.Series([text])).drop("row", "number"))


def test_an_endless_passage_is_scored_like_its_wording():
    perks = parts_of(pl.Series(["dental insurance and paid vacation " * 20_000]))
    assert perks["part"].to_list() == ["benefits"]
