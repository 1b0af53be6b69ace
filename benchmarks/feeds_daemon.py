"""The real daemon runs a feed's schedule through to the star: python -m benchmarks.feeds_daemon [MOST_SECONDS]

The schedule is set to every minute. One board is well and one does not exist, so the webhook must be called too.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks.harness import JOB_ASSETS
from job_assets.cli.output import print_rows
from job_assets.ingest.feeds.alerts import WEBHOOK_VARIABLE
from job_assets_tests.cluster import free_port
from job_assets_tests.ingest.feeds.service import Answer, Feeds, Service, board, board_path
from job_assets_tests.warehouses import Warehouse


def main() -> None:
    started, most_seconds = time.monotonic(), int(sys.argv[1]) if sys.argv[1:] else 240
    steps = []

    def wait_until(what: str, is_so: Callable[[], object]) -> None:
        while not is_so():
            if time.monotonic() - started > most_seconds or up.poll() is not None:
                sys.exit(f"It did not happen that {what}.\n{(warehouse.home.path / 'dagster/up.log').read_text()}")
            time.sleep(2)
        steps.append((what, round(time.monotonic() - started)))

    def alerts() -> set[str]:
        return {alert["kind"] for each in service.requests if each.body for alert in json.loads(each.body)["alerts"]}

    with tempfile.TemporaryDirectory() as folder, closing(Service()) as service:
        warehouse = Warehouse(Path(folder))
        Feeds(warehouse, service).on("greenhouse", "teapot", "misspelt", cron="* * * * *")
        service.in_turn(board_path("teapot"), board(1, 2, 3), board(2, 3))
        service.answers["/hook"] = Answer()
        variables = {"JOB_ASSETS_HOME": str(warehouse.home.path), WEBHOOK_VARIABLE: f"{service.url}/hook"}
        command = [*JOB_ASSETS, "up", "--port", str(free_port()), "--web-port", str(free_port())]
        with subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL) as up:
            try:
                wait_until("the schedule read the board", lambda: service.requests)
                wait_until("its postings were in the star", lambda: warehouse.rows("FROM job_vacancies"))
                wait_until("the next read closed one", lambda: warehouse.rows("FROM vacancy_closings"))
                wait_until("the webhook heard of the other board", lambda: "failures" in alerts())
            finally:
                up.terminate()
    print_rows(["", "seconds from the start"], steps)


if __name__ == "__main__":
    main()
