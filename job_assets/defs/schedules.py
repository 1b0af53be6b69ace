"""A schedule whose time comes from the settings."""

from collections.abc import Callable
from typing import Any

import dagster as dg

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home

Request = Callable[[dg.ScheduleEvaluationContext], dg.RunRequest | dg.SkipReason]


def running_schedule(home: Home, table: str, name: str, job: Any, cron: str, request: Request) -> dg.ScheduleDefinition:
    """`table` is where the settings file has its `cron`."""
    try:
        return dg.ScheduleDefinition(
            name,
            job=job,
            cron_schedule=cron,
            execution_fn=request,
            execution_timezone="UTC",
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    except dg.DagsterInvalidDefinitionError as error:
        raise JobAssetsError(f"Correct cron in [{table}] of {home.settings_file}: {error}") from error
