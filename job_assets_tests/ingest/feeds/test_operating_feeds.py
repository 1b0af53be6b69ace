"""The commands, and what Dagster does with the feeds."""

import json
from datetime import timedelta

import dagster as dg
import pytest

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.defs import feed_health
from job_assets.defs import feeds as feed_assets
from job_assets.defs import raw as raw_assets
from job_assets.defs.instance import open_instance
from job_assets.defs.staged import staged_asset
from job_assets.ingest.feeds.alerts import WEBHOOK_VARIABLE, current_alerts
from job_assets.ingest.feeds.records import Sync
from job_assets.ingest.feeds.settings import subscriptions
from job_assets.ingest.periods import Period
from job_assets.ingest.registry import sources
from job_assets.storage.raw import raw_ids
from job_assets_tests.ingest.feeds.service import Answer, board, board_path
from job_assets_tests.running import materialize
from job_assets_tests.warehouses import FIXTURES


def test_add_and_remove_keep_the_users_comments_and_print_the_terms(warehouse):
    settings = warehouse.home.settings_file
    settings.write_text("# Mine.\n[checks]\nmax_rejected_share = 0.5  # lenient\n")
    said = warehouse.run("add", "remotive").output
    assert "Do not pass its jobs" in said
    assert "Attribution: Jobs from Remotive https://remotive.com" in said
    for arguments in ("add lever one two", "add lever two eu:three", "remove lever one", "remove remotive"):
        assert warehouse.run(*arguments.split()).exit_code == 0
    for arguments in ("add weworkremotely", "add weworkremotely design", "add jboard", "remove jboard jobs"):
        assert warehouse.run(*arguments.split()).exit_code == 0
    assert {name: each.boards for name, each in subscriptions(warehouse.home).items()} == {
        "lever": ["two", "eu:three"],
        "weworkremotely": ["remote-jobs", "design"],
        "jboard": ["employers", "categories", "alert_subscriptions"],
    }
    assert settings.read_text().startswith("# Mine.\n[checks]\nmax_rejected_share = 0.5  # lenient\n")


def test_add_says_that_landing_jobs_bars_its_api(warehouse):
    assert "robots.txt bars programs from /api/" in warehouse.run("add", "landing_jobs").output


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("add dice", "There is no feed 'dice'"),
        ("add greenhouse", "needs a board"),
        ("add greenhouse ../admin", "is no board"),
        ("add career_page teapot.example/jobs", "is no board"),
        ("add remotive some", "has no boards"),
        ("add remotive --company Tea", "one board of an employer"),
        ("add github_jobs", "has closed"),
        ("add jboard --base-url http://jboard.example", "must begin with https"),
        ("add remotive --base-url https://me:secret@remotive.example", "no login"),
        ("remove remotive", "is not on"),
        ("refresh", "No feed is on"),
        ("refresh remotive", "is not on"),
    ],
)
def test_a_mistake_is_explained_and_changes_no_setting(warehouse, arguments, said):
    before = warehouse.home.settings_file.read_text()
    result = warehouse.run(*arguments.split())
    assert (result.exit_code, warehouse.home.settings_file.read_text()) == (1, before)
    assert said in result.output


def test_add_mends_a_feed_that_was_turned_on_without_a_board(feeds, warehouse):
    feeds.on("ashby")
    assert "needs a board" in warehouse.run("refresh").output
    assert "ashby is on, with 1 board." in warehouse.run("add", "ashby", "teapot").output


def test_a_misspelt_setting_is_named(feeds, warehouse):
    feeds.on("remotive", timeout=5)
    assert "unknown field `timeout`" in warehouse.run("refresh").output


def test_refresh_loads_the_boards_that_answer_and_reports_the_one_that_does_not(feeds, service, warehouse):
    feeds.on("greenhouse", "teapot", "misspelt")
    service.answers[board_path("teapot")] = board(1, 2)
    result = warehouse.run("refresh")
    assert result.exit_code == 1
    assert "greenhouse misspelt: 127.0.0.1 answered 404" in result.output
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 2
    event = open_instance(warehouse.home).get_latest_materialization_event(dg.AssetKey(["raw", "greenhouse"]))
    metadata = {name: value.value for name, value in event.asset_materialization.metadata.items()}
    assert [metadata[name] for name in ("http/requests", "http/error_rate", "boards_failed")] == [2, 0.5, 1]
    listed = json.loads(warehouse.run("feeds", "--format", "json").output)
    assert [(row["board"], row["failures_in_a_row"]) for row in listed] == [("teapot", 0), ("misspelt", 1)]
    key = dg.AssetCheckKey(dg.AssetKey(["feed", "greenhouse"]), "boards_healthy")
    check = open_instance(warehouse.home).get_latest_asset_check_evaluation_record(key).evaluation
    assert (check.passed, "greenhouse misspelt is failing" in check.description) == (False, True)


def test_only_a_run_for_today_reads_the_feed_and_a_day_without_raw_is_empty(feeds, service, warehouse):
    source, home, today = sources()["greenhouse"], warehouse.home, Period.DAY.current_key
    feeds.on("greenhouse", "teapot")
    service.answers[board_path("teapot")] = board(1)
    warehouse.load(FIXTURES / "greenhouse", partition="2025-03-01")
    assets = [raw_assets.raw_asset(warehouse.lake, source), staged_asset(warehouse.lake, source)]

    def materialised(day):
        result = materialize(home, assets, partition_key=day)
        return len(result.get_asset_materialization_events()), len(service.requests)

    assert materialised("2025-03-01") == (2, 0)
    assert materialised("2025-03-02") == (2, 0)
    assert materialised(today) == (3, 1)
    assert {day: len(ids) for day, ids in raw_ids(warehouse.lake, source.name).items()} == {"2025-03-01": 1, today: 1}


def test_only_feeds_that_are_on_have_schedules_and_freshness(feeds, warehouse):
    assert feed_assets.definitions(warehouse.home).schedules == []
    feeds.on("greenhouse", "teapot")
    feeds.on("jboard")
    feeds.on("remotive", enabled=False)
    assert {each.name: each.cron_schedule for each in feed_assets.definitions(warehouse.home).schedules} == {
        "greenhouse_daily": "0 5 * * *",
        "jboard_daily": "0 5 * * *",
        "jboard_employers": "0 */6 * * *",
    }
    specs = feed_health.definitions(warehouse.home).assets
    windows = {spec.key.path[1]: spec.freshness_policy.fail_window.to_timedelta() for spec in specs}
    assert windows == {"greenhouse": timedelta(hours=24), "jboard": timedelta(hours=6)}


def test_each_alert_has_its_threshold(feeds, service, warehouse):
    def kinds():
        return sorted(alert.kind for alert in current_alerts(warehouse.lake, ["greenhouse"]))

    feeds.on("greenhouse", "teapot")
    service.in_turn(board_path("teapot"), board(*range(40)), board(*range(20)), board(*range(9)), Answer(status=404))
    expected = []
    for new in ([], [], ["row_drop"], ["error_rate"], ["error_rate", "failures"]):
        feeds.sync("greenhouse")
        assert kinds() == sorted(expected := expected + new)
    for hours, new in ((2.9, []), (3.1, ["slow_sync"])):
        running = Sync("greenhouse", clock.now() - timedelta(hours=hours))
        warehouse.lake.write(running.key, running)
        assert kinds() == sorted(expected + new)


def test_the_webhook_gets_each_alert_once_and_again_if_it_was_down(feeds, service, warehouse, monkeypatch):
    monkeypatch.setenv(WEBHOOK_VARIABLE, f"{service.url}/secret-hook")
    feeds.on("greenhouse", "misspelt")
    feeds.sync("greenhouse")
    service.in_turn("/secret-hook", Answer(status=500), Answer())
    (sensor,) = feed_assets.definitions(warehouse.home).sensors
    context = dg.build_sensor_context()
    with pytest.raises(JobAssetsError, match="answered 500") as failure:
        sensor(context)
    assert "secret-hook" not in str(failure.value)
    sensor(context)
    sensor(context)
    texts = [json.loads(request.body)["text"] for request in service.requests if request.body]
    assert texts == ["greenhouse had 1 of 1 requests fail."] * 2
