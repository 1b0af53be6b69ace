import json

import polars as pl
import pytest

from job_assets.parsers.parts.statements import statements_of
from job_assets.parsers.sponsorship.sponsorship import explain, sponsorship_columns
from job_assets.parsers.vocabulary import Vocabularies
from job_assets_tests.parsers.cases import read_cases


def columns(texts):
    return sponsorship_columns(statements_of(pl.Series(texts)))


def test_reads_offers_refusals_and_other_senses():
    expected = {text: verdict for text, (verdict,) in read_cases("sponsorship")}
    answers = columns(list(expected))["visa_sponsorship"]
    assert dict(zip(expected, answers, strict=True)) == expected


def test_a_right_to_work_is_no_refusal():
    expected = dict(read_cases("right_to_work"))
    answers = columns(list(expected)).select("visa_sponsorship", pl.col("requires_right_to_work").cast(pl.String))
    assert dict(zip(expected, map(list, answers.rows()), strict=True)) == expected


def test_explains_the_shared_cases(shared):
    for case in map(json.loads, (shared / "cases/sponsorship.jsonl").read_text(encoding="utf-8").splitlines()):
        assert explain(case["input"]).items() >= case["expect"].items()


@pytest.mark.parametrize(
    ("text", "verdict", "evidence"),
    [
        ("Join us. We do not offer U.S. Visa sponsorship. Apply now.", "no", "We do not offer U.S. Visa sponsorship."),
        ("We sponsor visas.\n- No sponsorship for this role", "no", "No sponsorship for this role"),
        ("You must be authorized to work in the US. We sponsor H-1B visas.", "yes", "We sponsor H-1B visas."),
        ("We sponsor visas. This role is not eligible.", "no", "We sponsor visas. This role is not eligible."),
        ("We sponsor visas. This role is not remote.", "yes", "We sponsor visas."),
        ("We sponsor a podcast. We offer relocation support.", None, None),
    ],
)
def test_the_strongest_sentence_decides_and_is_the_evidence(text, verdict, evidence):
    answer = explain(text)
    assert (answer["visa_sponsorship"], answer["visa_evidence"]) == (verdict, evidence)


@pytest.mark.parametrize(
    ("text", "has_package"),
    [
        ("We offer a relocation allowance.", True),
        ("We can help you relocate.", True),
        ("No visa sponsorship, but relocation is paid.", True),
        ("Wir übernehmen deine Umzugskosten.", True),
        ("Relocation assistance is not available.", False),
        ("No relocation.", False),
        ("Relocation package: No", False),
        ("This role is not eligible for relocation benefits.", False),
        ("You must be willing to relocate.", None),
        ("No relocation required.", None),
        ("Candidates open to relocation are encouraged to apply.", None),
        ("We sponsor visas.", None),
        ("We will relocate you if necessary.", True),
        ("Ask about our relocation package.", True),
        ("We have relocation support and a company car.", True),
        ("We pay your moving expenses.", True),
        ("Wij betalen een verhuisvergoeding.", True),
        ("Aide au déménagement.", True),
        ("We support leaders who are open to relocating.", None),
        ("You will coordinate relocation assistance for new hires.", None),
        ("Experience with relocation benefits.", None),
        ("Will you need relocation support?", None),
    ],
)
def test_relocation_is_a_fact_of_its_own(text, has_package):
    assert explain(text)["has_relocation_package"] is has_package


def test_one_posting_never_borrows_from_the_next():
    texts = pl.Series(["What we do not offer:", "Visa sponsorship", "No", None, "", "Visa sponsorship"])
    assert columns(texts)["visa_sponsorship"].to_list() == [None, "yes", None, None, None, "yes"]


@pytest.mark.parametrize("rows", [0, 3])
def test_no_text_gives_the_same_columns_all_null(rows):
    expected = columns(["We sponsor visas."]).clear(rows)
    answers = columns([None] * rows)
    assert (answers.schema, answers.rows()) == (expected.schema, expected.rows())


def test_a_users_phrase_wins_over_the_rules():
    phrases = {"phrase": ["Papers (all) sorted", "visa support desk"], "visa_sponsorship": ["yes", "unknown"]}
    own = Vocabularies({"sponsorship_phrases": pl.DataFrame(phrases)})
    assert explain("PAPERS (ALL) SORTED for you", own)["visa_sponsorship"] == "yes"
    assert explain("Join our visa support desk", own)["visa_sponsorship"] is None
