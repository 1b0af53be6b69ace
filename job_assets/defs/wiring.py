"""Gathers the definitions of every module in this package."""

import dagster as dg

from job_assets.core.discovery import modules_of
from job_assets.core.home import Home
from job_assets.defs.instance import executor_for

AUTOMATION_SECONDS = 10


def all_definitions(home: Home) -> dg.Definitions:
    parts = [module.definitions(home) for module in modules_of("job_assets.defs") if hasattr(module, "definitions")]
    automation = dg.AutomationConditionSensorDefinition(
        "follow_updates",
        target=dg.AssetSelection.all(),
        default_status=dg.DefaultSensorStatus.RUNNING,
        minimum_interval_seconds=AUTOMATION_SECONDS,
        description="Carries every staged update on to the star, and from there to what is served.",
    )
    return dg.Definitions.merge(*parts, dg.Definitions(sensors=[automation], executor=executor_for(home)))
