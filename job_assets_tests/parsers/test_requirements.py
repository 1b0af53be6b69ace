import polars as pl
import pytest

from job_assets.parsers.parts.statements import LONGEST_EVIDENCE, statements_of
from job_assets.parsers.requirements.requirements import explain, requirement_columns
from job_assets_tests.parsers.cases import read_cases

VALUES = ("min_years_experience", "min_degree", "languages", "security_clearance")


def columns(texts):
    return requirement_columns(statements_of(pl.Series(texts)))


def test_reads_what_is_required_and_not_what_is_wished_for():
    expected = dict(read_cases("requirements"))
    answers = columns(list(expected)).select(pl.col(VALUES).cast(pl.String))
    assert dict(zip(expected, map(list, answers.rows()), strict=True)) == expected


def test_each_requirement_has_its_own_sentence_as_evidence():
    sentences = {
        "experience_evidence": "You have 3 years of experience.",
        "degree_evidence": "You hold a bachelor's degree.",
        "languages_evidence": "You are fluent in Dutch.",
        "clearance_evidence": "You must hold a security clearance.",
    }
    assert explain(" ".join(sentences.values())).items() >= sentences.items()


def test_the_evidence_in_a_text_without_full_stops_holds_the_requirement():
    evidence = explain("you must like tea and " * 60 + "have 3 years of experience")["experience_evidence"]
    assert "3 years" in evidence
    assert len(evidence) <= LONGEST_EVIDENCE


@pytest.mark.parametrize("texts", [[], [None, None], [""], ["Tea."]])
def test_no_requirement_gives_the_same_columns_all_null(texts):
    expected = columns(["You have 3 years of experience."]).clear(len(texts))
    assert (columns(texts).schema, columns(texts).rows()) == (expected.schema, expected.rows())
