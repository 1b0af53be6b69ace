import json
from importlib import import_module

import pytest

from benchmarks.derived_postings import derived_from_table
from job_assets.cli.answers import _EXPLAINERS
from job_assets.parsers.vocabulary import BUILT_IN
from job_assets_tests.conftest import SHARED

CASES = {
    f"{path.stem}-{number}": json.loads(line)
    for path in sorted((SHARED / "cases" / "harder").glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
}


def cases(*kinds):
    """Without the shared files there are none, and pytest skips the test."""
    return [name for name in CASES if name.split("-")[0] in kinds]


def explained(kind, line):
    answer = import_module(f"job_assets.parsers.{_EXPLAINERS[kind]}").explain(line, BUILT_IN)
    return json.loads(json.dumps(answer))


def shaped_like(expected, answer):
    """The answer without the keys that the case leaves open."""
    if isinstance(expected, dict):
        return {key: shaped_like(value, answer[key]) for key, value in expected.items()}
    if isinstance(expected, list) and len(expected) == len(answer):
        return list(map(shaped_like, expected, answer))
    return answer


@pytest.mark.parametrize("name", cases("location", "role", "salary", "skills", "sponsorship"))
def test_a_line_is_explained(name):
    expected = CASES[name]["expect"]
    assert shaped_like(expected, explained(name.split("-")[0], CASES[name]["input"])) == expected


@pytest.mark.parametrize("name", cases("company"))
def test_two_names_are_one_employer_or_two(name):
    first, second = (explained("company", line)["id"] for line in CASES[name]["input"])
    assert (first == second) == CASES[name]["same_id"]


@pytest.fixture(scope="module")
def postings():
    names = [name for name in CASES if name.startswith("postings-")]
    return dict(zip(names, derived_from_table(CASES[name]["input"] for name in names), strict=True))


@pytest.mark.parametrize("name", cases("postings"))
def test_a_whole_posting_is_read(name, postings):
    expected = CASES[name]["expect"]
    assert shaped_like(expected, postings[name]) == expected
