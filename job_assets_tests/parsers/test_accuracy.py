import pytest

from benchmarks.accuracy import employer, relevance
from benchmarks.accuracy.postings import scores_of

# The test part's scores, rounded down. Raise a floor when its score rises.
FLOORS = {
    "pay": 0.98,
    "pay, where stated": 0.95,
    "country": 0.99,
    "sponsorship": 0.98,
    "sponsorship, where stated": 0.85,
    "no false yes or no on sponsorship": 1.0,
    "right to work": 1.0,
    "relocation": 0.99,
    "workplace": 0.97,
    "workplace, where stated": 0.96,
    "seniority": 1.0,
    "occupation, detailed": 0.83,
    "occupation, major group": 0.92,
    "no skill labelled as not asked for": 0.83,
    "no skill beyond those labelled as asked for": 0.26,
    "named tools and certifications found": 0.89,
    "other hard skills found": 0.6,
    "years of experience": 0.97,
    "years, where stated": 0.97,
    "degree": 0.96,
    "degree, where stated": 0.92,
    "languages": 1.0,
    "languages, where stated": 1.0,
    "security clearance": 1.0,
}


@pytest.mark.parametrize("measure", FLOORS)
def test_whole_postings_are_read_no_worse_than_before(measure, shared):
    (score,) = (score for score in scores_of("test") if score.measure == measure)
    assert score.value >= FLOORS[measure]


def test_skills_in_prose_are_judged_no_worse_than_before(shared):
    scores = {score.measure: score.value for score in relevance.scores()}
    assert scores["tags that the job asks for"] >= 0.94
    assert scores["skills asked for that are kept"] >= 0.79


def test_brands_are_linked_no_worse_than_before(shared):
    scores = {score.measure: score.value for score in employer.scores()}
    assert scores["brand to entity: precision"] >= 0.99
    assert scores["brand to entity: recall"] >= 0.89
