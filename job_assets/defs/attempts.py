"""How the sensors ask for work: once, and again if its run failed or was stopped."""

import dagster as dg

from job_assets.core import clock
from job_assets.core.home import Home

SENSOR_SECONDS = 5
S3_SENSOR_SECONDS = 30  # each listing is billed
ATTEMPTS_IN_A_DAY = 3
WORK_TAG = "job-assets/work"
SOURCE_TAG = "job-assets/source"  # of a run that stages it
UNDER_WAY = [
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]


def interval(home: Home, setting: str) -> int:
    return S3_SENSOR_SECONDS if (home.setting(setting) or "").startswith("s3://") else SENSOR_SECONDS


def runs_for(instance: dg.DagsterInstance, work: str) -> list[dg.RunRecord]:
    return list(instance.get_run_records(dg.RunsFilter(tags={WORK_TAG: work})))


def next_attempt(instance: dg.DagsterInstance, work: str) -> str | None:
    """A run key for this work, unless it is under way or has failed too often. A failed run uses up its key."""
    runs, today = runs_for(instance, work), clock.now().date()
    failures = sum(run.create_timestamp.date() == today and not run.dagster_run.is_success for run in runs)
    is_due = failures < ATTEMPTS_IN_A_DAY and all(run.dagster_run.is_finished for run in runs)
    return f"{work}-{len(runs)}" if is_due else None


def assets_under_way(instance: dg.DagsterInstance) -> set[dg.AssetKey]:
    """Those that a run is about to materialize."""
    keys: set[dg.AssetKey] = set()
    for run in instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.QUEUED, *UNDER_WAY])):
        if SOURCE_TAG in run.tags:
            keys.add(dg.AssetKey(["staged", run.tags[SOURCE_TAG]]))
        elif run.asset_selection is None and run.execution_plan_snapshot_id:
            keys |= instance.get_execution_plan_snapshot(run.execution_plan_snapshot_id).asset_selection
        keys |= run.asset_selection or set()
    return keys
