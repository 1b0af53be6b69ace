"""The nightly schedules: retention, and then a backup once a destination is set."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.resources import LakeResource
from job_assets.defs.telling import explained_failures
from job_assets.storage.lake import Lake


def _retention(lake: Lake) -> dict[str, Any]:
    """Erases personal records that are older than [retention] allows."""
    from job_assets.operations.privacy.erasing import apply_retention

    outcome = apply_retention(lake)
    outcome.require_complete()
    return {"dry_run": outcome.is_dry_run, "records": dict(outcome.records)}


def _backup(lake: Lake) -> dict[str, Any]:
    """Copies raw, the settings, the erasure list and the audit log to JOB_ASSETS_BACKUP_URL."""
    from job_assets.operations.backups.saving import back_up, destination_url

    return asdict(back_up(lake, destination_url(lake.home)))


def _nightly(name: str, hour: int, work: Callable[[Lake], dict[str, Any]]) -> dg.ScheduleDefinition:
    @dg.op(name=f"run_{name}", description=work.__doc__, out=dg.Out(dg.Nothing))
    def step(context: dg.OpExecutionContext, job_lake: LakeResource) -> None:
        with explained_failures():
            context.add_output_metadata(work(job_lake.open()))

    # Not on a worker, which cannot see this machine's inbox or backup folder.
    @dg.job(name=name, description=work.__doc__, executor_def=dg.in_process_executor)
    def job() -> None:
        step()

    return dg.ScheduleDefinition(
        name=f"daily_{name}",
        job=job,
        cron_schedule=f"0 {hour} * * *",
        execution_timezone="UTC",
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )


def definitions(home: Home) -> dg.Definitions:
    backups = [_nightly("backup", 4, _backup)] if home.setting("backup_url") else []
    return dg.Definitions(schedules=[_nightly("retention", 3, _retention), *backups])
