"""The real archive's size as one backfill under the daemon: python -m benchmarks.archive [ROWS]

The ads are spread over 12 yearly partitions. At the default size it needs 30 GB of disk. Memory is that of the largest
process, without the files that it maps.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from benchmarks.harness import JOB_ASSETS, big_input
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.ingest.intake import Intake, Options
from job_assets.serve.search.generations import is_current
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import read_manifest
from job_assets.warehouse.snapshot import Snapshot
from job_assets_tests.cluster import free_port

YEARS = [str(year) for year in range(2006, 2018)]
PATIENCE_SECONDS = 1800

_SENSORS = "{repositoriesOrError{... on RepositoryConnection{nodes{sensors{name sensorState{id}}}}}}"
_STOP = "mutation($id: String!){stopSensor(id: $id){__typename}}"
_RUNS = "query($statuses: [RunStatus!]){runsOrError(filter: {statuses: $statuses}){... on Runs{count}}}"
_BACKFILL = """mutation($years: [String!]){launchPartitionBackfill(backfillParams: {partitionNames: $years,
    assetSelection: [{path: ["raw", "jobtech"]}, {path: ["staged", "jobtech"]}]}){__typename}}"""


def wait_for(condition, on_each_try=lambda: None):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        on_each_try()
        with suppress(httpx.TransportError):
            if found := condition():
                return found
        time.sleep(0.5)
    raise TimeoutError


def file_years(lake, rows, folder):
    one_year = big_input("ads", rows // len(YEARS))
    for year in YEARS:
        path = folder / f"{year}.jsonl"
        with one_year.open("rb") as ads, path.open("wb") as out:
            while lines := b"".join(ads.readlines(1 << 24)):
                out.write(lines.replace(b'"0017-', f'"00{year[2:]}-'.encode()).replace(b'"2017-', f'"{year}-'.encode()))
        Intake(lake, Options()).take([path])
        path.unlink()
    return rows // len(YEARS) * len(YEARS)


def main(rows):
    with tempfile.TemporaryDirectory() as folder:
        lake, port = Lake(Home.open(Path(folder) / "home")), free_port()
        command = [*JOB_ASSETS, "up", "--port", str(port), "--web-port", str(free_port())]
        up = subprocess.Popen(command, env={**os.environ, "JOB_ASSETS_HOME": str(lake.home.path)})
        peak, results = 0, []

        def ask(query, **variables):
            reply = httpx.post(
                f"http://127.0.0.1:{port}/graphql", json={"query": query, "variables": variables}, timeout=120
            )
            return next(iter(reply.json()["data"].values()))

        def measure():
            nonlocal peak
            for process in psutil.Process(up.pid).children(recursive=True):
                with suppress(psutil.Error):
                    memory = process.memory_info()
                    peak = max(peak, (memory.rss - memory.shared) >> 20)

        def in_star():
            postings = read_manifest(lake).tables.get("job_vacancies")
            return postings and postings.rows == rows

        def is_served():
            return is_current(Snapshot(lake)) and not ask(_RUNS, statuses=["QUEUED", "STARTING", "STARTED"])["count"]

        try:
            (repository,) = wait_for(lambda: ask(_SENSORS).get("nodes"))
            # Otherwise it would stage each year as it arrives, before the backfill.
            ask(_STOP, id=next(s["sensorState"]["id"] for s in repository["sensors"] if s["name"] == "stage_changes"))
            rows = file_years(lake, rows, Path(folder))
            start = time.perf_counter()
            assert ask(_BACKFILL, years=YEARS)["__typename"] == "LaunchBackfillSuccess"
            for reached, condition in (("the star", in_star), ("the marts and the search index", is_served)):
                peak = 0
                wait_for(condition, measure)
                results.append((f"{rows:,} ads to {reached}", round(time.perf_counter() - start), peak))
            assert not ask(_RUNS, statuses=["FAILURE"])["count"]
        finally:
            up.terminate()
            up.wait()
    print_rows(["", "seconds from the launch", "peak MB"], results)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4_400_000)
