import csv
import io
import json

import pytest

from job_assets.serve.match import matcher
from job_assets.serve.search.searcher import Searcher
from job_assets_tests.warehouses import Warehouse

JOBS = {
    "fits": ("Data Engineer", "Berlin", "You know Python, SQL and Airflow. You must have 3+ years of experience."),
    "kafka": (
        "Data Engineer",
        "Austin, TX",
        "You know Python, Kafka, Scala and debugging. We offer visa sponsorship.",
    ),
    "kafka too": ("Big Data Engineer", "Paris", "You know SQL, Kafka and Hadoop."),
    "years": ("Data Engineer", "Oslo", "You know Python, SQL and Airflow. You must have 12+ years of experience."),
    "intern": ("Data Engineer Intern", "Rome", "You know Python, SQL and Airflow."),
    "keeper": ("Zookeeper", "Berlin", "Feed our python."),
}
CV = "Data Engineer, Zanzibar Zeppelins, 2020 - 2025\n- Built pipelines with Python, SQL and Airflow\n"
FILINGS = (
    "CASE_NUMBER,CASE_STATUS,VISA_CLASS,EMPLOYER_NAME,SOC_CODE,SOC_NAME,WORKSITE_STATE,DECISION_DATE\n"
    "I-200-17001-000001,CERTIFIED,H-1B,YETI SOFT INC,15-1132,SOFTWARE DEVELOPERS,TX,2017-03-01\n"
)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    warehouse, text = Warehouse(tmp_path_factory.mktemp("match")), io.StringIO()
    rows = ((key, "Yeti Soft" if key == "kafka" else f"Firm {n}", *job) for n, (key, job) in enumerate(JOBS.items()))
    csv.writer(text).writerows([("id", "company", "title", "location", "description"), *rows])
    assert warehouse.load(warehouse.file("jobs.csv", text.getvalue()), warehouse.file("lca.csv", FILINGS)) == []
    return warehouse


def matches(board, *options):
    result = board.run("match", "-", *options, "--format", "json", stdin=CV)
    assert "Zanzibar" not in result.output
    return {job["id"].removeprefix("custom:"): job for job in json.loads(result.stdout)}


def test_the_job_at_the_right_level_is_first_and_each_says_why(board):
    found = matches(board)
    assert (next(iter(found)), set(found)) == ("fits", JOBS.keys() - {"keeper"})
    assert found["years"]["doubts"] == ["Asks for 12+ years, and your CV shows 5"]
    assert found["intern"]["doubts"] == ["Below your level"]
    assert "python" in found["kafka"]["matched_skills"]
    assert found["kafka"]["missing_skills"] == ["kafka", "scala"]
    assert found["kafka"]["sponsor_record"] == "1 certified LCA filing (latest 2017)"


def test_the_filters_pages_and_fields_are_those_of_search(board):
    assert list(matches(board, "--says-sponsors")) == ["kafka"]
    assert list(matches(board, "hadoop")) == ["kafka too"]
    assert "years" not in matches(board, "--max-years", 5)
    assert list(matches(board, "--limit", 2, "--page", 2)) == list(matches(board))[2:4]
    searched = json.loads(board.run("search", "--format", "json").stdout)[0]
    assert list(matches(board)["fits"])[: len(searched)] == list(searched)


def test_the_skill_that_most_jobs_lack_is_named_first(board):
    result = board.run("match", "-", "--missing-skills", "--format", "csv", stdin=CV)
    best = next(csv.DictReader(io.StringIO(result.stdout)))
    assert (best["skill"], best["required_by"]) == ("kafka", "2")


def test_a_table_gives_the_reasons_and_a_text_that_is_no_cv_is_refused(board):
    assert "Lacks kafka, scala" in board.run("match", board.file("cv.txt", CV)).stdout
    refused = board.run("match", "-", stdin="Once upon a time.")
    assert (refused.exit_code, "No job title or skill" in refused.stderr) == (1, True)


@pytest.mark.parametrize(("weighed", "has_other_titles"), [(1, False), (30, True)])
def test_similar_jobs_have_other_titles_only_when_few_share_this_one(warehouse, monkeypatch, weighed, has_other_titles):
    rows = "id,company,title,description\n" + "".join(
        f"{number},Firm {number},{title},Care for patients.\n"
        for number, title in enumerate(["Oncology Nurse", "Oncology Nurse", "Registered Nurse", "Welder"])
    )
    assert warehouse.load(warehouse.file("jobs.csv", rows)) == []
    warehouse.run("search")
    monkeypatch.setattr(matcher, "_WEIGHED_FOR_SIMILAR", weighed)
    index = Searcher(warehouse.home).index()
    found = matcher.similar_jobs(index, index.posting("custom:0")[0], 5)
    assert [job.id for job in found] == ["custom:1", *["custom:2"] * has_other_titles]
