"""A deployment on loopback: Redis, and processes that each have a home of their own, as machines would."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from job_assets_tests.postgres_server import run_sql
from job_assets_tests.warehouses import program

JOB_ASSETS = [sys.executable, "-m", "job_assets"]
_CHECKOUT = Path(__file__).resolve().parents[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.2)
    return found


def kill(process):
    """With all its children, as when a machine loses power."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Cluster:
    def __init__(self, folder, settings, stack):
        self.folder, self.settings, self._stack = folder, settings, stack

    def start(self, machine, *command, **variables):
        home = self.folder / machine
        home.mkdir(parents=True, exist_ok=True)
        (home / "job-assets.toml").write_text("[workers]\ntakeover_seconds = 5\n")
        variables = {**os.environ, **self.settings, "JOB_ASSETS_HOME": home, "PYTHONPATH": _CHECKOUT, **variables}
        environment = {name: str(value) for name, value in variables.items()}
        with (self.folder / f"{machine}.log").open("ab") as log:
            options = {"env": environment, "cwd": self.folder, "stdout": log, "stderr": log, "start_new_session": True}
            process = subprocess.Popen(list(map(str, command)), **options)
        self._stack.callback(kill, process)
        return process

    def start_worker(self, machine):
        return self.start(machine, *JOB_ASSETS, "worker")

    def sql(self, query):
        return run_sql(self.settings["JOB_ASSETS_DATABASE_URL"], query)

    def waiting_for_a_lock(self):
        ours = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        return self.sql(f"SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND {ours}")

    def pids_that_ran(self, step):
        """Of the workers, in order."""
        started = f"step_key = '{step}' AND event LIKE '%in celery worker%'"
        pids = self.sql(
            f"SELECT substring(event FROM 'job-assets-([0-9]+)@') FROM event_logs WHERE {started} ORDER BY id"
        )
        return [int(pid) for (pid,) in pids]


@contextmanager
def running_cluster(folder, database_url, lake_url):
    redis = program("redis-server", "apt-get install redis-server, or micromamba install -c conda-forge redis-server")
    port = free_port()
    settings = {
        "JOB_ASSETS_DATABASE_URL": database_url,
        "JOB_ASSETS_LAKE_URL": lake_url,
        "JOB_ASSETS_BROKER_URL": f"redis://127.0.0.1:{port}/0",
    }
    with ExitStack() as stack:
        cluster = Cluster(folder, settings, stack)
        cluster.start("redis", redis, "--bind", "127.0.0.1", "--port", port, "--save", "")
        yield cluster
