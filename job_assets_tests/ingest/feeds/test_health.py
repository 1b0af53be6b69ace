"""A feed's health, as the commands, the health page and Dagster show it."""

import json

import dagster as dg
import pytest

from job_assets.defs.raw import raw_asset
from job_assets.defs.wiring import all_definitions
from job_assets.ingest.periods import Period
from job_assets.ingest.registry import sources
from job_assets_tests.ingest.feeds.service import Answer, board, board_path
from job_assets_tests.running import Daemon, materialize
from job_assets_tests.serve.web.serving import serving, until
from job_assets_tests.warehouses import FIXTURES

FEED = dg.AssetKey(["feed", "greenhouse"])


@pytest.fixture(autouse=True)
def teapot(feeds, service):
    feeds.on("greenhouse", "teapot", attempts=1)
    service.answers[board_path("teapot")] = board(1, 2)


def answer_of(warehouse, command):
    (row,) = json.loads(warehouse.run(command, "--format", "json").stdout)
    return row


def states(warehouse):
    return {answer_of(warehouse, command)["state"] for command in ("status", "feeds")}


def test_a_feed_is_fresh_only_while_its_last_live_read_is_good_and_recent(feeds, service, warehouse, go_to_day):
    go_to_day(1)
    assert states(warehouse) == {"never read"}
    feeds.sync("greenhouse")
    warehouse.catch_up()
    assert states(warehouse) == {"healthy"}
    go_to_day(3)
    warehouse.load(FIXTURES / "greenhouse")
    assert states(warehouse) == {"stale"}
    service.in_turn(board_path("teapot"), Answer(status=503), board(1, 2))
    feeds.sync("greenhouse")
    assert states(warehouse) == {"failing"}
    assert "greenhouse teapot is failing. 127.0.0.1 answered 503" in warehouse.run("status").stdout
    feeds.sync("greenhouse")
    assert answer_of(warehouse, "feeds")["state"] == "healthy"


def test_a_feed_that_never_worked_is_listed_with_its_error(feeds, service, warehouse):
    service.answers.clear()
    feeds.sync("greenhouse")
    assert "answered 404" in answer_of(warehouse, "status")["problems"][0]
    with serving(warehouse) as client:
        until(lambda: "data-pending" not in client.get("/dashboards/health").text)
        page = client.get("/dashboards/health").text
    assert ("Failing" in page, "answered 404" in page, "Healthy" in page) == (True, True, False)


def test_a_read_that_is_held_back_is_no_good_read(feeds, service, warehouse):
    service.answers[board_path("teapot")] = board(1, job_1={"title": ""})
    feeds.sync("greenhouse")
    warehouse.catch_up()
    assert states(warehouse) == {"failing"}


def test_rejects_are_shown_with_their_reasons(feeds, service, warehouse):
    service.answers[board_path("teapot")] = board(1, 2, 3, job_1={"title": ""}, job_2={"title": ""})
    feeds.sync("greenhouse")
    warehouse.catch_up()
    assert answer_of(warehouse, "status")["failing_checks"] == "title is missing (2 rejected)"


def test_dagster_counts_only_good_live_reads_as_fresh_and_its_check_names_the_board(service, warehouse):
    warehouse.load(FIXTURES / "greenhouse", partition="2025-03-01")
    raw, today = raw_asset(warehouse.lake, sources()["greenhouse"]), Period.DAY.current_key
    service.in_turn(board_path("teapot"), board(1), Answer(status=503))
    with dg.DagsterInstance.ephemeral() as instance:

        def after_run(day):
            materialize(warehouse.home, [raw], partition_key=day, instance=instance, raise_on_error=False)
            check = instance.get_latest_asset_check_evaluation_record(dg.AssetCheckKey(FEED, "boards_healthy"))
            return len(instance.fetch_materializations(FEED, 9).records), check and check.evaluation.passed

        assert [after_run(day) for day in ("2025-03-01", today, today)] == [(0, None), (1, True), (1, False)]

    definitions = all_definitions(warehouse.home)
    assert [spec.key for spec in definitions.resolve_all_asset_specs() if spec.freshness_policy] == [FEED]
    job = dg.define_asset_job("checking", dg.AssetSelection.checks_for_assets(FEED))
    result = (
        dg.Definitions.merge(definitions, dg.Definitions(jobs=[job])).resolve_job_def(job.name).execute_in_process()
    )
    (check,) = result.get_asset_check_evaluations()
    assert (check.passed, "greenhouse teapot is failing" in check.description) == (False, True)


def test_a_feeds_own_asset_does_not_keep_its_reads_from_being_staged(feeds, warehouse):
    feeds.sync("greenhouse")
    with dg.instance_for_test() as instance:
        result = Daemon(warehouse.home, instance).run("stage_changes")
    assert [event.asset_key.path[0] for event in result.get_asset_materialization_events()] == ["raw", "staged"]
