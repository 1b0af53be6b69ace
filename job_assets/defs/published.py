"""The star in PostgreSQL and in Redshift. Each is an asset once its URL is set."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.model import tables
from job_assets.core.versions import step_version
from job_assets.defs.conventions import served_data_version
from job_assets.defs.events import table_key
from job_assets.defs.resources import DatabaseResource
from job_assets.defs.telling import as_metadata, explained_failures
from job_assets.storage.lake import Lake

COUNTS_CHECK = "row_counts_reconcile"
_ENGINES = {"warehouse_url": "postgres", "redshift_url": "redshift"}


def _definitions_for(home: Home, setting: str, engine: str) -> dg.Definitions:
    needed = {"job_lake", f"job_{engine}"}

    @dg.asset(
        key=["published", engine],
        deps=[*map(table_key, tables().values())],
        description=f"The star, the marts and the views, in the database at JOB_ASSETS_{setting.upper()}.",
        group_name="serve",
        kinds={engine},
        code_version=step_version(home, [f"job_assets.targets.{engine}"]),
        required_resource_keys=needed,
        retry_policy=dg.RetryPolicy(3, delay=10, backoff=dg.Backoff.EXPONENTIAL),
    )
    def published(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        lake, database = _opened(context.resources, engine)
        version = served_data_version(context, lake)
        with explained_failures(), _retried_if_unreachable():
            outcome = database.publish(lake)
        for warning in outcome.warnings:
            context.log.warning(warning)
        metadata: dict[str, Any] = {
            "target": str(database.address(lake)),
            "dagster/row_count": sum(table.rows for table in outcome.tables.values()),
            "rows sent": outcome.written,
            "rows deleted": outcome.deleted,
            "tables": [{"table": name, **asdict(table)} for name, table in outcome.tables.items()],
        }
        return dg.MaterializeResult(metadata=as_metadata(metadata), data_version=version)

    @dg.asset_check(
        asset=published,
        name=COUNTS_CHECK,
        description="Each table there has as many rows as in the lake.",
        required_resource_keys=needed,
    )
    def counts_reconcile(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
        lake, database = _opened(context.resources, engine)
        with explained_failures():
            found = database.differences(lake)
        return dg.AssetCheckResult(passed=not found, description="; ".join(found) or "All counts agree.")

    return dg.Definitions(assets=[published], asset_checks=[counts_reconcile])


def _opened(resources: Any, engine: str) -> tuple[Lake, DatabaseResource]:
    return resources.job_lake.open(), getattr(resources, f"job_{engine}")


@contextmanager
def _retried_if_unreachable() -> Iterator[None]:
    from job_assets.targets.server import Unreachable

    try:
        yield
    except Unreachable as error:
        raise dg.Failure(str(error)) from error


def definitions(home: Home) -> dg.Definitions:
    parts = [_definitions_for(home, setting, engine) for setting, engine in _ENGINES.items() if home.setting(setting)]
    return dg.Definitions.merge(dg.Definitions(), *parts)
