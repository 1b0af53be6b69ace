"""A real `job-assets up`, asked through the API that its UI uses."""

import os
import signal
import subprocess
from contextlib import suppress

import httpx

from job_assets.defs.instance import open_instance
from job_assets_tests.cluster import JOB_ASSETS, free_port, wait_for

_BACKFILL = """mutation($p: LaunchBackfillParams!) {
    launchPartitionBackfill(backfillParams: $p) {__typename ... on LaunchBackfillSuccess {backfillId}}
}"""
_CHECK = """query($key: AssetKeyInput!, $name: String!) {
    assetCheckExecutions(assetKey: $key, checkName: $name, limit: 1) {
        status evaluation {description severity metadataEntries {label ... on TableMetadataEntry {table {records}}}}
    }
}"""


class Deployment:
    def __init__(self, warehouse):
        self.warehouse, self.port, self.instance = warehouse, free_port(), open_instance(warehouse.home)
        self.environment = {**os.environ, "JOB_ASSETS_HOME": str(warehouse.home.path)}

    def start(self):
        command = [*JOB_ASSETS, "up", "--port", str(self.port), "--web-port", str(free_port())]
        self.up = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)
        assert self.up.stdout.readline().startswith("Web app")

    def stop(self, number=signal.SIGINT):
        self.up.send_signal(number)
        self.up.communicate()

    def lose_power(self):
        (daemon,) = (
            line.split()[0]
            for line in subprocess.check_output(["ps", "-o", "pid=,args=", "--ppid", str(self.up.pid)]).splitlines()
            if b"defs.daemon" in line
        )
        self.up.send_signal(signal.SIGSTOP)
        os.killpg(int(daemon), signal.SIGKILL)
        self.stop(signal.SIGKILL)

    def command(self, *arguments):
        return subprocess.run([*JOB_ASSETS, *map(str, arguments)], env=self.environment, capture_output=True, text=True)

    def ask(self, query, **variables):
        def answer():
            with suppress(httpx.TransportError):
                asked = {"query": query, "variables": variables}
                return httpx.post(f"http://127.0.0.1:{self.port}/graphql", json=asked, timeout=120, trust_env=False)

        reply = wait_for(answer, "the web server").json()
        assert "errors" not in reply, reply
        return next(iter(reply["data"].values()))

    def latest_check(self, key, name):
        return self.ask(_CHECK, key={"path": key.split("/")}, name=name)[0]

    def backfill(self, keys, **partitions):
        """Returns its status, and its runs."""
        selection = [{"path": key.split("/")} for key in keys]
        launched = self.ask(_BACKFILL, p={"assetSelection": selection, **partitions})["backfillId"]
        wait_for(lambda: self.instance.get_backfill(launched).status.value != "REQUESTED", "the backfill", 600)
        runs = [run for run in self.instance.get_runs() if run.tags.get("dagster/backfill") == launched]
        return self.instance.get_backfill(launched).status.value, runs

    def run_of(self, file, is_wanted=lambda run: run.is_finished):
        def found():
            return next(
                (run for run in self.instance.get_runs() if file in str(run.run_config) and is_wanted(run)), None
            )

        return wait_for(found, f"a run for {file}")

    def log_of(self, run):
        entries = self.instance.all_logs(run.run_id)
        failures = [e.dagster_event.step_failure_data for e in entries if e.dagster_event_type == "STEP_FAILURE"]
        return "\n".join([*(e.user_message for e in entries), *(f.error.message for f in failures)])
