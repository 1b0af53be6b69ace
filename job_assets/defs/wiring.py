"""Gathers the definitions of every module in this package."""

import dagster as dg

from job_assets.core.discovery import modules_of
from job_assets.core.home import Home
from job_assets.defs.instance import executor_for
from job_assets.defs.resources import resources
from job_assets.defs.sensors import following_sensor


def project_definitions(home: Home | None = None) -> dg.Definitions:
    """All but the executor, which a code location has only one of. They can be merged into a team's own."""
    home = home or Home.open()
    parts = [module.definitions(home) for module in modules_of("job_assets.defs") if hasattr(module, "definitions")]
    assets = [asset for part in parts for asset in part.assets or () if isinstance(asset, dg.AssetsDefinition)]
    following = following_sensor(home, [spec for asset in assets for spec in asset.specs])
    return dg.Definitions.merge(*parts, dg.Definitions(sensors=[following], resources=resources(home)))


def all_definitions(home: Home) -> dg.Definitions:
    return dg.Definitions.merge(project_definitions(home), dg.Definitions(executor=executor_for(home)))
