"""A backfill over two Celery workers, S3 and PostgreSQL, in which one worker is killed, against a local run.

python -m benchmarks.workers [ADS]
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

from benchmarks.harness import JOB_ASSETS, big_input, job_assets
from job_assets.cli.output import print_rows
from job_assets.ingest.intake import Intake, Options
from job_assets.warehouse.star import stale_tables, star_tables
from job_assets_tests.aws_server import aws_client, aws_environment, aws_server
from job_assets_tests.cluster import Cluster, free_port, kill, running_cluster, wait_for
from job_assets_tests.postgres_server import running_postgres
from job_assets_tests.warehouses import Warehouse

YEARS = ["2021", "2022", "2023", "2024"]
STEP = "staged__jobtech"


def split_by_year(ads: int, folder: Path) -> Path:
    folder.mkdir()
    with big_input("ads", ads).open("rb") as lines, ExitStack() as stack:
        files = [stack.enter_context((folder / f"ads-{year}.jsonl").open("wb")) for year in YEARS]
        for number, line in enumerate(lines):
            files[number % len(files)].write(line)
    return folder


def digests(warehouse: Warehouse) -> dict[str, tuple[int, int]]:
    query = "SELECT count(*), sum(hash(t)) FROM (SELECT COLUMNS(lambda c: c <> 'loaded_at') FROM {}) t"
    return {table.name: warehouse.rows(query.format(table.name))[0] for table in star_tables()}


def ask(port: int, query: str) -> dict:
    with suppress(httpx.TransportError):
        return httpx.post(f"http://127.0.0.1:{port}/graphql", json={"query": query}, timeout=60).json()["data"]
    return {}


def stop_staging_sensor(port: int) -> None:
    """Else it would stage the partitions itself, and leave the backfill nothing to do."""
    query = "{repositoriesOrError {... on RepositoryConnection {nodes {sensors {name sensorState {id ticks {id}}}}}}}"

    def sensors_once_ticking() -> dict:
        nodes = ask(port, query).get("repositoriesOrError", {}).get("nodes", ())
        states = {sensor["name"]: sensor["sensorState"] for node in nodes for sensor in node["sensors"]}
        return states if states and states["follow_updates"]["ticks"] and states["stage_changes"]["ticks"] else {}

    sensor = wait_for(sensors_once_ticking, "the daemon")["stage_changes"]["id"]
    ask(port, f'mutation {{stopSensor(id: "{sensor}") {{__typename}}}}')


def backfill_with_a_kill(cluster: Cluster, shared: Warehouse, inputs: Path, port: int) -> float:
    workers = {worker.pid: worker for worker in map(cluster.start_worker, ("first", "second"))}
    stop_staging_sensor(port)
    lake = shared.lake
    Intake(lake, Options()).take([inputs])
    assets = '[{path: ["raw", "jobtech"]}, {path: ["staged", "jobtech"]}]'
    selection = f"assetSelection: {assets}, partitionNames: {YEARS}".replace("'", '"')
    start = time.perf_counter()
    launched = ask(port, f"mutation {{launchPartitionBackfill(backfillParams: {{{selection}}}) {{__typename}}}}")
    assert launched["launchPartitionBackfill"]["__typename"] == "LaunchBackfillSuccess", launched
    staging = "SELECT 1 FROM pg_stat_activity WHERE application_name LIKE 'job-assets lock staged-%'"
    wait_for(lambda: cluster.sql(staging), "a worker to stage")
    kill(workers[cluster.pids_that_ran(STEP)[0]])
    wait_for(lambda: cluster.sql("SELECT 1 FROM bulk_actions WHERE status <> 'REQUESTED'"), "the backfill", 900)
    wait_for(lambda: not (time.sleep(2) or stale_tables(lake)), "the star", 900)
    return time.perf_counter() - start


def main(ads: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        inputs = split_by_year(ads, folder / "inputs")
        local_seconds = job_assets(folder / "local/home", "load", inputs).seconds
        local = digests(Warehouse(folder / "local"))

        endpoint = stack.enter_context(aws_server())
        os.environ.update(aws_environment(endpoint))
        aws_client("s3", endpoint).create_bucket(Bucket="team")
        database = stack.enter_context(running_postgres()).new_database()
        cluster = stack.enter_context(running_cluster(folder, database, "s3://team/lake"))
        os.environ.update(cluster.settings)
        port = free_port()
        up = cluster.start("home", *JOB_ASSETS, "up", "--port", port, "--web-port", free_port())
        stack.callback(lambda: (up.terminate(), up.wait()))
        shared = Warehouse(folder)
        seconds = backfill_with_a_kill(cluster, shared, inputs, port)

        differing = [name for name, digest in digests(shared).items() if digest != local[name]]
        [(status,)] = cluster.sql("SELECT status FROM bulk_actions")
        [(runs,)] = cluster.sql(f"SELECT count(DISTINCT run_id) FROM event_logs WHERE step_key = '{STEP}'")
        restarts = len(cluster.pids_that_ran(STEP)) - runs
        rows = [
            ("postings", local["job_vacancies"][0]),
            ("local load, seconds", round(local_seconds, 1)),
            ("backfill to the star, seconds", round(seconds, 1)),
            ("backfill", status),
            ("staging runs", runs),
            ("staging steps started again", restarts),
            ("tables that differ", ", ".join(differing) or f"none of {len(local)}"),
        ]
        print_rows(["", ""], rows)
        if differing or status != "COMPLETED_SUCCESS" or not restarts:
            sys.exit("The drill failed.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
