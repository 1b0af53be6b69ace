"""Runs `dagster dev` for `up`: it clears away dead runs first, follows the home's changes, and ends when `up` does."""

import os
import runpy
import signal
import sys
import threading
import time
from contextlib import suppress

import dagster as dg
import httpx

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.versions import fingerprint, override_files
from job_assets.defs.attempts import UNDER_WAY, interval
from job_assets.defs.instance import DAEMON_LOCK, open_instance
from job_assets.defs.runs import COMMAND_TAG, is_catching_up
from job_assets.storage.lake import Lake
from job_assets.storage.locks import hold_lock
from job_assets.warehouse.own_sql import own_files


def fail_dead_runs(home: Home, instance: dg.DagsterInstance) -> None:
    """No daemon is running, so neither are its runs. Left as they are, they would keep their place in the queue."""
    has_command = is_catching_up(home)
    for run in instance.get_runs(dg.RunsFilter(statuses=UNDER_WAY)):
        if not (has_command and COMMAND_TAG in run.tags):
            instance.report_run_failed(run, "Its process was killed. What it left undone is taken up again.")


def _defining_state(home: Home) -> str:
    """Changes when the definitions would: with the settings, the user's SQL, or the first partition of a source."""
    first: dict[str, str] = {}
    for _, source, partition, _ in (key.split("/") for key in Lake(home).store.keys("raw")):
        if "-" in partition:  # the years are fixed
            first[source] = min(partition, first.get(source, partition))
    files = [(str(path), path.read_bytes()) for path in (home.settings_file, *own_files(home))]
    return fingerprint(first, files, [digest for _, digest in override_files(home)])


def _reload_on_changes(home: Home, url: str, loaded: str) -> None:
    seconds = interval(home, "lake_url")
    while True:
        time.sleep(seconds)
        with suppress(JobAssetsError, OSError, httpx.HTTPError):
            if (state := _defining_state(home)) != loaded:
                reload = {"query": "mutation { reloadWorkspace { __typename } }"}
                httpx.post(f"{url}/graphql", json=reload, timeout=None, trust_env=False).raise_for_status()
                loaded = state


def _stop_with_parent(is_orphan: threading.Event) -> None:
    os.read(sys.stdin.fileno(), 1)  # a pipe that nobody writes to, and that closes however `up` ends
    is_orphan.set()
    os.kill(os.getpid(), signal.SIGINT)


def main(host: str, port: str) -> None:
    home, is_orphan = Home.open(), threading.Event()
    with hold_lock(home, DAEMON_LOCK):
        with open_instance(home) as instance:
            fail_dead_runs(home, instance)
        watching = (home, f"http://{host}:{port}", _defining_state(home))
        threading.Thread(target=_reload_on_changes, args=watching, daemon=True).start()
        threading.Thread(target=_stop_with_parent, args=[is_orphan], daemon=True).start()
        try:
            sys.argv[1:] = ["dev", "-m", "job_assets.definitions", "--log-level=warning", "-h", host, "-p", port]
            runpy.run_module("dagster", run_name="__main__")
        finally:
            if is_orphan.is_set():  # runs outlive Dagster, and `up` is not there to stop them
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
                os.killpg(0, signal.SIGTERM)


if __name__ == "__main__":
    main(*sys.argv[1:])
