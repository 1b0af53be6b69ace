"""Runs the assets in this process, recorded in the home's instance like any other run."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any
from uuid import uuid4

import dagster as dg

from job_assets.core.errors import JobAssetsError
from job_assets.core.model import tables
from job_assets.defs.bulk import bulk_job
from job_assets.defs.conventions import table_key
from job_assets.defs.instance import open_instance
from job_assets.defs.raw import raw_asset
from job_assets.defs.staged import staged_asset
from job_assets.defs.star import star_assets
from job_assets.ingest.declaration import Source
from job_assets.ingest.periods import Period
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.warehouse.staging import pending_partitions
from job_assets.warehouse.star import stale_tables

COMMAND_TAG = "job-assets/command"
# Recording a run takes a third of a second. Beyond this many, as after an upgrade, one run stages all the partitions.
MOST_RUNS = 12
# To copy a run's output Dagster starts four processes, and takes the terminal away from the progress bar.
_NO_CAPTURE = {
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
}
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


@contextmanager
def _event_logs_held_open(instance: dg.DagsterInstance, run_id: str) -> Iterator[None]:
    """Dagster opens SQLite for each event, and closing the last connection rewrites and syncs the whole log."""
    folder = Path(instance.root_directory, "history", "runs")
    with ExitStack() as held:
        for name in ("index", run_id) if folder.is_dir() else ():
            connection = held.enter_context(closing(sqlite3.connect(folder / f"{name}.db", timeout=30)))
            connection.executescript("PRAGMA journal_mode = WAL; SELECT count(*) FROM sqlite_master")
        yield


class Runner:
    def __init__(self, lake: Lake, command: str) -> None:
        self.lake, self.command = lake, command
        self._job_name = command.replace("-", "_")  # what the UI lists its runs under
        self.instance = open_instance(lake.home, _NO_CAPTURE)
        self.failures: list[str] = []

    def catch_up(self) -> None:
        """Stages every partition that has changed, then commits the star."""
        home = self.lake.home
        pending = [(source, key) for source in sources().values() for key in pending_partitions(self.lake, source)]
        # A run has one partition key, and may hold any number of sources.
        runs: dict[tuple[str, Period], list[Source]] = defaultdict(list)
        for source, key in sorted(pending, key=itemgetter(1)):
            runs[key, source.period].append(source)
        if len(runs) > MOST_RUNS:
            self._execute(bulk_job(self._job_name, self.lake, pending))
        else:
            for (key, _), together in runs.items():
                assets = [asset(home, source) for source in together for asset in (raw_asset, staged_asset)]
                self.run(assets, partition_key=key)
        if stale := stale_tables(self.lake):
            self.run([star_assets(home)], selection=[table_key(tables()[name]) for name in stale])
        if self.failures:
            raise JobAssetsError("\n".join(dict.fromkeys(self.failures)))

    def run(
        self,
        assets: Sequence[dg.AssetsDefinition],
        config: Mapping[str, Any] | None = None,
        partition_key: str | None = None,
        selection: Sequence[dg.AssetKey] | None = None,
    ) -> None:
        """What goes wrong is added to `failures`, except a failed check of one input, which its manifest records."""
        job = dg.define_asset_job(self._job_name, selection or assets)
        self._execute(dg.Definitions(assets=assets, jobs=[job]).resolve_job_def(job.name), config, partition_key)

    def _execute(
        self, job: dg.JobDefinition, config: Mapping[str, Any] | None = None, partition_key: str | None = None
    ) -> None:
        run_id = str(uuid4())
        with _event_logs_held_open(self.instance, run_id):
            result = job.execute_in_process(
                {**_QUIET, **(config or {})},
                self.instance,
                partition_key,
                raise_on_error=False,
                run_id=run_id,
                tags={COMMAND_TAG: self.command},
            )
        for event in result.get_step_failure_events():
            error = event.step_failure_data.error
            is_held_input = error and error.cls_name == "DagsterAssetCheckFailedError" and event.step_key != "star"
            if error and not is_held_input:
                cause = error.cause or error
                self.failures.append(f"{event.step_key} failed: {cause.message.strip().removeprefix(_OWN_ERROR)}")


_OWN_ERROR = f"{JobAssetsError.__module__}.{JobAssetsError.__name__}: "
