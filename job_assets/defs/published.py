"""The star in PostgreSQL and in Redshift. Each is an asset once its URL is set."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.model import tables
from job_assets.defs.conventions import WHEN_INPUTS_SETTLE, explained_failures, rows_metadata, table_key
from job_assets.storage.lake import Lake

if TYPE_CHECKING:
    from job_assets.targets.server import Address

COUNTS_CHECK = "row_counts_reconcile"
_ENGINES = {"warehouse_url": "postgres", "redshift_url": "redshift"}


def _address(home: Home, setting: str) -> "Address":
    from job_assets.targets.server import Address

    return Address.parse(home.setting(setting) or "")


def _definitions_for(home: Home, setting: str, engine: str) -> dg.Definitions:
    @dg.asset(
        key=["published", engine],
        deps=[*map(table_key, tables().values())],
        description=f"The star, the marts and the views, in the database at JOB_ASSETS_{setting.upper()}.",
        group_name="serve",
        kinds={engine},
        automation_condition=WHEN_INPUTS_SETTLE,
        retry_policy=dg.RetryPolicy(3, delay=10, backoff=dg.Backoff.EXPONENTIAL),
    )
    def published(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        from job_assets.targets.targets import publish

        with explained_failures(), _retried_if_unreachable():
            address = _address(home, setting)
            outcome = publish(Lake(home), address)
        for warning in outcome.warnings:
            context.log.warning(warning)
        metadata: dict[str, Any] = {
            "target": str(address),
            "dagster/row_count": sum(table.rows for table in outcome.tables.values()),
            "rows sent": outcome.written,
            "rows deleted": outcome.deleted,
            "tables": rows_metadata([{"table": name, **asdict(table)} for name, table in outcome.tables.items()]),
        }
        return dg.MaterializeResult(metadata=metadata)

    @dg.asset_check(asset=published, name=COUNTS_CHECK, description="Each table there has as many rows as in the lake.")
    def counts_reconcile() -> dg.AssetCheckResult:
        from job_assets.targets.reconciling import differences

        with explained_failures():
            found = differences(Lake(home), _address(home, setting))
        return dg.AssetCheckResult(passed=not found, description="; ".join(found) or "All counts agree.")

    return dg.Definitions(assets=[published], asset_checks=[counts_reconcile])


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
