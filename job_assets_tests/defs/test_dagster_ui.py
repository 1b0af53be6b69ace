"""What an engineer does in the Dagster UI, against one real daemon and web server."""

import signal
import sys
from contextlib import closing
from datetime import timedelta

import dagster as dg
import pytest

from job_assets.core import clock
from job_assets_tests.cluster import free_port, wait_for
from job_assets_tests.defs.deployment import Deployment
from job_assets_tests.ingest.feeds.service import Answer, Feeds, Service, board, board_path
from job_assets_tests.warehouses import Warehouse

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it lists processes with the options of procps")


def day(days_ago):
    return f"{clock.now() - timedelta(days_ago):%F}"


@pytest.fixture(scope="module")
def ui(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("ui"))
    with closing(Service()) as service:
        Feeds(warehouse, service).on("greenhouse", "teapot", "kettle", attempts=1)
        service.answers = {board_path("teapot"): board(1, 2), board_path("kettle"): Answer(status=503)}
        deployment = Deployment(warehouse)
        deployment.start()
        try:
            yield deployment
        finally:
            deployment.stop()


def titles(ui):
    return {title for (title,) in ui.warehouse.rows("SELECT title FROM job_vacancies")}


def test_each_file_in_the_inbox_has_its_own_answer_in_its_run(ui):
    good = "title,company\nBaker,Teapot\nCook,Teapot\n"
    for name, content in {
        "a-2021.csv": good,
        "copy-2021.csv": good,
        "bad-2021.csv": "title,company\n,Teapot\n",
    }.items():
        ui.warehouse.file(f"home/inbox/{name}", content)
    assert "a-2021.csv is in custom 2021: 2 read, 2 loaded, 0 repeated, 0 rejected." in ui.log_of(ui.run_of("a-2021"))
    assert "copy-2021.csv adds no rows: the same bytes are loaded already, as a-2021" in ui.log_of(ui.run_of("copy-"))
    held = ui.run_of("bad-2021")
    assert held.is_failure
    assert "title is missing" in ui.log_of(held)
    assert "To drop it: job-assets unload" in ui.log_of(held)
    assert {"Baker", "Cook"} <= titles(ui)
    assert ui.command("unload", "bad-2021.csv").returncode == 0


def test_a_load_is_one_run_and_its_check_tells_of_the_rejects_even_after_another_year(ui):
    rows = [f"{n},{'' if n < 4 else 'Welder'},Teapot,2024-05-06" for n in range(40)]
    before = {run.run_id for run in ui.instance.get_runs()}
    loaded = ui.command("load", ui.warehouse.file("b-2024.csv", "\n".join(["id,title,company,published_at", *rows])))
    said = '4 rejected: title is missing (4). See them with: job-assets sql "FROM rejects WHERE load_id IN'
    assert (loaded.returncode, said in loaded.stderr) == (0, True)
    assert len(ui.warehouse.rows(loaded.stderr.split('"')[1])) == 4
    assert said in ui.latest_check("staged/custom", "pandera_schema")["evaluation"]["description"]

    assert ui.command("load", ui.warehouse.file("c-2025.csv", "title,company\nPilot,Teapot\n")).returncode == 0
    evaluation = ui.latest_check("staged/custom", "pandera_schema")["evaluation"]
    assert "2025: passed. It still fails for 2024" in evaluation["description"]
    (failing,) = (entry for entry in evaluation["metadataEntries"] if entry["label"] == "failing_partitions")
    assert "b-2024.csv" in failing["table"]["records"][0]

    def is_served():
        made = ui.instance.get_latest_materialization_event(dg.AssetKey("openings"))
        return made and made.asset_materialization.metadata["dagster/row_count"].value == len(
            ui.warehouse.rows("FROM openings")
        )

    wait_for(is_served, "the marts")
    runs = [run for run in ui.instance.get_runs() if run.run_id not in before]
    followed = [run for run in runs if run.tags.get("dagster/sensor_name") == "follow_updates"]
    assert [run.job_name for run in runs if run not in followed] == ["load", "load"]
    assert not any(dg.AssetKey("job_vacancies") in run.asset_selection for run in followed)


def test_a_backfill_of_a_feed_is_one_run_whatever_a_day_or_a_board_lacks(ui):
    status, runs = ui.backfill(["raw/greenhouse", "staged/greenhouse"], partitionNames=[day(1), day(0)])
    assert (status, len(runs)) == ("COMPLETED_SUCCESS", 1)
    check = ui.latest_check("feed/greenhouse", "boards_healthy")
    assert (check["status"], check["evaluation"]["severity"]) == ("FAILED", "WARN")
    assert "greenhouse kettle is failing" in check["evaluation"]["description"]
    wait_for(lambda: "Job 1" in titles(ui), "the star")


def test_materialize_all_covers_no_years_of_days_that_were_never_read(ui):
    nodes = ui.ask("{assetNodes {assetKey {path} description partitionKeys}}")
    days = {key for node in nodes for key in node["partitionKeys"] if "-" in key}
    assert min(days) >= day(8)
    (staged,) = (node["description"] for node in nodes if node["assetKey"]["path"] == ["staged", "greenhouse"])
    assert "Greenhouse" in staged
    assert "`job_vacancies`: One " in staged


def test_a_mart_that_is_saved_while_it_runs_appears_and_is_built(ui):
    ui.command("load", ui.warehouse.file("d.csv", "title,company\nTailor,Teapot\n"))
    ui.warehouse.file("home/marts/titles.sql", "SELECT DISTINCT title FROM job_vacancies")
    wait_for(lambda: ui.instance.get_latest_materialization_event(dg.AssetKey("titles")), "the mart")


@pytest.mark.parametrize("end", ["ctrl_c", "kill", "power"])
def test_a_file_whose_run_is_cut_short_loads_after_a_restart(ui, end):
    with ui.warehouse.lake.lock("raw"):  # at which the run waits
        ui.warehouse.file(f"home/inbox/{end}.csv", f"title,company\nAfter {end},Teapot\n")
        status = "STARTING" if end == "ctrl_c" else "STARTED"
        cut = ui.run_of(f"{end}.csv", lambda run: run.status.value in (status, "STARTED"))
        ui.lose_power() if end == "power" else ui.stop(signal.SIGINT if end == "ctrl_c" else signal.SIGKILL)
        ui.start()
        wait_for(lambda: ui.instance.get_run_by_id(cut.run_id).is_failure_or_canceled, "the dead run to be failed")
    ui.run_of(f"{end}.csv", lambda run: run.is_success)
    assert f"After {end}" in titles(ui)


def test_a_second_up_is_refused(ui):
    assert "is running already" in ui.command("up", "--web-port", free_port()).stderr
