import json
import shutil
from datetime import timedelta

import pytest

from job_assets.cli import watches as commands
from job_assets.core import clock
from job_assets.operations.backups.restoring import restore
from job_assets.operations.backups.saving import back_up
from job_assets.operations.privacy.erasing import forget
from job_assets.serve.search.query import ORDER_AND_PAGE, described
from job_assets.serve.watches import news, reported
from job_assets_tests.aws_server import aws_client
from job_assets_tests.serve.watches.jobs import job, load, new, watch
from job_assets_tests.traces import files_holding, objects_holding
from job_assets_tests.warehouses import Warehouse

OTHERS = [job(f"other{n}", "Driver", f"Van Firm {name}") for n, name in enumerate(["Ash", "Elm", "Oak", "Yew", "Fir"])]


def test_each_opening_is_reported_once_with_the_fields_of_search(warehouse):
    watch(warehouse, "add", "Bread", "baker", "--country", "Germany")
    assert new(warehouse) == []
    load(warehouse, job("1", "Baker", days_ago=3), job("2", "Baker", "Crumb", location="Oslo, Norway"), *OTHERS)
    watch(warehouse, "add", "later", "baker", "--from-now")
    (peeked,) = json.loads(watch(warehouse, "new", "--peek", "--format", "json"))
    (found,) = json.loads(warehouse.run("search", "baker", "--country", "DE", "--format", "json").stdout)
    assert peeked == {"watch": "Bread", **found}
    assert new(warehouse) == [("Bread", "Baker")]
    assert new(warehouse) == []
    load(warehouse, job("3", "Night Baker", "Owl Loaves", days_ago=9), job("4", "Head Baker", "Rye House"))
    assert new(warehouse, "bread") == [("Bread", "Head Baker"), ("Bread", "Night Baker")]
    assert new(warehouse) == [("later", "Head Baker"), ("later", "Night Baker")]


def test_a_repost_is_not_new_even_when_it_gives_the_opening_another_id(warehouse):
    load(warehouse, job("m", "Baker", days_ago=5), *OTHERS)
    watch(warehouse, "add", "bread", "baker")
    assert new(warehouse) == [("bread", "Baker")]
    for id_, days_ago, opening in (("z", 1, "custom:m"), ("a", 9, "custom:a")):
        load(warehouse, job(id_, "Baker", days_ago=days_ago))
        assert warehouse.rows("SELECT id FROM openings WHERE title = 'Baker'") == [(opening,)]
        assert new(warehouse) == []


def test_only_changed_openings_are_looked_at_and_one_that_comes_to_match_is_new(warehouse, monkeypatch):
    load(warehouse, job("1", "Baker"), *OTHERS)
    watch(warehouse, "add", "paid", "--min-pay", "50000")
    assert new(warehouse) == []
    looked_at, matches_in = [], news._matches_in

    def spy(searcher, queries):
        looked_at.extend([searcher.num_docs] * len(queries))
        return matches_in(searcher, queries)

    monkeypatch.setattr(news, "_matches_in", spy)
    tomorrow = clock.now() + timedelta(1)
    monkeypatch.setattr(clock, "now", lambda: tomorrow)
    load(warehouse, job("1", "Baker", days_ago=2, salary="$60,000 a year"), *OTHERS)
    assert warehouse.rows("SELECT DISTINCT last_seen_on FROM openings") == [(tomorrow.date(),)]
    assert (new(warehouse), new(warehouse), looked_at) == ([("paid", "Baker")], [], [1])
    shutil.rmtree(warehouse.home.path / "lake" / "watches" / "rounds")
    assert (new(warehouse), looked_at) == ([], [1, 6])


def test_what_a_table_has_no_room_for_stays_new(warehouse, monkeypatch):
    monkeypatch.setattr(commands, "TABLE_ROWS", 2)
    monkeypatch.setattr(reported, "_MOST_FILES", 1)
    load(warehouse, *OTHERS)
    watch(warehouse, "add", "vans", "driver")
    tables = [watch(warehouse, "new") for _ in range(4)]
    assert [table.count("Van Firm") for table in tables] == [2, 2, 1, 0]
    assert len(warehouse.lake.store.keys(reported.REPORTED)) == 1


def test_add_takes_every_filter_of_search_and_list_shows_it_as_typed(warehouse):
    options = {option.name for option in commands.add_watch.params}
    assert described().keys() - options == {"q", *ORDER_AND_PAGE}
    watch(warehouse, "add", "a", "data", "engineer", "--skill", "sql", "--says-sponsors")
    watch(warehouse, "add", "a", "cook", "--user", "Ann")
    (own,) = json.loads(watch(warehouse, "list", "--format", "json"))
    assert own["search"] == "'data engineer' --skill sql --says-sponsors"
    watch(warehouse, "remove", "A")
    assert [row["user"] for row in json.loads(watch(warehouse, "list", "--everyone", "--format", "json"))] == ["ann"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["add", "Taken", "cook"], "already"),
        (["add", " ", "cook"], "Give the search a name"),
        (["add", "x", "--workplace", "moon"], "Correct `workplace`"),
        (["add", "x", "--email", "a@x.example\nBcc: b@x.example"], "not one e-mail address"),
        (["remove", "taken", "x"], "No saved search is named 'x'"),
        (["new", "x"], "No saved search is named 'x'"),
        (["send"], "Set JOB_ASSETS_SMTP_URL"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(warehouse, arguments, said):
    watch(warehouse, "add", "taken", "baker")
    before, result = watch(warehouse, "list"), warehouse.run("watch", *arguments)
    assert (result.exit_code, said in result.output, watch(warehouse, "list")) == (1, True, before)


def test_a_search_that_cannot_be_run_does_not_stop_the_others(warehouse):
    watch(warehouse, "add", "nowhere", "--min-pay", "1", "--currency", "XYZ")
    watch(warehouse, "add", "bread", "baker")
    load(warehouse, job("1", "Baker"))
    result = warehouse.run("watch", "new")
    assert (result.exit_code, "Teapot" in result.stdout, "nowhere cannot be run" in result.stderr) == (1, True, True)
    assert "XYZ" in warehouse.run("watch", "add", "again", "--min-pay", "1", "--currency", "XYZ").stderr


def test_a_backup_restores_the_searches_with_what_they_reported_and_forget_reaches_both(warehouse, monkeypatch):
    ann, backups = "ann@mail.example", str(warehouse.folder / "backups")
    load(warehouse, job("1", "Baker"))
    watch(warehouse, "add", "hers", "baker", "--email", ann.upper())
    watch(warehouse, "add", "also hers", "baker", "--user", ann)
    watch(warehouse, "add", "bread", "baker", "--email", f"jo{ann}")
    with monkeypatch.context() as patch:
        patch.setenv("JOB_ASSETS_WEB_PASSWORD", "correct horse battery")
        assert warehouse.run("token", "add", ann, "reader").exit_code == 0
    assert len(new(warehouse)) == 2
    load(warehouse, job("2", "Head Baker", "Rye House"))
    back_up(warehouse.lake, backups)
    assert len(files_holding(warehouse.folder, ann)) == 3

    outcome = forget(warehouse.lake, ann)
    assert (outcome.records["saved searches"], outcome.records["tokens"], outcome.unreached) == (2, 1, [])
    assert files_holding(warehouse.folder, ann) == []
    assert "was erased" in warehouse.run("watch", "add", "again", "--email", ann).stderr

    restored = Warehouse(warehouse.folder / "restored")
    restore(restored.lake, backups)
    assert restored.catch_up() == []
    assert new(restored) == [("bread", "Head Baker")]


def test_machines_that_share_a_lake_on_s3_share_what_was_reported(warehouse, aws, bucket, monkeypatch):
    s3, ann = aws_client("s3", aws), "ann@mail.example"
    s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Enabled"})
    monkeypatch.setenv("JOB_ASSETS_LAKE_URL", f"s3://{bucket}/lake")
    load(warehouse, job("1", "Baker"))
    watch(warehouse, "add", "bread", "baker", "--email", ann)
    assert (new(Warehouse(warehouse.folder / "other")), new(warehouse)) == ([("bread", "Baker")], [])
    assert objects_holding(s3, bucket, ann)
    assert (forget(warehouse.lake, ann).unreached, objects_holding(s3, bucket, ann)) == ([], [])


def test_a_word_that_no_job_has_yet_is_not_taken_for_a_slip(warehouse):
    load(warehouse, job("1", "Barter Clerk"), job("2", "Lumber Grader"), *OTHERS)
    watch(warehouse, "add", "hair", "barber")
    assert new(warehouse) == []
    assert json.loads(warehouse.run("search", "plumber", "--format", "json").stdout) == []
    load(warehouse, job("3", "Barber"))
    assert new(warehouse) == [("hair", "Barber")]
